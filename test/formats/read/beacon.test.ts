import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { OWL, RDFS, SKOS } from '../../../src/common/vocabulary.js';
import { openRegistry } from '../../../src/index.js';
import { folderOf, readInputs } from '../read-inputs.js';
import { chunksOf } from '../run-reader.js';

const HEADER = '#FORMAT: BEACON\n#PREFIX: http://a.org/\n#TARGET: http://b.org/{ID}.html\n';
const read = (text, options = {}, name = 'beacon.txt') => readInputs({ text, name }, options);
const pairs = ({ quads }) => quads.map(([subject, , object]) => `${subject} ${object}`);

it.each([
  [
    `${HEADER}\n1\n2|7\n3||x\n 4 | a note | y | more`,
    ['1 http://b.org/1.html', '2 http://b.org/2.html', '3 http://b.org/x.html', '4 http://b.org/y.html'],
  ],
  [
    `${HEADER}1||"Heroes"\n"2"||"b"\n3||Nil`,
    ['1 http://b.org/%22Heroes%22.html', '2 http://b.org/b.html', '3 http://b.org/Nil.html'],
  ],
  [`${HEADER}1|http://c.org/1`, ['1 http://b.org/1.html']],
  ['#PREFIX http://a.org/\n1|http://c.org/1\n2||http://c.org/2', ['1 http://c.org/1', '2 http://c.org/2']],
  [
    '#PREFIX: http://a.org/\n#TARGET: http://b.org/{+ID}\na/b  ü%20!',
    ['a%2Fb%20%C3%BC%2520%21 http://b.org/a/b%20%C3%BC%20!'],
  ],
  [`${HEADER}1\n#FORMAT: BEACON\nhttp://a.org/2|http://c.org/2`, ['1 http://b.org/1.html', '2 http://c.org/2']],
])('constructs the links of %j', async (text, expected) => {
  const result = await read(text);
  expect([pairs(result), result.rejected]).toEqual([expected.map((pair) => `http://a.org/${pair}`), []]);
});

it.each([
  ['', RDFS.seeAlso],
  [`#RELATION: ${OWL.sameAs}`, OWL.sameAs],
  [`#Relation:<${OWL.sameAs}>`, OWL.sameAs],
  ['#RELATION: describedby', 'http://www.iana.org/assignments/relation/describedby'],
  ['#RELATION: http://www.w3.org/2004/02/skos/core#{ID}Match', SKOS.closeMatch],
])('takes its predicate from %j', async (line, predicate) => {
  expect((await read(`${HEADER}${line}\n\n1|close\n`)).quads.map((quad) => quad[1])).toEqual([predicate]);
});

it('keeps annotations where the header says what they are, and counts them otherwise', async () => {
  const { statements } = await read(`${HEADER}#ANNOTATION: ${RDFS.label}\n#MESSAGE: Other\n1|Ada\n2`);
  expect(statements.filter((statement) => statement.includes(RDFS.label))).toEqual([
    `http://b.org/1.html ${RDFS.label} "Ada"`,
    `http://b.org/2.html ${RDFS.label} "Other"`,
  ]);
  expect((await read(`${HEADER}1|Ada\n2|Bob`)).notices.at(-1)).toMatch(/passed over 2 .*#ANNOTATION/);
});

it('takes the sources of PND-BEACON for numbers of the GND', async () => {
  const result = await read('#FORMAT: PND-BEACON\n#TARGET: http://b.org/{ID}\n118540238\nhttp://c.org/1||2');
  expect(pairs(result)).toEqual([
    'https://d-nb.info/gnd/118540238 http://b.org/118540238',
    'http://c.org/1 http://b.org/2',
  ]);
});

it('says that it ignores a fourth part', async () => {
  expect((await read(`${HEADER}1||2|3`)).notices.join()).toContain('what follows a third "|"');
});

it('rejects a line that gives no link, and reads the rest', async () => {
  const { quads, rejected } = await read(
    '#FORMAT: BEACON\n118|http://b.org/1\n|x\n_:a|http://b.org/1\ne:a|http://b.org/1',
  );
  expect([quads.length, rejected.map(({ line }) => line)]).toEqual([1, [2, 3, 4]]);
});

it.each(['NULL||1', '1||n/a', '1.19E+08||1', '1\t2', '1;;2'])(
  'rejects %j, which holds no identifiers',
  async (line) => {
    const { quads, rejected } = await read(HEADER + line);
    expect([quads, rejected.length]).toEqual([[], 1]);
  },
);

it.each([
  [`${HEADER}1\n#RELATION: ${OWL.sameAs}\n2`, /line 5: #RELATION follows a link/],
  [`${HEADER}#PREFIX: http://c.org/\n1`, /line 4: #PREFIX is given twice/],
  ['#FORMAT: BEACON\n#TARGET: http://b.org/{id}\ne:1', /#TARGET must be a URI/],
  [`${HEADER}#RELATION: same as\n1`, /#RELATION must be a URI/],
  ['#FORMAT: BEACON,\nhttp://a.org/1,http://b.org/1', /spreadsheet/],
])('refuses %j', (text, message) => expect(read(text, {}, 'links.csv')).rejects.toThrow(message));

it('is known by its header under any name, in a folder and on a stream', async () => {
  const text = `\uFEFF${HEADER}\n1\n`.replaceAll('\n', '\r\n');
  const files = { 'a.csv': text, 'b.nt': text, 'c.php': text, d: text, 'e.txt.gz': gzipSync(text), 'notes.txt': 'x' };
  const folder = folderOf(files);
  const inputs = [folder, join(folder, 'c.php'), { stream: chunksOf(text, 1) }];
  const { documents, quads } = await readInputs(inputs);
  expect([documents.map(({ format }) => format), quads.length]).toEqual([Array(7).fill('beacon'), 7]);
  expect((await read(text, { format: 'text/csv' })).documents[0].format).toBe('beacon');
});

it.each([
  ['a.ttl', '#PREFIX ex: <http://a.org/>\n#NAME: x\n<e:s> <e:p> "a|b" .', 'turtle'],
  ['a.csv', '#TARGET: Wikidata\nhttp://a.org/1,http://b.org/1\n', 'csv'],
])('leaves %s with comments to its own reader', async (name, text, format) => {
  expect((await read(text, {}, name)).documents[0].format).toBe(format);
});

it('merges only when the header or the user says that the ends are the same', async () => {
  const registry = await openRegistry(':memory:');
  const sizeAfter = async (id, header, options) => {
    await registry.import({ name: `${id}.csv`, text: `${header}\nhttp://a.org/${id}|http://b.org/${id}\n` }, options);
    return (await registry.resolve(`http://a.org/${id}`)).size;
  };
  expect(await sizeAfter(1, '#FORMAT: BEACON')).toBe(1);
  expect(await sizeAfter(2, '#NAME: Letters')).toBe(1);
  expect(await sizeAfter(3, '#RELATION: owl:sameAs')).toBe(2);
  expect(await sizeAfter(4, '#FORMAT: BEACON', { predicate: 'owl:sameAs' })).toBe(2);
  await expect(sizeAfter(5, `#RELATION: ${RDFS.seeAlso}`, { predicate: 'owl:sameAs' })).rejects.toThrow('#RELATION');
  await registry.close();
});
