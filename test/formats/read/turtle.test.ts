import { describe, expect, it } from 'vitest';
import { RDF } from '../../../src/common/vocabulary.js';
import { readInputs, readText } from '../read-inputs.js';
import { chunksOf, endless } from '../run-reader.js';

const readStream = (stream) => readInputs({ stream, name: 'data.ttl' });

it.each(['<http://ex.org/%zz>', '<http://ex.org/a#b#c>', '<http://ex.org/a b>', '<e:{x}>', '<e:\\u0020>', '<e:\\n>'])(
  'rejects the statement with %s, and goes on',
  async (iri) => {
    const { statements, rejected } = await readText('turtle', `<e:s>\n  <e:p> <e:a>,\n  ${iri}\n  ;\n  <e:q> <e:b> .`);
    expect(rejected).toMatchObject([{ file: 'data', line: 3 }]);
    expect(statements).toEqual(['e:s e:p e:a', 'e:s e:q e:b']);
  },
);

it.each(['</x>', '<x>', '<#x>', '<>', '<//ex.org/x>'])('rejects %s when there is no base', async (iri) => {
  const { quads, rejected } = await readText('turtle', `${iri} <e:p> <e:o> .`);
  expect([quads, rejected]).toMatchObject([[], [{ line: 1, reason: expect.stringContaining('scheme') }]]);
});

it('resolves against the given base, until the document sets its own', async () => {
  const text = '<a> <e:p> </b> . @base <c/> . <d> <e:p> <http://ex.org/x/../y> .';
  expect((await readText('turtle', text, { base: 'http://ex.org/dir/' })).statements).toEqual([
    'http://ex.org/dir/a e:p http://ex.org/b',
    'http://ex.org/dir/c/d e:p http://ex.org/x/../y',
  ]);
});

it('labels blank nodes alike on every read, and keeps written labels apart from made ones', async () => {
  const read = async () => (await readText('trig', '_:g { [] <e:p> _:a0 . _:a0 <e:p> [] }')).statements;
  const expected = ['_:a0 e:p _:ba0 _:bg', '_:ba0 e:p _:a1 _:bg'];
  expect([await read(), await read()]).toEqual([expected, expected]);
});

describe.each(['turtle', 'trig', 'ntriples', 'nquads'])('%s', (format) => {
  // The port keeps a line from the quick scanner.
  const read = (object) => readText(format, `<e:s> <e:p> ${object} .\n<http://ex.org:81/> <e:p> ${object} .\n`);

  it.each([
    ['"a"@zh-Classical', '"a"@zh-classical'],
    [`"a"^^<${RDF.langString}>`, `"a"^^<${RDF.langString}>`],
    ['"\\uD83D\\uDE00 \\\\uD83D"', '"😀 \\\\uD83D"'],
    ['<e:\\uD840\\uDC00>', 'e:𠀀'],
  ])('reads %s', async (written, object) => {
    expect((await read(written)).quads.map((quad) => quad[2])).toEqual([object, object]);
  });

  it.each(['"a"@en_US', '"\\uD83D"', '<e:\\uDE00>'])('rejects just the statements with %s', async (written) => {
    expect(await read(written)).toMatchObject({ quads: [], rejected: [{ line: 1 }, { line: 2 }] });
  });
});

it('is known by its start in a file named as XML', async () => {
  const text = '# An ontology\n\n@prefix e: <e:> . e:s e:p e:o .';
  expect((await readInputs({ text, name: 'data.owl' })).statements).toEqual(['e:s e:p e:o']);
});

it('rejects what only RDF 1.2 has', async () => {
  const text = '<e:s> <e:p> <<( <e:a> <e:b> <e:c> )>>, "a"@ar--rtl, <e:o> .';
  const { statements, rejected } = await readText('turtle', text);
  expect(rejected.map(({ reason }) => reason)).toEqual(Array(2).fill(expect.stringContaining('RDF 1.2')));
  expect(statements).toEqual(['e:s e:p e:o']);
});

it.each([
  ['<e:s> <e:p> <e:o> .\n<e:s> x:p <e:o> .\n', /^data, line 2: this is not valid Turtle. Undefined prefix "x:"/],
  ['<e:s> <e:p> <e:o> ;\n', /^data, line 2: the file is truncated/],
  ['<e:s> <e:p> """open\n\n', /^data, line 1: the file is truncated/],
  ['<e:g> { <e:s> <e:p> <e:o> }\n', /not valid Turtle/],
])('gives up %j', async (text, message) => {
  await expect(readText('text/turtle; charset=UTF-8', text)).rejects.toMatchObject({
    code: 'invalid-input',
    message: expect.stringMatching(message),
  });
});

it('reads a byte order mark, any line end and characters split between chunks', async () => {
  const text = `\uFEFF#${' '.repeat(600)}\r<e:s>\r\n<e:p> "é😀" .`;
  expect((await readStream(chunksOf(text, 1))).statements).toEqual(['e:s e:p "é😀"']);
});

it.each([1, 1000])('reads joined files with their marks, and keeps a mark in a text (chunks of %i)', async (size) => {
  const text = `\uFEFF<e:s> <e:p> 1 .\r\n\uFEFF@prefix e: <e:> .\ne:s e:p """\n\uFEFF""" .`;
  expect((await readStream(chunksOf(text, size))).statements).toEqual([expect.anything(), 'e:s e:p "\\n\uFEFF"']);
});

it.each([1, 2, 3, 7, 1000])('refuses invalid UTF-8 with its line (chunks of %i)', async (size) => {
  const good = Buffer.from('<e:s> <e:p> "é😀" .\n'.repeat(3));
  for (const bad of ['<e:s> <e:p> "é" .\n', '# é\n', '\x80\n']) {
    const bytes = Buffer.concat([good, Buffer.from(bad, 'latin1'), good]);
    await expect(readStream(chunksOf(bytes, size))).rejects.toThrow(/\b4\b.*not valid UTF-8/);
  }
  await expect(readStream(chunksOf(Buffer.concat([good, Buffer.of(0xc3)]), size))).rejects.toThrow(/\b4\b.*not valid/);
});

it.each([
  ['nesting', '<e:s> <e:p> ', '[ <e:p> '],
  ['lists', '<e:s> <e:p> ', '('],
  ['literal', '<e:s> <e:p> """', 'x\n'],
  ['IRI', '<e:', 'x'],
  ['comment', '#', 'x'],
])('stops at endless %s', async (_, start, unit) => {
  await expect(readStream(endless(start, unit))).rejects.toMatchObject({ code: 'limit-exceeded' });
});
