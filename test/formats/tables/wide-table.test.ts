import { expect, it } from 'vitest';
import { readPairs } from '../../../src/formats/tables/pairs-reader.js';
import { runReader } from '../run-reader.js';

const prefixes = { wd: 'http://w.org/', gnd: 'http://g.org/', viaf: 'http://v.org/' };
const OPTIONS = {
  subjectColumn: 'ours',
  objectColumn: ['wikidata', 'gnd', 'viaf'],
  namespaces: { ours: 'http://o.org/', wikidata: 'wd', gnd: 'gnd:', viaf: 'viaf' },
};
const HEADER = 'ours,name,wikidata,gnd,viaf\n';

async function read(text, options = OPTIONS) {
  const result = await runReader(readPairs, text, { name: 't.csv', options, prefixes });
  const short = (uri) => uri.replace(/^http:\/\/(\w)\.org\//, '$1');
  return { ...result, pairs: result.quads.map(([subject, , object]) => `${short(subject)} ${short(object)}`) };
}

it('links the subject to each filled cell, whether bare, a CURIE or a URI', async () => {
  const rows = '0,Ada,Q1,11-X,5\n1,Bob,,gnd:12,\n\n2,Cy,http://w.org/Q3,,\n3,Di,,,\n';
  for (const text of [HEADER + rows, `People\n${HEADER}${rows}${HEADER}`.replaceAll(',', ';')]) {
    const { pairs, rejected } = await read(text);
    expect([pairs, rejected]).toEqual([['o0 wQ1', 'o0 g11-X', 'o0 v5', 'o1 g12', 'o2 wQ3'], []]);
  }
});

it('takes columns by position, with or without a header', async () => {
  const options = { subjectColumn: '1', objectColumn: ['2', '3'], namespaces: { 2: 'wd', 3: 'viaf' } };
  for (const header of ['', 'ours,wikidata,viaf\n']) {
    const { pairs } = await read(`${header}http://o.org/1,,5\nhttp://o.org/2,Q2,6\n`, options);
    expect(pairs).toEqual(['o1 v5', 'o2 wQ2', 'o2 v6']);
  }
});

it("does not repeat a namespace's code", async () => {
  const text = 'uri,id\nhttp://o.org/1,GO_1\nhttp://o.org/2,2\n';
  expect((await read(text, { namespaces: { id: 'http://g.org/GO_' } })).pairs).toEqual(['o1 gGO_1', 'o2 gGO_2']);
});

it('escapes what would end the path of a bare name, and leaves a fragment', async () => {
  const text = 'uri,id\nhttp://o.org/1,C#\nhttp://o.org/2,(Why?)\nhttp://o.org/3,7#this\n';
  expect((await read(text, { namespaces: { id: 'http://g.org/' } })).pairs).toEqual([
    'o1 gC%23',
    'o2 g(Why%3F)',
    'o3 g7#this',
  ]);
});

it('reads an ISNI as it is printed', async () => {
  const options = { namespaces: { isni: 'http://i.org/' } };
  expect((await read('uri,isni\nhttp://o.org/1,0000 0001 2146 438X\n', options)).pairs).toEqual([
    'o1 i000000012146438X',
  ]);
});

it('finds the other column where only a namespace is given', async () => {
  expect((await read('uri,qid\nhttp://o.org/1,Q1\n', { namespaces: { qid: 'wd' } })).pairs).toEqual(['o1 wQ1']);
});

it.each(['-', 'NULL', 'n/a', '#N/A', '#NV', '(null)', '-999', 'NaN', 'None', '?', '0', '\\N'])(
  'takes %s for no value',
  async (none) => {
    const { pairs, rejected, notices } = await read(`${HEADER}1,Ada,Q1,${none},5\n2,Bob,Q2,${none},6\n`);
    expect([pairs, rejected]).toEqual([['o1 wQ1', 'o1 v5', 'o2 wQ2', 'o2 v6'], []]);
    expect(notices).toContainEqual(expect.stringMatching(/passed over 2 cells .*no value/));
  },
);

it.each([
  ['1.13231E+08', /column 5 "viaf" was saved as a number/],
  ['113230702.0', /saved as a number/],
  ['113.230.702', /saved as a number/],
  ['5; 6', /several identifiers/],
  ['viaf:', /nothing after it/],
])('rejects the cell %s, and keeps the rest of its row', async (cell, reason) => {
  const { pairs, rejected } = await read(`${HEADER}1,Ada,Q1,11,${cell}\n2,Bob,Q2,12,6\n`);
  expect(pairs).toEqual(['o1 wQ1', 'o1 g11', 'o2 wQ2', 'o2 g12', 'o2 v6']);
  expect(rejected).toEqual([expect.objectContaining({ line: 2, reason: expect.stringMatching(reason) })]);
});

it('rejects a row whose cells have shifted', async () => {
  const { pairs, rejected } = await read(`${HEADER}1,Lovelace, Ada,Q1,11,5\n2,Bob,Q2,,\n`);
  expect([pairs, rejected.length]).toEqual([['o2 wQ2'], 1]);
});

it('links the objects of a row without a subject, if the table lists equivalents', async () => {
  const text = `${HEADER}1,Ada,Q1,,\n,Bob,Q2,12,\n`;
  expect((await read(text)).pairs).toEqual(['o1 wQ1', 'wQ2 g12']);
  expect((await read(text, { ...OPTIONS, predicate: 'closeMatch' })).pairs).toEqual(['o1 wQ1']);
});

it("gives each link its row's confidence", async () => {
  const { weights } = await read('ours,wikidata,gnd,viaf,confidence\n1,Q1,11,,0.2\n');
  expect(weights.map(({ confidence }) => confidence)).toEqual([0.2, 0.2]);
});

it.each([
  [{ objectColumn: ['wikidata', 'isni'] }, /no column "isni". The columns are 1 "ours"/],
  [{ objectColumn: ['wikidata', 'gnd'] }, /column 5 "viaf" has a --namespace/],
  [{ namespaces: { gnd: 'nope' } }, /--namespace: The prefix "nope" is not known/],
])('refuses %j', (options, message) =>
  expect(read(`${HEADER}1,Ada,Q1,11,5\n`, { ...OPTIONS, ...options })).rejects.toThrow(message),
);

it('refuses a column that is headed by another relation', () =>
  expect(read('a,b,broader\nwd:1,wd:2,wd:3\n', { objectColumn: ['b', 'broader'] })).rejects.toThrow('--predicate'));

it('takes headings that look like CURIEs for the header', async () => {
  const namespaces = { 'our:id': 'http://o.org/', 'wk:id': 'wd' };
  expect((await read('our:id,wk:id\n1,Q16\n', { namespaces })).pairs).toEqual(['o1 wQ16']);
});
