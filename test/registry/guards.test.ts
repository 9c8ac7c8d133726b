import { expect, it } from 'vitest';
import { describeEachBackend } from '../support/backends.js';
import { ex, linksText, load, membersOf } from '../support/data.js';

describeEachBackend('guards and explanations', ({ open }) => {
  it('explains by a shortest chain, with sources and variant rules', async () => {
    const registry = await open();
    await load(
      registry,
      ':a owl:sameAs :b, :x . :x owl:sameAs :y . :y owl:sameAs :c . :c skos:exactMatch <http://ex.org/%62> .',
    );
    await load(registry, ':a owl:sameAs :b .', { source: 'second' });
    expect(await registry.explain(ex('a'), ex('c'))).toMatchObject({
      same: true,
      steps: [
        { from: ex('a'), to: ex('b'), sources: ['second', 'test'] },
        { from: ex('b'), to: ex('%62'), rule: expect.stringMatching(/\w/) },
        { from: ex('%62'), to: ex('c'), statement: { subject: ex('c'), object: ex('%62') } },
      ],
    });
    expect(await registry.explain(ex('a'), ex('nobody'))).toMatchObject({ same: false, steps: [] });
  });

  it('refuses a link against the guard of a blank node, and says why', async () => {
    const registry = await open();
    await load(
      registry,
      '_:y rdfs:label "Y" ; owl:sameAs :e ; owl:differentFrom :d . _:z rdfs:label "Z" ; owl:sameAs :e .',
    );
    const [{ id, sides }] = (await registry.queue()).items;
    expect(sides).toMatchObject([{ name: 'Y' }, { name: 'Z' }, { uri: ex('e') }]);
    await registry.answer(id, '1+3');
    await expect(registry.link(ex('e'), ex('d'))).rejects.toMatchObject({
      code: 'link-refused',
      details: { reason: 'guard' },
    });
  });

  it('splits on a guard, outlasts a re-import, and merges again when the guard goes', async () => {
    const registry = await open();
    const links = ':a owl:sameAs :b . :b owl:sameAs :c .';
    await load(registry, links);
    await load(registry, ':a owl:sameAs :b .', { source: 'second' });
    const { splits, conflicts } = await registry.link(ex('a'), ex('c'), { relation: 'different' });
    expect(splits).toMatchObject([{ into: [{ size: 2 }, { size: 1 }] }]);
    expect(conflicts).toEqual([]);
    expect((await registry.conflicts({ all: true })).conflicts).toMatchObject([
      { reason: 'guard', subject: ex('b'), object: ex('c'), source: 'test', settled: true },
    ]);
    expect(await load(registry, links)).toMatchObject({ added: 0, held: 1 });
    const { same, apart } = await registry.explain(ex('a'), ex('c'));
    expect(same).toBe(false);
    expect(apart).toMatchObject({ guards: [{ type: 'different-from' }], chain: [{ to: ex('b') }, { held: 'guard' }] });
    await registry.unlink(ex('c'), ex('a'), { relation: 'different' });
    expect(await membersOf(registry, 'a')).toEqual(['a', 'b', 'c']);
  });

  it('refuses a link that a guard would hold, or that would push out a curated one, with the chain', async () => {
    const registry = await open();
    await registry.link(ex('m'), ex('z'));
    await registry.link(ex('a'), ex('z'), { relation: 'different' });
    for (const other of ['m', 'z']) {
      await expect(registry.link(ex('a'), ex(other))).rejects.toMatchObject({
        code: 'link-refused',
        details: { reason: 'guard', chain: expect.arrayContaining([expect.objectContaining({ held: 'guard' })]) },
      });
    }
    expect(await membersOf(registry, 'm')).toEqual(['m', 'z']);
  });

  it('obeys owl:AllDifferent, and no other list of members', async () => {
    const registry = await open();
    await load(registry, ':a owl:sameAs :b . :b owl:sameAs :c . [] a owl:AllDisjointClasses ; owl:members (:a :b) .');
    expect(await membersOf(registry, 'a')).toEqual(['a', 'b', 'c']);
    await load(registry, '[] a owl:AllDifferent ; owl:distinctMembers (:c :other :a) .', { source: 'guards' });
    expect(await membersOf(registry, 'a')).toEqual(['a']);
    await registry.dropSource('guards');
    expect(await membersOf(registry, 'a')).toEqual(['a', 'b', 'c']);
  });

  it('keeps one live identifier of a unique namespace, by source priority', async () => {
    const registry = await open();
    await load(registry, ':a owl:sameAs wd:Q1 .', { source: 'weak' });
    await load(registry, ':a owl:sameAs <https://www.wikidata.org/entity/Q2>, wd:Q3 . wd:Q3 owl:deprecated true .', {
      source: 'strong',
    });
    const { conflicts } = await registry.configure({ uniqueNamespaces: ['wd:'], sourcePriority: ['strong'] });
    expect(conflicts).toMatchObject([{ source: 'weak', guard: { type: 'unique-namespace' } }]);
    expect(await registry.resolve(ex('a'))).toMatchObject({ size: 3 });
  });

  it('names the rule when a guard stands between two variants', async () => {
    const registry = await open();
    await load(registry, 'wd:Q1 owl:differentFrom <https://www.wikidata.org/entity/Q1> .');
    expect((await registry.conflicts()).conflicts).toMatchObject([
      { type: 'guard-between-variants', rule: 'wikidata' },
    ]);
  });

  it('unlinks every direct link, and says what still joins the two and what would come back', async () => {
    const registry = await open();
    await load(
      registry,
      ':a owl:sameAs :b, :c . :c owl:sameAs :b . <http://ex.org/%62> skos:exactMatch :a . :a skos:closeMatch :b .',
    );
    await registry.link(ex('a'), ex('b'));
    const { removed, same, steps, returnsOnImport } = await registry.unlink(ex('b'), ex('a'));
    expect(removed.flatMap(({ sources }) => sources).sort()).toEqual(['curated', 'test', 'test']);
    expect({ same, steps: steps.length, returnsOnImport }).toEqual({ same: true, steps: 2, returnsOnImport: true });
    await expect(registry.unlink(ex('a'), ex('b'))).rejects.toMatchObject({
      code: 'not-found',
      details: { same: true },
    });
  });

  it('ranks the bridge between two communities first, and cuts nothing', async () => {
    const registry = await open();
    const clique = (name) =>
      [1, 2, 3, 4, 5].flatMap((i) => [1, 2, 3, 4, 5].filter((j) => j !== i).map((j) => [name + i, name + j]));
    await registry.import({ text: linksText([...clique('p'), ...clique('q'), ['p1', 'q1'], ['x', 'y']]) });
    const ranking = await registry.suspects({ all: true });
    expect(ranking).toHaveLength(22);
    expect(ranking[0]).toMatchObject({
      subject: ex('p1'),
      object: ex('q1'),
      reasons: expect.arrayContaining([expect.anything()]),
    });
    expect((await registry.suspects({ uri: ex('q3'), limit: 1 }))[0]).toEqual(ranking[0]);
    expect((await registry.review(ex('p2'))).groups.map((group) => group.length)).toEqual([5, 5]);
    expect(await registry.resolve(ex('p1'))).toMatchObject({ size: 10 });
  });

  it('pages through conflicts and clusters', async () => {
    const registry = await open();
    await load(registry, [1, 2, 3].map((i) => `:a${i} owl:sameAs :b${i}, <http://viaf.org/viaf/> .`).join(' '));
    for (const listing of ['conflicts', 'clusters']) {
      const first = await registry[listing]({ limit: 2 });
      const second = await registry[listing]({ limit: 2, cursor: first.next });
      expect([first[listing].length, second[listing].length, second.next]).toEqual([2, 1, undefined]);
    }
  });

  it('unlinks two URIs that each have many spellings, and nothing else', async () => {
    const registry = await open();
    const spelling = (name, i) => `${'./'.repeat(i)}${name}`;
    const pairs = Array.from({ length: 40 }, (_, i) => [
      spelling(i % 2 ? 'a' : 'b', i),
      spelling(i % 2 ? 'b' : 'a', i),
    ]);
    await registry.import({ name: 'links.nt', text: linksText([...pairs, ['a', 'c'], ['a', './a']]) });
    const { removed, same } = await registry.unlink(ex('a'), ex('b'));
    expect([removed.length, same]).toEqual([40, false]);
    expect(await registry.stats()).toMatchObject({ statements: 2 });
  });

  it('names the guard that keeps two apart when there is no direct one to remove', async () => {
    const registry = await open();
    await load(registry, '[] a owl:AllDifferent ; owl:members (:a :b) .');
    await expect(registry.unlink(ex('a'), ex('b'), { relation: 'different' })).rejects.toThrow(
      'by an owl:AllDifferent',
    );
  });

  it('advises removing the guard, and not the link that it refused to store', async () => {
    const registry = await open();
    await load(registry, ':a owl:differentFrom :b .');
    await expect(registry.link(ex('a'), ex('b'))).rejects.toThrow('first remove the guard');
  });
});
