import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rewriteTable } from '../../../src/formats/rewrite/rewrite-table.js';
import { chunksOf, endless, joined } from '../run-reader.js';
import { after, before, recording, rewritten } from './rewriting.js';

const rewrite = (text, columns, { usual = ',', size, ...options } = {}) =>
  rewritten((bytes, all) => rewriteTable(bytes, usual, all), text, { columns, ...options }, size);

it.each([
  ['the other columns', 'a,id\nx:old,@\n', ['ID']],
  ['a byte order mark and mixed line ends', '\uFEFFid,a\r\n@,1\n@,2\r@', ['id']],
  ['quoting', '"a","id","b"\n"é, ""q""\r\nz","@",5" disk\n', ['id']],
  ['padding and brackets', 'a, id\n "p,q" , <@> \n1, "@"\n', ['id']],
  ['a sep= line, titles and comments', 'sep=;\nid\n\na;id\n# x;x:old\n1;@\n;\n\n#2;@\n', ['id']],
  ['tabs', 'a, b\tid\nc, d\t@\n', ['id']],
  ['ragged rows', 'a,id,n\n1\n1,@,7\n1,@,7\n1,@,7,\n1,@,,,\n', ['id']],
  ['a table without a header', '@,x:old,@\n@,,\n', ['1', '3']],
  ['a single column', 'id\n@\nx:a;b\n', ['id', '1']],
  ['SSSOM metadata', '#curie_map:\n#  x: http://x.org/\nsubject_id\tobject_id\n@\tx:old\n', ['subject_id']],
])('keeps %s', async (_, template, columns) => {
  for (const size of [1, 65536]) {
    expect(await rewrite(before(template), columns, { size })).toMatchObject({ text: after(template), skipped: 0 });
  }
});

it('quotes a new value that needs it', async () => {
  expect((await rewrite('a,b\nx:comma,"x:é,1"\n', ['a', 'b'])).text).toBe('a,b\n"x:a,b","x:$&"\n');
  const { text } = await rewrite('a,b\n1,x:comma|5"|x:comma\n', ['b'], { separator: '|', keepOriginal: true });
  expect(text).toBe('a,b,original_b\n1,"x:a,b|5""|x:a,b",x:comma|5"|x:comma\n');
});

it('escapes an apostrophe in a list that is quoted with them', async () => {
  expect((await rewrite("a,b\n1,['x:irish']\n", ['b'], { separator: ',' })).text).toBe("a,b\n1,['x:O\\'Neill']\n");
});

it.each([
  ['1,x:old,_Texas\n2,@\n3,@\n', '2'],
  ['x:old,_Texas\n@\n@\n', '1'],
  ['a,id,note\n1,x:old,_Texas,\n2,@,\n3,@,ok\n', 'id'],
])('leaves a URI that a comma may have cut, in %j', async (template, column) => {
  expect(await rewrite(before(template), [column])).toMatchObject({ text: after(template), skipped: 1 });
});

it('takes no title with a comma for the header', async () => {
  const { text } = await rewrite('Report, 2027\n\na,id\n1,x:old\n', ['2'], { keepOriginal: true });
  expect(text).toBe('Report, 2027\n\na,id,original_id\n1,x:new,x:old\n');
});

it('asks only about cells that hold something', async () => {
  expect((await rewrite('id,a\n <x:1>\u00a0,x:2\n ,3\n', ['1'])).asked).toEqual(['x:1']);
});

describe('a list in a cell', () => {
  it.each([
    ['|', 'id\txref\nx:old\t@|x:other| @ ||<@>\n', 'xref'],
    ['|', 'xref\n@|@\n@|@\n', 'xref'],
    ['|', '@|@\n@|@\n', '1'],
    [';', 'a\t@;@\nb\t@;@\n', '2'],
    [', ', 'a,xref\n1,"@, @"\n', 'xref'],
    [',', `a,xref\n1,"['@', '@', '@']"\n2,['@']\n3,[]\n`, 'xref'],
    [',', 'a,xref\n1,"{@,@}"\n2,"[""@"",""@""]"\n', 'xref'],
  ])('is split at %j in %j', async (separator, template, column) => {
    expect((await rewrite(before(template), [column], { separator })).text).toBe(after(template));
  });

  it.each(['x:old|x:old', 'x:old|Ada', 'x:old; x:old', 'x:old x:old', '"x:old,x:old"', "\"['x:old', 'x:b']\""])(
    'is reported without a separator: %s',
    async (list) => {
      for (const text of [`a,id\n1,${list}\n2,${list}\n`, `id\n${list}\n${list}\n`]) {
        const notices = [expect.stringMatching(/2 cells .*line 2.*--separator/)];
        expect(await rewrite(text, ['id'])).toMatchObject({ text, skipped: 2, notices });
      }
    },
  );

  it('is not seen in a URI with a comma, or in angle brackets', async () => {
    const { asked } = await rewrite('a\tid\n1\thttp://x.org/Paris,_Texas\n2\t<x:a,x:b>\n', ['id']);
    expect(asked).toEqual(['http://x.org/Paris,_Texas', 'x:a,x:b']);
  });
});

describe('a quote in TSV', () => {
  it.each([
    ['is never closed', 'id\tname\n@\t"5 inch\n@\tb\n'],
    ['meets another some rows on', 'id\tname\n@\t"5 inch\n@\tb\n@\tdisk"\n@\td\n'],
    ['meets another in an earlier column', 'a\tid\tb\n1\t@\t"5\ndisk"\t@\t2\n'],
    ['meets another in its row', 'a\tb\tid\n"5\tdisk"\t@\n'],
    ['opens each row', 'name\tid\n"a\t@\n"b\t@\n"c" d\t@\n'],
    ['does quote a tab or a line break', 'name\tid\n"a\tb"\t@\n"x:old\nx:old"\t"@"\n'],
  ])('hides no row when it %s', async (_, template) => {
    for (const size of [1, 65536]) {
      const result = await rewrite(before(template), ['id'], { usual: '\t', size });
      expect(result).toMatchObject({ text: after(template), skipped: 0 });
    }
  });

  it('is reported where it may hide rows', async () => {
    const { skipped, notices } = await rewrite('id\ta\tb\nx:1\t"5\nx:old\tdisk"\t3\n', ['id'], { usual: '\t' });
    expect([skipped, notices]).toEqual([1, [expect.stringMatching(/line 2.*several rows/)]]);
  });
});

it('reports each row that it does not rewrite', async () => {
  const text = 'a,id\n"1\n1",x:old,_Texas\n# note,x:old\n3\n';
  const result = await rewrite(text, ['id']);
  expect(result).toMatchObject({ text, skipped: 1 });
  expect(result.notices.join('\n')).toMatch(/line 2.*more cells.*\n.*line 4.*comment.*\n.*line 5.*ends before/);
});

it.each([
  ['id,a\r\n"x:old",1\r\nx:b\r\n\r\n,3', 'id', 'id,a,original_id\r\n"x:new",1,"x:old"\r\nx:b,,x:b\r\n\r\n,3,'],
  ['Title\nid,original_id\nx:old,1\n', '1', 'Title\nid,original_id,original_id_2\nx:new,1,x:old\n'],
  ['1,x:old\n', '2', '1,x:new,x:old\n'],
])('adds the old values to %j', async (text, column, expected) => {
  expect((await rewrite(text, [column], { keepOriginal: true })).text).toBe(expected);
});

it.each([
  ['Title\nname,uri\nAda,x:1\n', 'id', 't: there is no column "id". The columns are 1 "name", 2 "uri".'],
  ['name,uri\nAda,x:1\n', '3', 'there is no column "3"'],
  ['id,id\nx:1,x:2\n', 'id', 'several columns are named "id"'],
  ['id,a\nx:1,"open\nx:2,b\n', 'id', 'line 2: a quote is opened and not closed'],
  [Buffer.from('id,a\nx:1,é\n', 'latin1'), 'id', /\b2\b.*not valid UTF-8/],
])('refuses %j with column %s', async (text, column, message) => {
  await expect(rewrite(text, [column])).rejects.toThrow(message);
});

it('changes only the column of any CSV, past the part that tells its layout', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.string({ unit: fc.constantFrom(...'a", \t\r\né') })),
      fc.integer({ min: 1, max: 9 }),
      async (cells, size) => {
        const start = `a,id,b\n${'1,,2\n'.repeat(200)}1,,${'2'.repeat(2 ** 20)}\n`;
        const rows = (id) =>
          stringify(
            cells.map((cell) => [cell, id, cell]),
            { quoted_match: /[\r\n]/ },
          );
        async function* chunks() {
          yield Buffer.from(start);
          yield* chunksOf(rows('x:old'), size);
        }
        const text = await joined(rewriteTable(chunks(), ',', recording({ columns: ['id'] }).options));
        expect(text.slice(start.length)).toBe(rows('x:new'));
      },
    ),
    { seed: 1, numRuns: 30 },
  ));

it('gives output before the input ends', async () => {
  let output = '';
  for await (const text of rewriteTable(endless('id,a\n', 'x:old,é\n'), ',', recording({ columns: ['id'] }).options)) {
    output += text;
    if (output.length > 500_000) break;
  }
  expect(output.replaceAll('x:new,é\n', '')).toBe('id,a\n');
});

it.each(['"@,x:old,_Texas, @"', `"['x:old,b', '@']"`, '"<x:old,b>,@"'])(
  'splits %s only between values',
  async (cell) => {
    const template = `id,n\n${cell},1\n`;
    expect((await rewrite(before(template), ['id'], { separator: ',' })).text).toBe(after(template));
  },
);
