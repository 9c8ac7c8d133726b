import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readSssom } from '../../../src/formats/tables/sssom-reader.js';
import { scratchFolder } from '../../support/scratch.js';
import { endless, runReader } from '../run-reader.js';

const YAML = 'curie_map:\n  A: http://a.org/\n  B: http://b.org/x#\n';
const EMBEDDED = YAML.replace(/.+/g, '#$&');
const LINK = 'http://a.org/1 skos:exactMatch http://b.org/x#2';

/** Cells are written with `|` between them. */
const table = (more, ...rows) =>
  [`subject_id|predicate_id|object_id${more}`, ...rows, ''].join('\n').replaceAll('|', '\t');
const ONE = table('', 'A:1|skos:exactMatch|B:2');
const read = (input, more = {}) => runReader(readSssom, input, { name: 'm.sssom.tsv', ...more });

describe('metadata', () => {
  it.each([
    ['embedded', EMBEDDED + ONE],
    ['indented', YAML.replace(/.+/g, '# $&') + ONE],
    ['as a spreadsheet saves it', `\uFEFF${EMBEDDED}"#comment: ""a, b"""\n\n`.replaceAll('\n', '\t\t\r\n') + ONE],
    ['with a tab and an open quote', `${EMBEDDED}#comment: a disk of 5\t"\n${ONE}`],
    ['with a tab before a quoted value', `#comment:\t"a: b"\n${EMBEDDED}${ONE}`],
    ['with a quote past its first 128 kB', `${EMBEDDED}${'## padding\n'.repeat(15_000)}#comment: a\t"b\n${ONE}`],
    ['with commas', EMBEDDED + ONE.replaceAll('\t', ',')],
  ])('is read %s', async (_, text) => {
    expect(await read(text)).toMatchObject({
      statements: [LINK],
      prefixes: { A: 'http://a.org/', B: 'http://b.org/x#' },
      notices: [],
    });
  });

  it('comes from the option', async () => {
    expect((await read(ONE, { options: { metadata: YAML } })).statements).toEqual([LINK]);
  });

  it.each(['m.sssom.yml', 'm.sssom.yaml', 'm.yml'])('comes from %s beside the table', async (sidecar) => {
    const folder = scratchFolder();
    writeFileSync(join(folder, sidecar), YAML);
    expect((await read(ONE, { path: join(folder, 'm.sssom.tsv.gz') })).statements).toEqual([LINK]);
  });

  it('keeps a prefix that looks like a number as text', async () => {
    const { statements } = await read(`${EMBEDDED}#  1.10: http://n.org/\n${table('', '1.10:1|owl:sameAs|A:1')}`);
    expect(statements).toEqual(['http://n.org/1 owl:sameAs http://a.org/1']);
  });

  it.each([
    [`${EMBEDDED}#license: [open\n${ONE}`, /line 4.*not valid YAML/],
    [`${EMBEDDED}#  A: http://other.org/\n${ONE}`, /"A" two namespaces/],
    [`#curie_map: [A]\n${ONE}`, /curie_map must list/],
    [`#x: ${'['.repeat(20_000)}\n${ONE}`, /not valid YAML/],
    [`${EMBEDDED}from\tto\n`, /line 4.*subject_id.*1 "from", 2 "to"/],
    [table('|object_id'), /object_id is there twice/],
  ])('refuses case %#', async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });

  it('is not endless', async () => {
    await expect(read(endless('', '#a: b\n'))).rejects.toThrow(/no header/);
  });
});

describe('prefixes', () => {
  it('match in any case, the exact one first', async () => {
    const { statements } = await read(`${EMBEDDED}#  a: http://low.org/\n${table('', 'a:1|SKOS:exactMatch|b:2')}`);
    expect(statements).toEqual(['http://low.org/1 skos:exactMatch http://b.org/x#2']);
  });

  it("are the file's before the registry's, which fill gaps with a notice", async () => {
    const prefixes = { A: 'http://wrong.org/', C: 'http://c.org/' };
    const { statements, notices } = await read(EMBEDDED + table('', 'A:1|owl:sameAs|C:3'), { prefixes });
    expect(statements).toEqual(['http://a.org/1 owl:sameAs http://c.org/3']);
    expect(notices).toEqual([expect.stringContaining('no namespace for C')]);
  });

  it('reject a row by name when unknown or no URI', async () => {
    const result = await read(`${EMBEDDED}#  X: X\n${table('', 'A:1|owl:sameAs|GEO:3', 'X:1|owl:sameAs|A:1')}`);
    expect(result.rejected).toMatchObject([
      { line: 6, reason: expect.stringContaining('"GEO" is not declared') },
      { line: 7, reason: expect.stringContaining('"X" is not a URI') },
    ]);
    expect(result.prefixes).not.toHaveProperty('X');
  });

  it('cannot change a built-in one', async () => {
    const result = await read(`${EMBEDDED}#  skos: http://other.org/\n${ONE}`);
    expect(result).toMatchObject({ statements: [LINK], notices: [expect.stringContaining('"skos"')] });
  });
});

describe('mappings', () => {
  it('never stores a negation as its positive', async () => {
    const rows = ['A:1|skos:exactMatch|A:2|Not', 'A:1|owl:sameAs|A:3|not', 'A:1|skos:broadMatch|A:4|Not'];
    const result = await read(EMBEDDED + table('|predicate_modifier', ...rows, 'A:1|owl:sameAs|A:5|Never'));
    expect(result).toMatchObject({
      statements: [
        'http://a.org/1 owl:differentFrom http://a.org/2',
        'http://a.org/1 owl:differentFrom http://a.org/3',
      ],
      notices: [expect.stringContaining('1 row (line 7)')],
      rejected: [{ line: 8 }],
    });
  });

  it.each(['closeMatch', 'broadMatch', 'narrowMatch'])('stores skos:%s as it is', async (name) => {
    const { statements } = await read(EMBEDDED + ONE.replace('exactMatch', name));
    expect(statements).toEqual([LINK.replace('exactMatch', name)]);
  });

  it('weighs by confidence, and disputes what reviewers did not agree with', async () => {
    const rows = ['0.4|', '|0.1', '|0', '0.9|-1', '2|', '|high'].map((cells) => `A:1|owl:sameAs|B:2|${cells}`);
    const { weights, rejected } = await read(EMBEDDED + table('|confidence|reviewer_agreement', ...rows));
    expect(weights).toEqual([
      { confidence: 0.4, disputed: false },
      undefined,
      { confidence: 1, disputed: true },
      { confidence: 0.9, disputed: true },
    ]);
    expect(rejected).toMatchObject([{ line: 9 }, { line: 10 }]);
  });

  it('stores labels', async () => {
    const text = EMBEDDED + table('|subject_label|object_label', 'A:1|skos:exactMatch|B:2|"a ""b""\nc"|#2');
    expect((await read(text)).statements).toEqual([
      LINK,
      String.raw`http://a.org/1 rdfs:label "a \"b\"\nc"`,
      'http://b.org/x#2 rdfs:label "#2"',
    ]);
  });

  it('links nothing to NoTermFound, with one notice', async () => {
    const rows = [
      'A:1|owl:sameAs|sssom:NoTermFound',
      'sssom:NoTermFound|owl:sameAs|A:2',
      'A:3|owl:sameAs|sssom:NoMapping',
    ];
    expect(await read(EMBEDDED + table('', ...rows))).toMatchObject({
      statements: [],
      rejected: [],
      notices: [expect.stringContaining('3 rows (the first on line 5)')],
    });
  });

  it.each([
    'subject_label\tpredicate_id\tobject_id\tsubject_type\nAda\tskos:exactMatch\tA:1\trdfs literal\n',
    '#subject_type: rdfs literal\nsubject_label\tpredicate_id\tobject_id\nAda\tskos:exactMatch\tA:1\n',
  ])('passes over a literal mapping, case %#', async (text) => {
    expect(await read(EMBEDDED + text)).toMatchObject({
      statements: [],
      rejected: [],
      notices: [expect.stringContaining('literal')],
    });
  });
});

it('reads joined files only if their prefixes agree, and one CURIE a cell', async () => {
  expect((await read((EMBEDDED + ONE).repeat(2))).statements).toEqual([LINK, LINK]);
  await expect(read(EMBEDDED + ONE + EMBEDDED.replace('a.org', 'c.org') + ONE)).rejects.toThrow('second curie_map');
  expect((await read(EMBEDDED + table('', 'A:1|skos:exactMatch|B:2,B:3'))).rejected).toHaveLength(1);
});
