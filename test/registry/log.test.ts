import { expect, it } from 'vitest';
import { describeEachBackend, newSqliteLocation, openForTest } from '../support/backends.js';
import { ex, linksText, load, membersOf } from '../support/data.js';

const [a, b, c] = ['a', 'b', 'c'].map(ex);
const entriesOf = async (registry, options = {}) => (await registry.log(options)).entries;
const idsOf = async (registry, options) => (await entriesOf(registry, options)).map(({ id }) => id);
const refusedFor = (later) => ({ code: 'undo-refused', details: { later } });

describeEachBackend('the log', ({ open }) => {
  it('records who, why and what, and pages by URI and by curator', async () => {
    const registry = await open();
    await load(registry, ':a owl:sameAs :b . :x owl:sameAs :y .', { by: 'ops' });
    expect(await registry.link(b, c, { by: 'Zoë M', comment: 'Same birth date' })).toMatchObject({ entry: 2 });
    await registry.link(b, c, { by: 'Zoë M' });
    await registry.link(a, c, { dryRun: true });
    await registry.unlink(ex('x'), ex('y'), { by: 'bob' });
    expect(await entriesOf(registry)).toMatchObject([
      { id: 3, by: 'bob', operation: 'unlink', removed: [{ subject: ex('x'), sources: ['test'] }], undoable: true },
      { id: 2, by: 'Zoë M', comment: 'Same birth date', added: [{ object: c, sources: ['curated'] }] },
      { id: 1, operation: 'import', counts: { added: 2, removed: 0 }, added: [], sources: ['test'], undoable: false },
    ]);
    expect(await idsOf(registry, { uri: a })).toEqual([2]);
    expect(await idsOf(registry, { uri: ex('y') })).toEqual([3]);
    expect(await idsOf(registry, { uri: ex('nobody') })).toEqual([]);
    expect(await idsOf(registry, { by: 'ops' })).toEqual([1]);
    const { next } = await registry.log({ limit: 2 });
    await registry.prefer(a);
    expect(await idsOf(registry, { cursor: next })).toEqual([1]);
    await expect(registry.forPublic().log()).rejects.toMatchObject({ code: 'forbidden' });
    await expect(registry.link(a, c, { by: 'two\nlines' })).rejects.toMatchObject({ code: 'invalid-argument' });
  });

  it("undoes one curator's link and leaves the other's, and the imported one", async () => {
    const registry = await open();
    await load(registry, ':a owl:sameAs :b .');
    for (const by of ['alice', 'bob']) expect(await registry.link(b, c, { by })).toMatchObject({ added: true });
    await registry.link(a, b);
    await registry.undo(4);
    await registry.undo(2);
    expect(await membersOf(registry, 'a')).toEqual(['a', 'b', 'c']);
    expect(await registry.undo(3, { dryRun: true })).toMatchObject({ splits: [{ removedUris: [c] }] });
    await registry.undo(3);
    expect(await membersOf(registry, 'a')).toEqual(['a', 'b']);
    expect(await registry.check()).toMatchObject({ ok: true });
  });

  it('names the later write that is in the way, until that is undone', async () => {
    const registry = await open();
    for (const label of ['Old', 'New']) await registry.register({ uri: a, kind: 'thing', label });
    await expect(registry.undo(1)).rejects.toMatchObject(refusedFor(2));
    await registry.undo(2);
    expect((await registry.describe(a)).label).toBe('Old');
    await expect(registry.undo(2)).rejects.toMatchObject(refusedFor(3));
    await registry.undo(3);
    await expect(registry.undo(1)).rejects.toMatchObject(refusedFor(2));
    await registry.undo(2);
    await registry.undo(1);
    expect(await registry.stats()).toMatchObject({ statements: 0 });
    await expect(registry.undo(99)).rejects.toMatchObject({ code: 'not-found' });
  });

  it('leaves no half of a record or of a merge', async () => {
    const registry = await open();
    await registry.register({ uri: a, kind: 'thing', label: 'Ada' });
    await registry.register({ uri: a, homepage: ex('home') });
    await expect(registry.undo(1)).rejects.toMatchObject(refusedFor(2));
    await registry.link(a, b);
    await registry.merge(a, b);
    await expect(registry.undo(3)).rejects.toMatchObject(refusedFor(4));
    for (const id of [4, 3, 2, 1]) await registry.undo(id);
    expect(await registry.stats()).toMatchObject({ statements: 0 });
  });

  it('names an import that brought a statement back, and a drop of its source', async () => {
    const registry = await open();
    const links = ':a owl:sameAs :b . :x owl:sameAs :y .';
    await load(registry, links);
    await registry.unlink(a, b);
    await load(registry, links);
    await expect(registry.undo(2)).rejects.toMatchObject(refusedFor(3));
    await expect(registry.undo(3)).rejects.toMatchObject({ code: 'undo-refused' });
    await registry.unlink(a, b);
    await registry.dropSource('test');
    await expect(registry.undo(4)).rejects.toMatchObject(refusedFor(5));
  });

  it('refuses an undo that would leave two pins, or a loop of replacements', async () => {
    const registry = await open();
    await load(registry, ':a owl:sameAs :b . :c a foaf:Person .');
    await registry.prefer(a);
    const cleared = await registry.prefer(a, { clear: true });
    const pinned = await registry.prefer(b);
    await expect(registry.undo(cleared.entry)).rejects.toMatchObject(refusedFor(pinned.entry));
    const revived = await registry.undo((await registry.retire(a, { replacedBy: c })).entry);
    const retired = await registry.retire(c, { replacedBy: a });
    await expect(registry.undo(revived.entry)).rejects.toMatchObject(refusedFor(retired.entry));
    await registry.undo(retired.entry);
    await registry.undo(revived.entry);
    expect(await registry.resolve(a)).toMatchObject({ replacedBy: c });
  });

  it('undoes a change of configuration, and no other setting', async () => {
    const registry = await open();
    await registry.link(a, b);
    await registry.configure({ uniqueNamespaces: [ex('')], prefixes: { one: ex('1/') } });
    await registry.configure(({ prefixes }) => ({ prefixes: { ...prefixes, two: ex('2/') } }));
    expect(await membersOf(registry, 'a')).toEqual(['a']);
    await registry.undo(2);
    expect(await membersOf(registry, 'a')).toEqual(['a', 'b']);
    expect((await registry.config()).prefixes).toEqual({ two: ex('2/') });
    await registry.configure({ prefixes: {} });
    await expect(registry.undo(3)).rejects.toMatchObject(refusedFor(5));
  });

  it('shows who made a link or a guard, but not to the public', async () => {
    const registry = await open();
    await registry.link(a, b, { by: 'alice', comment: 'Same ORCID' });
    await registry.link(b, a, { by: 'bob' });
    await registry.link(c, b, { by: 'carol', relation: 'different' });
    await registry.unlink(a, b);
    await registry.undo(4, { by: 'dan' });
    expect((await registry.explain(a, b)).steps).toMatchObject([
      { sources: ['curated'], assertions: [{ id: 1, by: 'alice', comment: 'Same ORCID' }, { by: 'bob' }] },
    ]);
    expect((await registry.explain(a, c)).apart.guards).toMatchObject([{ assertions: [{ by: 'carol' }] }]);
    const table = async (reader) => (await reader.export({ format: 'sssom', view: 'asserted' }).toArray()).join('');
    expect(await table(registry)).toMatch(/\talice\t.*\d{4}-\d\d-\d\d.*Same ORCID/);
    const reader = registry.forPublic();
    const shown = [await reader.explain(a, b), await reader.explain(a, c), await table(reader)];
    expect(JSON.stringify(shown)).not.toMatch(/alice|bob|carol|ORCID/);
  });

  it('is erased by compact, and copied whole', async () => {
    const registry = await open();
    await registry.link(a, b, { comment: 'Stays' });
    await registry.register({ uri: ex('jane'), kind: 'thing', label: 'Jane Doe' }, { comment: 'Jane Doe joins' });
    await registry.unregister(ex('jane'), { comment: 'Jane Doe asked' });
    await registry.compact();
    const entries = await entriesOf(registry);
    expect(JSON.stringify(entries)).not.toMatch(/jane/i);
    expect(entries).toMatchObject([{ operation: 'compact' }, { erased: true }, { erased: true }, { comment: 'Stays' }]);
    await expect(registry.undo(3)).rejects.toMatchObject({ code: 'undo-refused' });
    expect(await registry.compact()).toMatchObject({ terms: 0, mentions: 0 });
    const location = await newSqliteLocation();
    await registry.copyTo(location);
    const copy = await openForTest(location);
    expect(await entriesOf(copy)).toEqual(entries);
    await copy.undo(1);
    expect(await copy.check()).toMatchObject({ ok: true, stats: { statements: 0 } });
  });
});

describeEachBackend('a preview', ({ open }) => {
  it('is confirmed after a write elsewhere, and refused once its effects differ', async () => {
    const registry = await open();
    const [first, second] = [
      await registry.link(a, b, { dryRun: true }),
      await registry.link(ex('x'), ex('y'), { dryRun: true }),
    ];
    await registry.import({ text: linksText([['b', 'c']]) }, { format: 'ntriples' });
    await registry.link(ex('x'), ex('y'), { confirm: second.confirm });
    const refusal = await registry.link(a, b, { confirm: first.confirm }).catch((error) => error);
    expect(refusal).toMatchObject({ code: 'effects-changed', details: { effects: { merges: [{ size: 3 }] } } });
    expect(await membersOf(registry, 'b')).toEqual(['b', 'c']);
    await registry.link(a, b, { confirm: refusal.details.effects.confirm });
    expect(await membersOf(registry, 'b')).toEqual(['a', 'b', 'c']);
  });

  it.each([':c owl:sameAs :d . :a :p "1" .', ':a owl:sameAs :b . :a :p "2" .', ':a owl:sameAs :b . :a :q "1" .'])(
    'of an import does not confirm %s, which has the same counts',
    async (other) => {
      const registry = await open();
      const previewed = ':a owl:sameAs :b . :a :p "1" .';
      const { confirm } = await load(registry, previewed, { dryRun: true });
      await registry.link(ex('x'), ex('y'));
      await expect(load(registry, other, { confirm })).rejects.toMatchObject({ code: 'effects-changed' });
      expect(await load(registry, previewed, { confirm })).toHaveProperty('entry');
    },
  );

  it('is confirmed for a minted URI, an import and a setting', async () => {
    const registry = await open();
    const person = { kind: 'thing', label: 'Ada' };
    const { confirm } = (await registry.register(person, { dryRun: true })).effects;
    await expect(registry.register({ ...person, label: 'Bo' }, { confirm })).rejects.toMatchObject({
      code: 'effects-changed',
    });
    await registry.register(person, { confirm });
    for (const write of [
      (options) => load(registry, ':a owl:sameAs :b .', options),
      (options) => registry.configure({ uniqueNamespaces: [ex('')] }, options),
    ])
      expect(await write({ confirm: (await write({ dryRun: true })).confirm })).toHaveProperty('entry');
  });

  it('says how much of each cluster moves, and names the new URIs', async () => {
    const registry = await open();
    await load(registry, ':a owl:sameAs :b . :b owl:sameAs :c . :x owl:sameAs :y .');
    const next = ':a owl:sameAs :b . :c owl:sameAs :x . :x owl:sameAs :y, :new .';
    const { merges, splits } = await load(registry, next, { replace: true });
    expect(merges).toMatchObject([{ size: 4, from: [{ size: 3, share: 1 }, { size: 2 }], joinedUris: [ex('new')] }]);
    expect(splits).toMatchObject([{ size: 3, into: [{ size: 4, share: 1 }, { size: 2 }] }]);
    expect((await registry.changes()).changes.slice(-2)).toMatchObject([...splits, ...merges]);
  });
});
