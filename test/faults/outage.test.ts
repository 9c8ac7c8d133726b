import { inspect } from 'node:util';
import { expect, it } from 'vitest';
import { openStore } from '../../src/store/open-store.js';
import { proxyTo } from '../store/proxy.js';
import { commit, epochIn, epochOf, failureOf, range, read, setEpoch, storeAt } from '../store/stores.js';
import { describeWithPostgres, newPostgresLocation, privateCluster } from '../support/backends.js';

const UNAVAILABLE = { code: 'storage-unavailable' };

describeWithPostgres('an outage of PostgreSQL', () => {
  it('fails all work clearly, loses nothing committed, and ends without reopening', async () => {
    const cluster = await privateCluster();
    const store = await storeAt(cluster.url);
    for (const mode of ['fast', 'crash']) {
      await setEpoch(store, mode);
      await epochOf(store);
      const [snapshot, transaction] = [await store.snapshot(), await store.begin()];
      const load = async () => {
        for (let from = 0; ; from += 20_000)
          await transaction.put(
            'meta',
            range(20_000, (i) => [from + i, 'lost']),
          );
      };
      const loading = failureOf(load());
      await cluster.halt(mode);

      const failures = [await loading, await failureOf(transaction.commit())];
      const calls = [epochIn(snapshot), epochOf(store), read(store, epochIn), store.begin(), openStore(cluster.url)];
      failures.push(...(await Promise.all(calls.map(failureOf))));
      for (const failure of failures) expect([failure.code, failure.details]).toEqual([UNAVAILABLE.code, {}]);
      expect(inspect(failures, { depth: 8 })).not.toContain(cluster.password);
      await snapshot.release();

      await cluster.start();
      expect([await epochOf(store), await read(store, epochIn)]).toEqual([mode, mode]);
    }
  });

  it.each([
    ['reached', true, 'new'],
    ['did not reach', false, 'old'],
  ])('says that the outcome is unknown when a COMMIT that %s the server gets no answer', async (_case, pass, epoch) => {
    const proxy = await proxyTo(await newPostgresLocation());
    const store = await storeAt(proxy.location);
    await setEpoch(store, 'old');
    proxy.onRequest = (chunk, cut) => !chunk.includes('COMMIT\0') || (cut(), pass);
    await expect(setEpoch(store, 'new')).rejects.toMatchObject({
      ...UNAVAILABLE,
      message: expect.stringContaining('unknown whether the write was made'),
      details: { outcome: 'unknown' },
    });
    proxy.onRequest = () => true;
    await commit(store, async (tx) => expect(await epochIn(tx)).toBe(epoch));
  });

  it('gives up on a server that has fallen silent', async () => {
    const proxy = await proxyTo(await newPostgresLocation());
    const store = await storeAt(proxy.location, { writeTimeout: 0 });
    await setEpoch(store, 'kept');
    await Promise.all([epochOf(store), read(store, epochIn)]);
    proxy.onRequest = () => false;
    const calls = [epochOf(store), read(store, epochIn), store.begin(), openStore(proxy.location)];
    await Promise.all(calls.map((call) => expect(call).rejects.toMatchObject(UNAVAILABLE)));
    proxy.onRequest = () => true;
    expect(await read(store, epochIn)).toBe('kept');
  });
});
