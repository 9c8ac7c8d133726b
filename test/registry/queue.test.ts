import { expect, it } from 'vitest';
import { describeEachBackend } from '../support/backends.js';
import { ex, load } from '../support/data.js';

const wd = (id) => `http://www.wikidata.org/entity/${id}`;
const VIAF = 'http://viaf.org/viaf/1';
const COPIED = `
  :ann a foaf:Person ; rdfs:label "Ann Lee" ; owl:sameAs wd:Q1, <${VIAF}> .
  :bo rdfs:label "Bo Ek" ; owl:sameAs wd:Q1, <${VIAF}> .`;
const member = (name, host) => `http://${host}.example/${name}`;
const sameAs = (a, b) => `<${a}> owl:sameAs <${b}> .`;
const clique = (name, hosts) =>
  [...hosts]
    .flatMap((a, at) => [...hosts.slice(at + 1)].map((b) => sameAs(member(name, a), member(name, b))))
    .join(' ');
const bridged = (hosts, otherHosts = hosts) =>
  `${clique('Flint', hosts)} ${clique('Berlin', otherHosts)} ${sameAs(member('Flint', 'a'), member('Berlin', 'b'))}`;
const areSame = async (registry, a, b) => (await registry.explain(a, b)).same;
const firstIn = async (registry, options) => (await registry.queue(options)).items[0];

describeEachBackend('the queue', ({ open }) => {
  async function opened(trig) {
    const registry = await open();
    await load(registry, trig);
    return registry;
  }

  async function expectSettled(registry, trig) {
    await load(registry, trig, { replace: true });
    expect(await registry.queue()).toMatchObject({ items: [], total: 0 });
    expect(await registry.conflicts()).toEqual({ conflicts: [], total: 0 });
    expect((await registry.check()).problems).toEqual([]);
  }

  it('asks once whose identifiers they are, and keeps the answer through an import', async () => {
    const registry = await opened(COPIED);
    const { items, totals } = await registry.queue();
    expect(totals).toMatchObject({ tie: 1, tangle: 0 });
    expect(items).toMatchObject([
      {
        type: 'tie',
        sides: [
          { uri: ex('ann'), name: 'Ann Lee', size: 1, types: ['http://xmlns.com/foaf/0.1/Person'] },
          { name: 'Bo Ek' },
          { size: 2, pieces: 2, identifiers: [wd('Q1'), VIAF] },
        ],
        statements: Array(4).fill({ to: 3, sources: ['test'] }),
      },
    ]);
    expect(items[0].answers.map(({ answer }) => answer)).toEqual(['1+3', '2+3', 'same', 'different', 'dismiss']);
    expect((await registry.answer(items[0].id, '2+3')).totals.conflicts).toBe(0);
    await expectSettled(registry, COPIED);
    expect((await registry.resolve(ex('bo'))).equivalents).toEqual([ex('bo'), VIAF, wd('Q1')]);
    expect(await registry.stats()).toMatchObject({ held: 2, conflicts: 0 });
    expect(await registry.conflicts({ all: true })).toMatchObject({
      total: 2,
      conflicts: [{ settled: true }, { settled: true }],
    });
  });

  it('offers no grouping that joins a third rival to the winner', async () => {
    const registry = await opened(`${COPIED} :cy rdfs:label "Cy Oh" ; owl:sameAs wd:Q1, <${VIAF}> .`);
    expect((await firstIn(registry)).answers.slice(0, 4).map(({ answer }) => answer)).toEqual([
      '1+4',
      '2+4',
      '3+4',
      'same',
    ]);
  });

  it('writes nothing for a dry run, a stale id or an answer that is none, and asks again after an undo', async () => {
    const registry = await opened(COPIED);
    const { id } = await firstIn(registry);
    await registry.answer(id, 'same', { dryRun: true });
    for (const answer of ['thing', '1', '1+4', '1+2,2+3', ''])
      await expect(registry.answer(id, answer)).rejects.toMatchObject({ code: 'invalid-argument' });
    await expect(registry.answer('7', 'same')).rejects.toMatchObject({ code: 'not-found' });
    const { entry } = await registry.answer(id, 'different');
    await expect(registry.answer(id, 'same')).rejects.toMatchObject({ code: 'question-changed' });
    await registry.undo(entry);
    expect((await firstIn(registry)).id).toBe(id);
    await load(registry, 'wd:Q1 owl:sameAs <http://d.example/1> .');
    await expect(registry.answer(id, 'same')).rejects.toMatchObject({ code: 'question-changed' });
  });

  it.each([
    ['tangle', bridged('abcde')],
    ['cluster', bridged('abcdefg', 'abchijk')],
  ])('parts or joins the two things of a %s', async (type, trig) => {
    const registry = await opened(trig);
    const item = await firstIn(registry);
    expect(item.type).toBe(type);
    expect(item.sides.map(({ name }) => name).sort()).toEqual(['Berlin', 'Flint']);
    for (const answer of ['same', 'different']) {
      const { entry } = await registry.answer(item.id, answer);
      await expectSettled(registry, trig);
      expect((await registry.resolve(member('Flint', 'c'))).size).toBe(
        item.sides[0].size * (answer === 'same' ? 2 : 1),
      );
      await registry.undo(entry);
    }
  });

  it('joins sides whose rivals lie deep inside them, and pushes no member out', async () => {
    const trig =
      'wd:Q1 owl:sameAs :a . :a owl:sameAs <http://b.example/1> . <http://b.example/1> owl:sameAs <http://c.example/1> . wd:Q2 owl:sameAs <http://c.example/1> .';
    const registry = await opened(trig);
    await registry.answer((await firstIn(registry)).id, 'same');
    await expectSettled(registry, trig);
    expect((await registry.resolve(wd('Q1'))).size).toBe(5);
  });

  it('keeps a dismissed question away until it has new evidence', async () => {
    const registry = await opened(COPIED);
    const { id } = await firstIn(registry);
    await registry.answer(id, 'dismiss');
    await load(registry, `${COPIED} :ann owl:sameAs <http://d.example/1> .`, { replace: true });
    expect(await registry.queue()).toMatchObject({ items: [], total: 0 });
    expect((await registry.queue({ dismissed: true })).items).toHaveLength(1);
    expect((await registry.stats()).conflicts).toBe(4);
    expect((await registry.check()).problems).toEqual([]);
    await load(registry, ':cy rdfs:label "Cy Oh" ; owl:sameAs wd:Q1 .');
    expect((await registry.queue()).items).toHaveLength(1);
    expect((await registry.queue({ dismissed: true })).items).toEqual([]);
  });

  it('will not join sides against an imported guard', async () => {
    const registry = await opened(':a owl:sameAs :b . :a owl:differentFrom :b .');
    const { id, answers } = await firstIn(registry);
    expect(answers.map(({ answer }) => answer)).toEqual(['different', 'dismiss']);
    await expect(registry.answer(id, 'same')).rejects.toMatchObject({ code: 'link-refused' });
  });

  it('counts no conflict for the links that a split holds', async () => {
    const registry = await opened(clique('one', 'abcde'));
    expect((await registry.split([member('one', 'a')])).totals.conflicts).toBe(0);
    await expectSettled(registry, clique('one', 'abcde'));
  });

  it('asks for the kind of an ambiguous URI, which releases its links', async () => {
    const trig = ':a a foaf:Person, foaf:Document ; owl:sameAs wd:Q1 .';
    const registry = await opened(trig);
    const item = await firstIn(registry);
    expect(item).toMatchObject({ type: 'kind', sides: [{ uri: ex('a'), kind: 'ambiguous' }], statements: [{}, {}] });
    await registry.answer(item.id, 'thing');
    await expectSettled(registry, trig);
    expect(await areSame(registry, ex('a'), wd('Q1'))).toBe(true);
  });

  it.each(['same', 'different'])('takes "%s" for a weak link', async (answer) => {
    const registry = await open();
    await registry.configure({ minConfidence: 0.9 });
    const text = `subject_id\tpredicate_id\tobject_id\tconfidence\n${ex('a')}\tskos:exactMatch\t${ex('b')}\t0.5\n`;
    await registry.import({ name: 'weak.sssom.tsv', text });
    await registry.answer((await firstIn(registry, { type: 'weak-link' })).id, answer);
    await expectSettled(registry, ':x a foaf:Person .');
    expect(await areSame(registry, ex('a'), ex('b'))).toBe(answer === 'same');
  });

  it.each(['same', 'different', 'dismiss'])('queues a candidate, and not again after "%s"', async (answer) => {
    const registry = await opened(`:a rdfs:label "Ada Moreau" . <http://b.example/1> rdfs:label "Moreau, Ada" .`);
    expect((await registry.queue()).total).toBe(0);
    for (let run = 0; run < 2; run++) expect((await registry.queueCandidates()).queued).toBe(1);
    const item = await firstIn(registry);
    expect(item).toMatchObject({
      type: 'candidate',
      score: expect.any(Number),
      evidence: [expect.stringContaining('names with the same words')],
    });
    await registry.answer(item.id, answer);
    await registry.queueCandidates();
    expect((await registry.queue()).total).toBe(0);
    expect(await areSame(registry, ex('a'), 'http://b.example/1')).toBe(answer === 'same');
    expect((await registry.check()).problems).toEqual([]);
  });

  it('drops a queued candidate while a guard lies between its clusters, wherever on them', async () => {
    const registry = await opened(`:a rdfs:label "Ada Moreau" . <http://b.example/1> rdfs:label "Ada Moreau" .`);
    await registry.queueCandidates();
    const { id } = await firstIn(registry);
    for (const [near, far] of [
      [ex('a'), 'http://b.example/1'],
      ['http://b.example/1', ex('a')],
    ]) {
      await registry.link(near, wd('Q5'), { relation: 'different' });
      const { entry } = await registry.link(far, wd('Q5'));
      expect(await registry.queue()).toMatchObject({ items: [], total: 0 });
      await expect(registry.answer(id, 'same')).rejects.toMatchObject({ code: 'question-changed' });
      expect((await registry.check()).problems).toEqual([]);
      await registry.undo(entry);
      await registry.unlink(near, wd('Q5'), { relation: 'different' });
      expect(await registry.queue()).toMatchObject({ items: [{ id }], total: 1 });
    }
  });

  it('puts the most consequential first, filters, and pages on past answers', async () => {
    const registry = await opened(`${COPIED} :k a foaf:Person, foaf:Document .`);
    await load(registry, bridged('abcde'), { source: 'places' });
    const typesIn = async (options) => (await registry.queue(options)).items.map(({ type }) => type);
    expect(await typesIn()).toEqual(['tangle', 'tie', 'kind']);
    expect(await typesIn({ type: 'kind' })).toEqual(['kind']);
    expect(await typesIn({ namespace: 'wd' })).toEqual(['tie']);
    expect(await typesIn({ source: 'test' })).toEqual(['tie', 'kind']);
    const { items, next } = await registry.queue({ limit: 1 });
    await registry.answer(items[0].id, 'different');
    expect(await typesIn({ cursor: next })).toEqual(['tie', 'kind']);
  });

  it('asks about a large tangle a part at a time', async () => {
    const records = Array.from(
      { length: 15 },
      (_, n) => `:r${n} rdfs:label "${'abcdefghijklmno'[n].repeat(5)}" ; owl:sameAs wd:Q1 .`,
    );
    const registry = await opened(records.join('\n'));
    const item = await firstIn(registry);
    expect([item.sides.length, item.moreSides]).toEqual([12, 4]);
    await registry.answer(item.id, 'different');
    expect((await firstIn(registry)).sides).toHaveLength(5);
  });

  it('lists every kind of guard, by the page and by cluster', async () => {
    const registry = await opened(':a owl:differentFrom :b . [] a owl:AllDifferent ; owl:members (:c :d :e) .');
    await registry.configure({ uniqueNamespaces: ['http://u.example/'] });
    await registry.link(ex('c'), ex('f'), { relation: 'different', by: 'alice' });
    const { guards } = await registry.guards();
    expect(guards).toMatchObject([
      { type: 'unique-namespace', namespace: 'http://u.example/' },
      { type: 'all-different', uris: [ex('c'), ex('d'), ex('e')], source: 'test' },
      { type: 'different-from', uris: [ex('a'), ex('b')], curated: false },
      { type: 'different-from', curated: true, assertion: { by: 'alice' } },
    ]);
    const paged = [];
    let page;
    do paged.push(...(page = await registry.guards({ limit: 1, cursor: page?.next })).guards);
    while (page.next);
    expect(paged).toEqual(guards);
    expect((await registry.guards({ uri: ex('c') })).guards).toEqual([guards[1], guards[3]]);
    expect((await registry.guards({ curated: true })).guards).toEqual([guards[3]]);
    expect((await registry.forPublic().guards({ curated: true })).guards[0].assertion).toBeUndefined();
  });
});
