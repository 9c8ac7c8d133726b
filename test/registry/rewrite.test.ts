import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { Parser } from 'n3';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { openRegistry } from '../../src/index.js';
import { FOAF, NAMESPACES, OWL, RDF } from '../../src/common/vocabulary.js';
import { ex, load } from '../support/data.js';

const Q1 = 'http://www.wikidata.org/entity/Q1';
const triple = (...uris) => `${uris.map((uri) => `<${uri}>`).join(' ')} .\n`;
let registry;

beforeAll(async () => {
  registry = await openRegistry(':memory:');
  await load(
    registry,
    `:a owl:sameAs wd:Q1, <http://d-nb.info/gnd/118540238> ; foaf:homepage :home .
     :twice owl:sameAs <http://d-nb.info/gnd/118512676>, <http://d-nb.info/gnd/118624822> .`,
  );
});
afterAll(() => registry.close());

const rewrite = (input, options) => text(registry.rewrite({ text: input, name: 'in.nt' }, options));

it('replaces subjects and objects, spares links, and counts and reports what it did', async () => {
  const replaced = [];
  const link = triple(ex('a'), OWL.sameAs, ex('new'));
  const stream = registry.rewrite(
    { text: triple(ex('a'), ex('a'), ex('stranger')) + link, name: 'in.nt' },
    { onReplace: (one) => replaced.push(one) },
  );
  expect(await text(stream)).toBe(triple(Q1, ex('a'), ex('stranger')) + link);
  expect(stream.report).toMatchObject({ values: 2, changed: 1, unknown: 1 });
  expect(replaced).toEqual([{ old: ex('a'), new: Q1, why: 'equivalent' }]);
});

it('names a prefix that it does not know, and no other', async () => {
  const notices = [];
  const table = { name: 'in.csv', text: 'id\nMONDO:0005148\nwd:Q2\nurn:x:1\nplain\n' };
  await text(registry.rewrite(table, { columns: ['id'], onNotice: (notice) => notices.push(notice) }));
  expect(notices).toEqual([expect.stringContaining('not known, such as "MONDO". Import')]);
});

it('turns a page into its thing only when asked, and never where it is meant as a page', async () => {
  const input =
    triple(ex('x'), ex('likes'), ex('home')) +
    triple(ex('x'), FOAF.page, ex('home')) +
    triple(ex('home'), RDF.type, `${NAMESPACES.foaf}Document`);
  expect(await rewrite(input)).toBe(input);
  expect(await rewrite(input, { pagesToThings: true })).toBe(input.replace(ex('home'), Q1));
});

it('ends at its signal while its input has stalled, as an import does', async () => {
  const stalled = () => ({ name: 'in.nt', stream: new Readable({ read() {} }) });
  const reason = { name: 'TimeoutError' };
  await expect(registry.import(stalled(), { signal: AbortSignal.timeout(20) })).rejects.toMatchObject(reason);
  await expect(text(registry.rewrite(stalled(), { signal: AbortSignal.timeout(20) }))).rejects.toMatchObject(reason);
});

it('keeps a namespace, and translates only where there is one candidate', async () => {
  const input = triple(ex('a'), ex('p'), ex('twice'));
  expect(await rewrite(input, { keep: [ex('')] })).toBe(input);
  expect(await rewrite(input, { prefer: 'gnd' })).toBe(input.replace(ex('a'), 'https://d-nb.info/gnd/118540238'));
});

it('gives a CURIE for a CURIE in a table', async () => {
  const table = { name: 'in.csv', text: `id,note\ngnd:118540238,${ex('a')}\n${ex('a')},x\n` };
  expect(await text(registry.rewrite(table, { columns: ['id'] }))).toBe(`id,note\nwd:Q1,${ex('a')}\n${Q1},x\n`);
  await expect(text(registry.rewrite(table))).rejects.toThrow('--column');
});

it("rewrites KGX's files, and names each unknown value once", async () => {
  const unknown = [];
  const options = { columns: ['id', 'xref'], separator: '|', onUnknown: (value) => unknown.push(value) };
  const nodes = (id) => `id\tname\txref\n${id}\t"A\tx:1|${id}\nx:1\tB"\t\n`;
  const lines = (id) => `{"id": "${id}", "xref": ["x:2", "${id}"]}\n`;
  for (const [name, file] of Object.entries({ 'nodes.tsv': nodes, 'nodes.jsonl': lines, 'nodes.json': lines })) {
    const input = { name, text: file('gnd:118540238') };
    expect(
      await text(registry.rewrite(input, { ...options, format: name === 'nodes.json' ? 'jsonl' : undefined })),
    ).toBe(file('wd:Q1'));
  }
  expect(unknown).toEqual(['x:1', 'x:2', 'x:2']);
});

it('reads and writes the CURIEs of an SSSOM table by its own prefixes', async () => {
  const table = (id) => `#curie_map:\n#  gnd: http://other.example/\nsubject_id\tn\ngnd:118540238\t1\n${id}\t2\n`;
  const stream = registry.rewrite({ name: 'in.tsv', text: table(ex('a')) }, { columns: ['subject_id'] });
  expect(await text(stream)).toBe(table(Q1));
});

it('leaves a value whose new URI would split its list', async () => {
  const stream = registry.rewrite({ name: 'in.csv', text: 'id\ngnd:118540238\n' }, { columns: ['id'], separator: 'Q' });
  expect(await text(stream)).toBe('id\ngnd:118540238\n');
  expect(stream.report).toMatchObject({ changed: 0, skipped: 1 });
});

it('leaves the members of an owl:AllDifferent and the ends of an annotated link, in any order of statements', async () => {
  const quads = new Parser().parse(`@prefix owl: <${NAMESPACES.owl}> . @prefix : <${ex('')}> .
    [] owl:members (:x :a) ; a owl:AllDifferent . [] owl:distinctMembers (:x :y :a) .
    [] owl:annotatedSource :a ; owl:annotatedProperty owl:sameAs .
    [] a owl:AllDisjointClasses ; owl:members (:x :a) . :x :likes (:a :a) .
    [] owl:annotatedSource :a ; owl:annotatedProperty :likes .`);
  const filler = new Parser().parse('<e:s> <e:p> "x" .'.repeat(1000));
  const apart = quads.flatMap((quad) => [quad, ...filler]);
  for (const input of [quads, quads.toReversed(), apart, apart.toReversed()]) {
    const output = await Readable.from(input).pipe(registry.rewriter()).toArray();
    const having = (uri) => output.filter(({ object }) => object.value === uri).map(({ subject }) => subject.value);
    const owners = quads.filter(({ object }) => object.value === ex('a')).map(({ subject }) => subject.value);
    expect(output).toHaveLength(input.length);
    expect([having(ex('a')).sort(), having(Q1).sort()]).toEqual([owners.slice(0, 3).sort(), owners.slice(3).sort()]);
  }
});

it('keeps the order of a list, and ends on one that is a circle', async () => {
  const list = `_:a <${RDF.first}> <${ex('a')}> .\n_:a <${RDF.rest}> _:a .\n`;
  expect(await rewrite(list)).toBe(list.replace(ex('a'), Q1));
});

it('works as an RDF/JS transform', async () => {
  const quads = new Parser().parse(`<${ex('a')}> <${ex('p')}> "x", <${ex('a')}> .`);
  const rewritten = await Readable.from(quads).pipe(registry.rewriter()).toArray();
  expect(rewritten.map(({ subject, object }) => [subject.value, object.value])).toEqual([
    [Q1, 'x'],
    [Q1, Q1],
  ]);
});

it('passes a predicate that is no absolute URI through the transform', async () => {
  const quads = new Parser().parse(`<${ex('a')}> <name> "x" .`);
  const [{ subject, predicate }] = await Readable.from(quads).pipe(registry.rewriter()).toArray();
  expect([subject.value, predicate.value]).toEqual([Q1, 'name']);
});

it('gives the same for a large input, for which it reads the whole registry ahead', async () => {
  const uris = [ex('a'), ex('%61'), ex('home'), ex('twice'), ex('stranger'), ex('é'), Q1];
  const input = uris.map((uri) => triple(uri, ex('p'), uri)).join('');
  for (const options of [{}, { prefer: 'gnd' }, { pagesToThings: true }]) {
    expect(await rewrite(input.repeat(3000), options)).toBe((await rewrite(input, options)).repeat(3000));
  }
});
