import { expect, it } from 'vitest';
import { describeEachBackend } from '../support/backends.js';
import { ex, load, membersOf } from '../support/data.js';

const ada = ex('ada');
const RECORD = {
  uri: ada,
  kind: 'thing',
  label: 'Ada Lovelase',
  types: ['foaf:Person'],
  homepage: ex('home'),
  properties: [
    ['schema:birthDate', '"1815"'],
    ['rdfs:label', '"Ада Лавлейс"@ru'],
    ['owl:sameAs', 'wd:Q7259'],
  ],
};

describeEachBackend('editing a record', ({ open }) => {
  const objectsOf = async (registry) => (await registry.describe(ada)).statements.map(({ object }) => object).sort();

  it('keeps the fields that are not given, and shows the old and new values first', async () => {
    const registry = await open();
    await registry.register(RECORD);
    const before = await objectsOf(registry);
    const edit = { uri: ada, label: 'Ada Lovelace' };
    expect((await registry.register(edit, { dryRun: true })).edits).toEqual([
      { field: 'label', from: ['Ada Lovelase'], to: ['Ada Lovelace'] },
    ]);
    expect(await registry.register(edit)).toMatchObject({ kind: 'thing', size: 2 });
    expect(await objectsOf(registry)).toEqual(before.map((object) => object.replace('Lovelase', 'Lovelace')));
  });

  it('clears a field, adds up pages, and replaces the whole record only when asked', async () => {
    const registry = await open();
    await registry.register(RECORD);
    await registry.register({ uri: ada, pages: ['https://en.wikipedia.org/wiki/Ada_Lovelace'] });
    const { documents, edits } = await registry.register({
      uri: ada,
      pages: [ex('obituary')],
      homepage: null,
      clear: ['schema:birthDate'],
    });
    expect(documents.map(({ role }) => role)).toEqual(['page', 'page']);
    expect(edits.map(({ field }) => field).sort()).toEqual(['homepage', 'http://schema.org/birthDate', 'pages']);
    await registry.register({ uri: ada, label: 'Ada' }, { replace: true });
    expect(await objectsOf(registry)).toEqual(['"Ada"', 'https://w3id.org/referent#Thing']);
  });

  it('refuses a new record with no kind, an unknown field, and a thing as a page', async () => {
    const registry = await open();
    await expect(registry.register({ uri: ada, label: 'Ada' })).rejects.toThrow('give its kind');
    await expect(registry.register({ ...RECORD, clear: ['lable'] })).rejects.toThrow('no field "lable"');
    await expect(registry.register({ ...RECORD, pages: ['wd:Q1'] })).rejects.toThrow('known as a thing');
  });
});

describeEachBackend('merging, retiring and splitting', ({ open }) => {
  it('merges a duplicate into the record to keep, whatever was pinned', async () => {
    const registry = await open();
    await load(registry, ':a owl:sameAs wd:Q1 . :longer a foaf:Person .');
    await registry.prefer('wd:Q1');
    const { resolution } = await registry.merge(ex('a'), ex('longer'));
    expect(resolution).toMatchObject({ size: 3, retired: true, replacedBy: ex('longer'), preferred: ex('longer') });
    await expect(registry.merge(ex('longer'), ex('a'))).rejects.toThrow('itself retired');
    await expect(registry.merge(ex('typo'), ex('longer'))).rejects.toMatchObject({ code: 'not-found' });
  });

  it('refuses a merge across a guard, and writes nothing', async () => {
    const registry = await open();
    await load(registry, ':a owl:differentFrom :b .');
    await expect(registry.merge(ex('a'), ex('b'))).rejects.toMatchObject({ code: 'link-refused' });
    expect(await registry.resolve(ex('a'))).not.toHaveProperty('retired');
  });

  it('retires a URI, and takes a later replacement in place of an earlier one', async () => {
    const registry = await open();
    await load(registry, ':a a foaf:Person .');
    expect((await registry.retire(ex('a'))).resolution.retired).toBe(true);
    await registry.retire(ex('a'), { replacedBy: ex('b') });
    expect((await registry.retire(ex('a'), { replacedBy: ex('c') })).resolution).toMatchObject({
      size: 1,
      replacedBy: ex('c'),
    });
  });

  it('remembers a minted URI that is out of use, and its label until that is erased', async () => {
    const registry = await open();
    const { uri } = await registry.register({ kind: 'thing', label: 'Ada' });
    await registry.dropSource('registration');
    expect(await registry.resolve(uri)).toMatchObject({ found: false, gone: { label: 'Ada' } });
    await registry.compact();
    expect((await registry.resolve(uri)).gone).toEqual({});
    expect(await registry.resolve(uri.replace(/.{6}$/, '000000'))).not.toHaveProperty('gone');
  });

  it.each([
    ['a hub', ':hub owl:sameAs :a, :b, :x, :y .', ['hub', 'x']],
    [
      'the middle of a chain',
      ':a owl:sameAs :x . :x owl:sameAs :b . :b owl:sameAs :y . :y owl:sameAs :hub .',
      ['x', 'y'],
    ],
    ['a dense cluster', ':a owl:sameAs :b, :x, :y, :hub . :x owl:sameAs :b, :y, :hub . :y owl:sameAs :b .', ['x', 'y']],
    ['a blank node', '[] owl:sameAs :a, :b, :x, :y, :hub .', ['x', 'y']],
  ])('moves exactly the given members out of %s, for good', async (_shape, links, moved) => {
    const registry = await open();
    await load(registry, links);
    await registry.link(ex('x'), ex('a'));
    const ids = async () => (await registry.resolveMany([ex('a'), ex('x')])).map(({ uriId }) => uriId);
    const before = await ids();
    await registry.split(moved.map(ex));
    await load(registry, links);
    await load(registry, ':x owl:sameAs :b . :b owl:sameAs :x .', { source: 'later' });
    expect(await membersOf(registry, 'x')).toEqual(moved);
    expect(await membersOf(registry, 'a')).toEqual(['a', 'b', 'hub', 'x', 'y'].filter((name) => !moved.includes(name)));
    expect(await ids()).toEqual(before);
    expect((await registry.resolveId(before[1])).equivalents).toEqual(moved.map(ex));
  });

  it("removes a curator's link across the cut that went through an authority's page", async () => {
    const registry = await open();
    await registry.link(ex('a'), 'https://www.wikidata.org/wiki/Q1');
    await registry.split([ex('a')]);
    expect((await registry.conflicts()).conflicts).toEqual([]);
    expect(await membersOf(registry, 'a')).toEqual(['a']);
  });

  it('undoes one of two merges into one record', async () => {
    const registry = await open();
    await load(registry, ':a a foaf:Person . :b a foaf:Person . :c a foaf:Person .');
    const { entry } = await registry.merge(ex('a'), ex('c'));
    await registry.merge(ex('b'), ex('c'));
    await registry.undo(entry);
    expect(await membersOf(registry, 'c')).toEqual(['b', 'c']);
    expect(await registry.resolve(ex('a'))).not.toHaveProperty('retired');
  });

  it('refuses to merge into a URI that it should have minted, and has not', async () => {
    const registry = await open();
    await registry.configure({ mintNamespace: ex('minted/') });
    await load(registry, ':a a foaf:Person .');
    await expect(registry.merge(ex('a'), ex('minted/typo'))).rejects.toMatchObject({ code: 'not-found' });
  });

  it('refuses to split off a whole cluster, or members of two', async () => {
    const registry = await open();
    await load(registry, ':a owl:sameAs :b . :c owl:sameAs :d .');
    await expect(registry.split([ex('a'), ex('b')])).rejects.toThrow('the whole cluster');
    await expect(registry.split([ex('a'), ex('c')])).rejects.toThrow('not in one cluster');
  });
});
