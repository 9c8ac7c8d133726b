import { readdirSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { RDF_WRITE_FORMATS } from '../../src/formats/media-types.js';
import { describeEachBackend, openForTest } from '../support/backends.js';
import { ex, load, membersOf } from '../support/data.js';
import { describeWithSharedData, sharedData } from '../support/needs.js';

const HEAD = `#curie_map:\n#  ex: ${ex('')}\n#  orcid: https://orcid.org/\n`;
/** Cells are written with ` | ` between them. */
const table = (metadata, ...rows) => ({
  name: 'set.sssom.tsv',
  text:
    HEAD +
    [...metadata.map((line) => `#${line}`), ...rows, '']
      .join('\n')
      .replace(/ \|(?= )/g, '\t')
      .replaceAll('\t ', '\t'),
});

const METADATA = [
  `mapping_set_id: ${ex('set')}`,
  'mapping_set_version: "1.10"',
  'license: https://creativecommons.org/licenses/by/4.0/',
  'creator_id: [orcid:0000-0002-1825-0097]',
  'mapping_tool: matcher',
];
const ROWS = [
  'subject_id | subject_label | predicate_id | predicate_modifier | object_id | mapping_justification | author_label | mapping_date | confidence | reviewer_agreement | comment',
  'ex:a | apple | skos:exactMatch | | ex:b | semapv:LexicalMatching | A\\|B|C | 2026-01-31 | 0.90 | | "a ""tab""\there"',
  'ex:a | Malus | skos:exactMatch | | ex:b | semapv:ManualMappingCuration | | | | | ',
  'ex:a | apple | skos:exactMatch | | ex:weak | semapv:LexicalMatching | | | 0.1 | | ',
  'ex:a | apple | skos:exactMatch | | ex:doubted | semapv:LexicalMatching | | | | -0.5 | ',
  'ex:a | apple | skos:exactMatch | Not | ex:pear | semapv:ManualMappingCuration | | | | | ',
  "ex:c | '=1+1 | skos:broadMatch | | ex:b | semapv:ManualMappingCuration | | | | | ",
];

function parsed(tsv) {
  const [head] = /^(?:#.*\n)*/.exec(tsv);
  const rows = parse(tsv.slice(head.length), {
    delimiter: '\t',
    columns: true,
    skip_empty_lines: true,
    relax_column_count: true,
    relax_quotes: true,
    trim: true,
  });
  const filled = (row) =>
    Object.fromEntries(
      Object.entries(row)
        .filter(([, cell]) => cell !== '')
        .sort(),
    );
  return {
    metadata: parseYaml(head.replace(/^#/gm, ''), { schema: 'failsafe' }),
    rows: rows.map(filled).sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1)),
  };
}

const asserted = async (registry, options = {}) =>
  parsed(await text(registry.export({ format: 'sssom', view: 'asserted', ...options })));

async function registryOf(input, options = {}) {
  const registry = await openForTest(':memory:');
  await registry.import(input, options);
  return registry;
}

const copyOf = async (registry, options) =>
  registryOf({ text: await text(registry.export(options)) }, { format: options.format, strict: true });

describeEachBackend('an SSSOM set', ({ open }) => {
  it('comes back with its slots and metadata, and adds nothing the second time', async () => {
    const registry = await open();
    const input = table(METADATA, ...ROWS);
    expect(await registry.import(input)).toMatchObject({ added: 9, held: 2, rejected: 0 });
    expect(await asserted(registry)).toEqual(parsed(input.text));
    const version = await registry.version();
    expect(await registry.import(input)).toMatchObject({ added: 0, removed: 0 });
    expect(await registry.version()).toBe(version);
    await registry.compact();
    expect(await asserted(registry)).toEqual(parsed(input.text));
  });
});

it.each(['asserted', 'equivalences'])('makes no prefix of a linked URI in the view %s', async (view) => {
  const registry = await openForTest(':memory:');
  await load(registry, '<https://acme.example/> owl:sameAs wd:Q1 . <https://acme.example/ann> owl:sameAs wd:Q2 .');
  const copy = await copyOf(registry, { format: 'sssom', view });
  for (const uri of ['https://acme.example/', 'https://acme.example/ann'])
    expect(await copy.resolve(uri)).toMatchObject({ size: 2 });
});

describe('a new release of a set', () => {
  const release = (version, ...objects) =>
    table(
      [METADATA[0], `mapping_set_version: "${version}"`],
      'subject_id | predicate_id | object_id',
      ...objects.map((to) => `ex:a | skos:exactMatch | ex:${to}`),
    );

  it.each([
    [true, 1, 2],
    [false, 0, 3],
  ])('counts only the mappings that differ, with replace %s', async (replace, removed, statements) => {
    const registry = await registryOf(release(1, 'b', 'c'), { source: 'set' });
    expect(await registry.import(release(2, 'b', 'd'), { source: 'set', replace })).toMatchObject({
      added: 1,
      removed,
    });
    expect(await registry.stats()).toMatchObject({ statements });
  });

  it('gives slots to a link that was stored without them', async () => {
    const registry = await openForTest(':memory:');
    await load(registry, ':a skos:exactMatch :b .', { source: 'set' });
    expect(await registry.import(release(2, 'b'), { source: 'set' })).toMatchObject({ added: 0, removed: 0 });
    expect(await asserted(registry)).toMatchObject({
      metadata: { mapping_set_version: '2' },
      rows: [{ object_id: 'ex:b' }],
    });
  });
});

describe('the asserted view of several sources', () => {
  it("gives each row its set's id, licence and shared slots, and has plain links and guards", async () => {
    const registry = await registryOf(
      table(METADATA, 'subject_id | predicate_id | object_id', 'ex:a | skos:exactMatch | ex:b'),
    );
    await load(registry, ':c owl:sameAs :d, [] ; :unrelated :e ; rdfs:label "C" .');
    await registry.link(ex('e'), ex('f'), { relation: 'different' });
    const { metadata, rows } = await asserted(registry);
    expect(metadata.mapping_set_source).toEqual([ex('set')]);
    expect(rows.sort((a, b) => a.subject_id.localeCompare(b.subject_id))).toMatchObject([
      {
        object_id: 'ex:b',
        mapping_source: 'ex:set',
        mapping_tool: 'matcher',
        license: expect.stringContaining('by/4.0'),
      },
      {
        object_id: 'ex:d',
        subject_label: 'C',
        predicate_id: 'owl:sameAs',
        mapping_justification: 'semapv:UnspecifiedMatching',
      },
      {
        object_id: 'ex:f',
        predicate_id: 'owl:sameAs',
        predicate_modifier: 'Not',
        mapping_justification: 'semapv:ManualMappingCuration',
      },
    ]);
    expect((await asserted(registry, { source: 'set.sssom.tsv' })).metadata).toMatchObject({
      mapping_set_version: '1.10',
    });
  });
});

describe('an owl:AllDifferent in the asserted view', () => {
  const allDifferent = (names) => ({
    name: 'guards.ttl',
    text: `@prefix : <${ex('')}> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
      [] a owl:AllDifferent ; owl:members (${names.map((name) => `:${name}`).join(' ')}) . :a owl:sameAs :c .`,
  });
  const options = { format: 'sssom', view: 'asserted' };

  it('still keeps its members apart', async () => {
    const copy = await copyOf(await registryOf(allDifferent(['a', 'b', 'c'])), options);
    expect((await copy.guards()).guards).toHaveLength(3);
    expect((await copy.explain(ex('a'), ex('c'))).same).toBe(false);
  });

  it('is refused where its pairs are too many', async () => {
    const registry = await registryOf(allDifferent(Array.from({ length: 1001 }, (_, i) => `m${i}`)));
    await expect(registry.export(options).toArray()).rejects.toMatchObject({ code: 'limit-exceeded' });
  });
});

it('gives curated links and guards under their curator, date and comment', async () => {
  const registry = await openForTest(':memory:');
  await registry.link(ex('a'), ex('b'), { by: 'curator', comment: '"b" is its old name' });
  await registry.link(ex('a'), ex('c'), { by: 'https://orcid.org/0000-0002-1825-0097', relation: 'different' });
  const date = expect.stringMatching(/^\d{4}-\d\d-\d\d$/);
  expect((await asserted(registry)).rows).toMatchObject([
    { author_id: 'orcid:0000-0002-1825-0097', mapping_date: date, predicate_modifier: 'Not' },
    { author_label: 'curator', mapping_date: date, comment: '"b" is its old name' },
  ]);
});

describe.each(RDF_WRITE_FORMATS)('an export in %s', (format) => {
  it('keeps held links held, with their slots and their set', async () => {
    const registry = await registryOf(table(METADATA, ...ROWS));
    const copy = await copyOf(registry, { format });
    expect(await copy.stats()).toEqual(await registry.stats());
    expect(await membersOf(copy, 'a')).toEqual(['a', 'b']);
    await copy.configure({ prefixes: { ex: ex('') } });
    expect(await asserted(copy)).toEqual(await asserted(registry));
  });

  it.each(['asserted', 'canonical', 'merged'])(
    'of the %s view holds a weak link, unless another source is sure',
    async (view) => {
      const registry = await registryOf({
        name: 'pairs.csv',
        text: `a,b,confidence\n${ex('a')},${ex('b')},0.1\n${ex('c')},${ex('d')},0.1\n`,
      });
      await load(registry, ':c owl:sameAs :d .');
      const copy = await copyOf(registry, { format, view });
      expect(await membersOf(copy, 'a')).toEqual(['a']);
      if (view !== 'merged') expect(await membersOf(copy, 'c')).toEqual(['c', 'd']);
    },
  );
});

describe("SSSOM's RDF form", () => {
  const PREFIX = '@prefix sssom: <https://w3id.org/sssom/> .\n';
  const axiom = (object, more, predicate = 'skos:exactMatch') =>
    `[ a owl:Axiom ; owl:annotatedSource :a ; owl:annotatedProperty ${predicate} ; owl:annotatedTarget ${object} ; ${more} ]`;

  it('gives links, guards and labels, with or without the plain statement', async () => {
    const registry = await openForTest(':memory:');
    const mappings = [
      axiom(':b', 'sssom:object_label "B"'),
      axiom(':weak', 'sssom:confidence 1.0E-1'),
      axiom(':c', 'sssom:predicate_modifier sssom:NegatedPredicate'),
      axiom(':d', 'sssom:predicate_modifier "Not"'),
      axiom(':bare', ''),
    ];
    const more = ':a skos:exactMatch :weak . :b owl:sameAs :c, :d .';
    await load(registry, `${PREFIX}${more} :set a sssom:MappingSet ; sssom:mappings ${mappings.join(', ')} .`);
    const { rows } = await asserted(registry);
    expect(rows.filter((row) => row.predicate_modifier === 'Not')).toHaveLength(2);
    expect(rows).toContainEqual(expect.objectContaining({ object_label: 'B', predicate_id: 'skos:exactMatch' }));
    const members = await membersOf(registry, 'a');
    expect(members).toContain('bare');
    for (const apart of ['weak', 'c', 'd']) expect(members).not.toContain(apart);
  });

  it('rejects a mapping whose confidence is no number, with its plain statement', async () => {
    const registry = await openForTest(':memory:');
    const report = await load(registry, `${PREFIX}:a skos:exactMatch :b . ${axiom(':b', 'sssom:confidence "low"')} .`);
    expect(report).toMatchObject({ added: 0, rejections: [{ reason: expect.stringContaining('confidence') }] });
  });

  it.each([
    ['an axiom that is no mapping', axiom(':b', 'rdfs:comment "x"'), 0],
    ['a mapping to no term', axiom('sssom:NoTermFound', 'sssom:confidence 1'), 1],
    ['a negated close match', axiom(':b', 'sssom:predicate_modifier "Not"', 'skos:closeMatch'), 1],
  ])('leaves %s as it is', async (_, statements, notices) => {
    const report = await load(await openForTest(':memory:'), `${PREFIX}${statements} .`);
    expect(report).toMatchObject({ added: 5, links: 0, notices: { length: notices } });
  });
});

describe('equivalences in SSSOM', () => {
  const exported = async (registry) => parsed(await text(registry.export({ format: 'sssom' })));

  it('are owl:sameAs only where every step is', async () => {
    const registry = await openForTest(':memory:');
    await registry.configure({ prefixes: { ex: ex('') } });
    await load(registry, ':a owl:sameAs :b . :b owl:sameAs :c ; skos:exactMatch :d . :d owl:sameAs :e .');
    await registry.prefer(ex('a'));
    const { rows } = await exported(registry);
    expect(Object.fromEntries(rows.map((row) => [row.subject_id, row.predicate_id]))).toEqual({
      'ex:b': 'owl:sameAs',
      'ex:c': 'owl:sameAs',
      'ex:d': 'skos:exactMatch',
      'ex:e': 'skos:exactMatch',
    });
    expect(rows[0].mapping_justification).toBe('semapv:MappingChaining');
  });

  it('keep the variants that need no alias, and prefer a built-in prefix to its synonyms', async () => {
    const registry = await openForTest(':memory:');
    await registry.configure({ prefixes: { GOBP: 'http://purl.obolibrary.org/obo/GO_' } });
    await load(
      registry,
      '<http://purl.obolibrary.org/obo/GO_0008150> owl:sameAs wd:Q1, <https://www.wikidata.org/entity/Q1> .',
    );
    expect((await exported(registry)).metadata.curie_map).toHaveProperty('GO');
    const { equivalents } = await (await copyOf(registry, { format: 'sssom' })).resolve('wd:Q1');
    expect(equivalents).toEqual((await registry.resolve('wd:Q1')).equivalents);
  });

  it("give every aliased spelling the registry's prefix, and need no alias to be read back", async () => {
    const [pages, things] = ['https://meshb.nlm.nih.gov/record/ui?ui=', 'http://id.nlm.nih.gov/mesh/'];
    const sorted = 'https://browser.example/terms?p=classes&id=';
    const registry = await openForTest(':memory:');
    await registry.configure({ prefixes: { mesh: pages, ex: ex(''), term: sorted } });
    await registry.aliasNamespaces(things, [pages]);
    await load(registry, `:a owl:sameAs <${pages}D000001>, <${sorted}7> . :b owl:sameAs <${things}D000001> .`);
    await registry.prefer(ex('a'));
    const { metadata, rows } = await exported(registry);
    expect(metadata.curie_map).toEqual({ ex: ex(''), mesh: things, term: sorted });
    expect(rows.map((row) => row.subject_id)).toEqual(['ex:b', 'mesh:D000001', 'term:7']);
    expect(await (await copyOf(registry, { format: 'sssom' })).resolve('mesh:D000001')).toMatchObject({ size: 4 });
  });
});

describe('under careful merging', () => {
  const GO = '#  GO: http://purl.obolibrary.org/obo/GO_';
  const set = (id, ...pairs) => ({
    ...table(
      [GO.slice(1), `mapping_set_id: ${ex(id)}`],
      'subject_id | predicate_id | object_id | mapping_justification',
      ...pairs.map((pair) => `${pair.replace(' ', ' | skos:exactMatch | ')} | semapv:LexicalMatching`),
    ),
    name: `${id}.sssom.tsv`,
  });
  const sizeOf = async (registry, uri) => (await registry.resolve(uri)).size;

  it.each(['sssom', 'csv', ...RDF_WRITE_FORMATS])(
    'equivalences in %s keep two identifiers of one ontology together',
    async (format) => {
      const registry = await registryOf(set('one', 'ex:a GO:0000001', 'ex:a GO:0000002'));
      await registry.prefer(ex('a'));
      expect(await sizeOf(await copyOf(registry, { format, view: 'equivalences' }), ex('a'))).toBe(3);
    },
  );

  it.each(['sssom', 'nquads'])('the asserted view in %s keeps apart what two sets say', async (format) => {
    const registry = await registryOf([set('one', 'ex:a GO:0000001'), set('two', 'ex:a GO:0000002')]);
    expect(await sizeOf(registry, ex('a'))).toBe(1);
    expect(await sizeOf(await copyOf(registry, { format, view: 'asserted' }), ex('a'))).toBe(1);
  });
});

describeWithSharedData('published mappings', () => {
  it('give the same clusters after either export as SSSOM', { timeout: 180_000 }, async () => {
    const registry = await registryOf(sharedData('sssom'));
    const pairsOf = async (one) =>
      (await text(one.export({ format: 'jsonl' })))
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
    const clustersOf = async (one) => {
      const clusters = new Map();
      for (const { member, preferred } of await pairsOf(one))
        clusters.set(preferred, [...(clusters.get(preferred) ?? [preferred]), member]);
      return [...clusters.values()].map((members) => members.sort().join(' ')).sort();
    };
    const clusters = await clustersOf(registry);
    expect(clusters.length).toBeGreaterThan(20_000);
    for (const view of ['equivalences', 'asserted'])
      expect(await clustersOf(await copyOf(registry, { format: 'sssom', view }))).toEqual(clusters);
  });
});

describeWithSharedData("the specification's examples", () => {
  it('come back with every slot of every row that joins two identifiers', async () => {
    const folder = (...names) => sharedData('sssom', 'spec-examples', 'schema', ...names);
    for (const name of readdirSync(folder())) {
      const given = parsed(readFileSync(folder(name), 'utf8').replaceAll('\r', ''));
      const registry = await registryOf(folder(name));
      const { metadata, rows } = await asserted(registry);
      const kept = given.rows.filter(
        (row) => !Object.values(row).some((cell) => /^(?:sssom:NoTermFound|rdfs literal)$/.test(cell)),
      );
      expect(rows, name).toEqual(kept);
      const slots = Object.entries(given.metadata).filter(([slot]) => !/^(?:curie_map|extension_def)/.test(slot));
      if (kept.length === 0) continue;
      for (const [slot, value] of slots) expect([metadata[slot]].flat(), `${name}: ${slot}`).toEqual([value].flat());
    }
  });
});

it('gives a table the best of any preferred labels, and an axiom none that it did not have', async () => {
  const registry = await openForTest(':memory:');
  const label = '<http://www.w3.org/2004/02/skos/core#prefLabel>';
  await load(
    registry,
    `:a ${label} "Anna"@de, "Ann Lee"@en ; <http://purl.org/dc/terms/title> "A. Dr" ; <https://schema.org/name> "A. Lee" ; owl:sameAs <> .`,
    { base: 'http://ex.org/doc' },
  );
  expect(await text(registry.export({ format: 'sssom', view: 'asserted' }))).toContain('\tAnn Lee\t');
  expect(await text(registry.export())).not.toContain('subject_label');
});
