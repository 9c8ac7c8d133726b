import { describe, expect, it } from 'vitest';
import { XSD } from '../../../src/common/vocabulary.js';
import { link, links, readInputs, readText } from '../read-inputs.js';
import { chunksOf, endless } from '../run-reader.js';

const readBytes = (bytes, size) => readInputs({ stream: chunksOf(bytes, size), name: 'data.nq' });

describe('a bad line', () => {
  it.each([
    ['<http://ex.org/5%> <e:p> <e:o> .', /hexadecimal/],
    ['<e:s> <e:p> <http://ex.org/%zz> .', /hexadecimal/],
    ['<e:s> <e:p> <http://ex.org/a#b#c> .', /"#"/],
    ['<e:s> <e:p> <http://ex.org/a b> .', /a space/],
    ['<e:s> <e:p> </x> .', /no scheme/],
    ['<e:s> <e:p> <_:x> .', /scheme/],
    ['<e:s> <e:p> "1"^^<http://ex.org/%> .', /hexadecimal/],
    ['<e:s> <e:p> "1"^^<e:a"b> .', /quotation mark/],
    ['<e:s> <e:p> "1"^^<> .', /scheme/],
    ['<e:s> <e:p> <<( <e:a> <e:b> <e:c> )>> .', /triple term/],
    ['<e:s> <e:p> "a"@en--ltr .', /direction/],
    ['<e:s> <e:p> <e:o> <e:g> .', /Expected punctuation/],
    ['<e:s> <e:p> <e:o> . <e:s> <e:p> <e:o> .', /one statement/],
    ['<e:s> <e:p> <e:o>', /Expected/],
    ['<e:s> <e:p> "open .', /Unexpected/],
  ])('%s is rejected with its number, and the lines after it load', async (line, reason) => {
    const { quads, rejected } = await readText('ntriples', `${link(1)}${line}\n${link(3)}<e:s> <e:p> <e:o> .\n`);
    expect(rejected).toMatchObject([{ file: 'data', line: 2, reason: expect.stringMatching(reason) }]);
    expect(quads.map(([subject]) => subject)).toEqual(['http://ex.org/1', 'http://ex.org/3', 'e:s']);
  });

  it('is rejected for invalid UTF-8, which is never replaced', async () => {
    const { quads, rejected } = await readBytes(Buffer.from(`<e:s> <e:p> "Zürich" .\n${link(2)}`, 'latin1'));
    expect(rejected).toMatchObject([{ line: 1, reason: 'The line is not valid UTF-8.' }]);
    expect(quads).toHaveLength(1);
  });

  it('is quoted without its password, and cut', async () => {
    const { rejected } = await readText('nt', `<http://u:secret@ex.org/> <e:p> "${'x'.repeat(999)}" .\n`);
    expect(JSON.stringify(rejected)).not.toContain('secret');
    expect(rejected[0].text).toMatch(/^<http:\/\/u:\*\*\*@ex\.org\/> .{200,300}…$/);
  });

  it('is not saved by a base', async () => {
    expect((await readText('nt', '<s> <e:p> <e:o> .', { base: 'http://ex.org/' })).rejected).toHaveLength(1);
  });
});

describe('the last line', () => {
  it.each(['<http://ex.', '<e:s> <e:p> <e:o>', '<e:s> <e:p> "It ends.', '_:b'])(
    '%s is a truncated file',
    async (cut) => {
      await expect(readText('nt', link(1) + cut)).rejects.toMatchObject({
        code: 'invalid-input',
        message: expect.stringMatching(/^data, line 2: the file is truncated/),
      });
    },
  );

  it('needs no line end, and is only rejected if it is whole but bad', async () => {
    expect((await readText('nt', link(1).trim())).quads).toHaveLength(1);
    expect((await readText('nt', `${link(1)}<e:s> <e:p> .`)).rejected).toMatchObject([{ line: 2 }]);
  });
});

it.each(['\n', '\r\n', '\r'])('counts lines that end in %j, wherever chunks end', async (end) => {
  const lines = ['\uFEFF' + link(1).trim(), '', '# note', 'bad', '<e:s> <e:p> "é" <e:g> . # note', link(6).trim(), ''];
  for (const size of [1, 2, 7, 600, 1000]) {
    const { statements, rejected } = await readBytes(`#${' '.repeat(598)}${end}${lines.join(end)}`, size);
    expect(rejected).toMatchObject([{ line: 5, text: 'bad' }]);
    expect(statements).toEqual([
      'http://ex.org/1 http://ex.org/p http://ex.org/o',
      'e:s e:p "é" e:g',
      'http://ex.org/6 http://ex.org/p http://ex.org/o',
    ]);
  }
});

it('keeps the order of plain and other lines, over many batches', async () => {
  const text = links(5000).replaceAll('7> ', '\\u0037> ');
  const { quads } = await readBytes(text, 10_000);
  expect(quads.map(([subject]) => subject)).toEqual(Array.from({ length: 5000 }, (_, n) => `http://ex.org/${n}`));
});

it('tells a predicate from one that differs from the line before in one place', async () => {
  const usual = 'http://ex.org/predicate';
  const others = [...usual].map((_, at) => `${usual.slice(0, at)}x${usual.slice(at + 1)}`).slice('http:'.length + 2);
  const predicates = [...others, 'sftp://ex.org/predicate', `${usual}s`, usual.slice(0, -1)].flatMap((other) => [
    usual,
    usual,
    other,
  ]);
  const { quads } = await readText('nt', predicates.map((predicate) => `_:s <${predicate}> _:o .\n`).join(''));
  expect(quads.map((quad) => quad[1])).toEqual(predicates);
});

it('gives equal terms equal text', async () => {
  const objects = ['"A\\t"', '"\\u0041\t"', `"A\\t"^^<${XSD.string}>`, '"a"@EN', '"a"@en', '_:b.1'];
  const { quads } = await readText('nt', objects.map((object) => `_:s <http://a/p> ${object} .\n`).join(''));
  expect(quads.map((quad) => quad[2])).toEqual(['"A\\t"', '"A\\t"', '"A\\t"', '"a"@en', '"a"@en', '_:b.1']);
});

it('keeps to the strict grammar when the media type has a charset', async () => {
  const { rejected } = await readText('application/n-triples; charset=utf-8', '<e:s> a <e:T> .\n');
  expect(rejected).toHaveLength(1);
});

it('refuses UTF-16 as a whole', async () => {
  await expect(readBytes(Buffer.from(`\uFEFF${links(2)}`, 'utf16le'))).rejects.toThrow('Save the file as UTF-8');
});

it('stops at an endless line', async () => {
  await expect(readInputs({ stream: endless(`${link(1)}<e:`, 'x'), name: 'data.nt' })).rejects.toMatchObject({
    code: 'limit-exceeded',
    details: { file: 'data.nt', line: 2 },
  });
});
