import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { openStore } from '../../src/store/open-store.js';
import { describeEachBackend } from '../support/backends.js';
import { commit, epochIn, epochOf, range, read, setEpoch, storeAt } from './stores.js';

describeEachBackend('transactions and snapshots', ({ newLocation, open }) => {
  const newStore = async () => storeAt(await newLocation());

  it('shows readers the last committed state while a write clears and refills a table', async () => {
    const store = await newStore();
    const rows = (label) => range(1000, (key) => [key, label]);
    await commit(store, (tx) => tx.put('meta', rows('old')));
    await read(store, async (earlier) => {
      expect(await epochIn(earlier)).toBe('old');
      await commit(store, async (tx) => {
        await tx.clear('meta');
        await tx.put('meta', rows('new'));
        expect([await epochIn(tx), await epochOf(store), await read(store, epochIn)]).toEqual(['new', 'old', 'old']);
      });
      expect(await earlier.scan('meta', 0, 2000)).toEqual(rows('old'));
      expect([await epochOf(store), await read(store, epochIn)]).toEqual(['new', 'new']);
    });
  });

  it('forgets a write that is rolled back, and takes no call after its end', async () => {
    const store = await newStore();
    const transaction = await store.begin();
    await transaction.put(
      'meta',
      range(1000, (key) => [key, 'lost']),
    );
    await transaction.rollback();
    await transaction.rollback();
    await expect(transaction.put('meta', [[0, 'late']])).rejects.toThrow('has ended');
    await expect(transaction.commit()).rejects.toThrow('has ended');
    expect(await epochOf(store)).toBeUndefined();
    await setEpoch(store, 'kept');
    expect(await epochOf(store)).toBe('kept');
  });

  it('creates one registry for many that start at once, and lets each writer see the one before', async () => {
    const location = await newLocation();
    const stores = await Promise.all(range(6, () => storeAt(location)));
    const increment = async (tx) => tx.put('meta', [[0, String(Number((await epochIn(tx)) ?? 0) + 1)]]);
    await Promise.all(range(60, (i) => commit(stores[i % 6], increment)));
    expect(await Promise.all(stores.map(epochOf))).toEqual(Array(6).fill('60'));
  });

  it('lets a writer wait without limit', async () => {
    const store = await storeAt(await newLocation(), { writeTimeout: Infinity });
    const first = await store.begin();
    setTimeout(() => first.commit(), 30);
    await expect(store.begin().then((second) => second.commit())).resolves.toBeUndefined();
  });

  it.each([0, 50])('gives busy to a writer that has waited its %i ms', async (writeTimeout) => {
    const location = await newLocation();
    const [holder, other] = [await storeAt(location, { writeTimeout }), await storeAt(location, { writeTimeout })];
    await commit(holder, async () => {
      for (const store of [holder, other]) await expect(store.begin()).rejects.toMatchObject({ code: 'busy' });
    });
    await setEpoch(other, 'after');
    expect(await epochOf(holder)).toBe('after');
  });

  it('shows an acknowledged write to the next lookup elsewhere, while others are in flight', async () => {
    const location = await newLocation();
    const [writer, reader] = [await storeAt(location), await storeAt(location)];
    for (const value of range(50, String)) {
      const crowd = range(8, () => reader.lookup(range(900)));
      await setEpoch(writer, value);
      expect(await epochOf(reader)).toBe(value);
      await Promise.all(crowd);
    }
  });

  it('holds hundreds of snapshots, each on its own state, and still looks up and writes', async () => {
    const store = await newStore();
    const held = [];
    for (const value of range(8, String)) {
      await setEpoch(store, value);
      for (const snapshot of await Promise.all(range(30, () => store.snapshot()))) {
        expect(await epochIn(snapshot)).toBe(value);
        held.push({ snapshot, value });
      }
      expect(await epochOf(store)).toBe(value);
    }
    for (const { snapshot, value } of held) {
      expect(await epochIn(snapshot)).toBe(value);
      await snapshot.release();
    }
    expect(await read(store, epochIn)).toBe('7');
  });

  it('creates nothing for a reader, and refuses its writes', async () => {
    const location = await newLocation();
    for (const options of [{ create: false }, { readOnly: true }, { create: false }]) {
      await expect(openStore(location, options)).rejects.toMatchObject({ code: 'no-registry' });
    }
    await setEpoch(await storeAt(location), 'there');
    const reader = await storeAt(location, { readOnly: true });
    expect(await epochOf(reader)).toBe('there');
    await expect(reader.begin()).rejects.toMatchObject({ code: 'read-only' });
  });

  it('closes with work open, which frees the lock and writes nothing', async () => {
    const location = await newLocation();
    const store = await storeAt(location);
    const [snapshot, transaction] = [await store.snapshot(), await store.begin()];
    await transaction.put('meta', [[0, 'unfinished']]);
    await store.close();
    await transaction.rollback();
    await snapshot.release();
    for (const call of [() => store.lookup([1]), () => store.snapshot(), () => store.begin()]) {
      await expect(call()).rejects.toMatchObject({ code: 'storage-unavailable' });
    }
    await commit(await storeAt(location), async (tx) => expect(await epochIn(tx)).toBeUndefined());
  });

  it('round-trips a long IRI and a literal that holds NUL', async () => {
    const registry = await open();
    const iri = `http://example.org/${range(6000, (i) => i.toString(36)).join('é')}`;
    const statement = `<${iri}> <http://www.w3.org/2000/01/rdf-schema#label> "before\\u0000after" .\n`;
    await registry.import({ text: statement, name: 'nul.nt' });
    await registry.link(iri, 'http://example.org/short');
    expect((await registry.resolve('http://example.org/short')).equivalents).toContain(iri);
    const quads = await registry.match().toArray();
    expect(quads.map(({ object }) => object.value)).toContain('before\0after');
    expect(await text(registry.export())).toContain(iri);
    expect(await registry.search('before')).toHaveLength(1);
  });
});
