import { expect, it } from 'vitest';
import { rewriteTable } from '../../../src/formats/tables/rewrite-table.js';
import { chunksOf, endless, joined } from '../run-reader.js';

const REPLACEMENTS = { 'x:old': 'x:new', 'x:é,1': 'x:$&', 'x:comma': 'x:a,b' };
const replace = async (cells) => cells.map((cell) => REPLACEMENTS[cell] ?? cell);
const open = (bytes, columns, using = replace) => rewriteTable(bytes, { name: 't.csv', format: 'csv', columns }, using);
const rewrite = (text, columns, chunkSize) => joined(open(chunksOf(text, chunkSize), columns));

// `@` marks the cells that change.
it.each([
  ['the other columns', 'a,id\nx:old,@\n', ['ID']],
  ['a byte order mark and mixed line ends', '\uFEFFid,a\r\n@,1\n@,2\r@', ['id']],
  ['quoting', '"a","id","b"\n"é, ""q""\r\nz","@",5" disk\n', ['id']],
  ['padding and brackets', 'a, id\n "p,q" , <@> \n1, "@"\n', ['id']],
  ['a sep= line, titles and comments', 'sep=;\nid\n\na;id\n# x;x:old\n1;@\n;\n\n#2;@\n', ['id']],
  ['tabs', 'a, b\tid\nc, d\t@\n', ['id']],
  ['ragged rows', 'a,id\n1\n1,@,3\n', ['id']],
  ['a table without a header', '@,x:old,@\n@,,\n', ['1', '3']],
  ['a single column', 'id\n@\nx:a;b\n', ['id', '1']],
  ['SSSOM metadata', '#curie_map:\n#  x: http://x.org/\nsubject_id\tobject_id\n@\tx:old\n', ['subject_id']],
])('keeps %s', async (_, template, columns) => {
  for (const chunkSize of [1, 65536]) {
    expect(await rewrite(template.replaceAll('@', 'x:old'), columns, chunkSize)).toBe(
      template.replaceAll('@', 'x:new'),
    );
  }
});

it('quotes a new value that needs it', async () => {
  expect(await rewrite('a,b\nx:comma,"x:é,1"\n', ['a', 'b'])).toBe('a,b\n"x:a,b","x:$&"\n');
});

it('asks only about cells that hold something', async () => {
  const asked = [];
  await joined(open(chunksOf('id,a\n <x:1> ,x:2\n ,3\n'), ['1'], async (cells) => (asked.push(...cells), cells)));
  expect(asked).toEqual(['x:1']);
});

it.each([
  ['Title\nname,uri\nAda,x:1\n', 'id', 't.csv: there is no column "id". The columns are 1 "name", 2 "uri".'],
  ['name,uri\nAda,x:1\n', '3', 'there is no column "3"'],
  ['id,id\nx:1,x:2\n', 'id', 'several columns are named "id"'],
])('refuses %j with column %s', async (text, column, message) => {
  await expect(rewrite(text, [column])).rejects.toThrow(message);
});

it('gives output before the input ends', async () => {
  let output = '';
  for await (const text of open(endless('id,a\n', 'x:old,é\n'), ['id'])) {
    output += text;
    if (output.length > 500_000) break;
  }
  expect(output.replaceAll('x:new,é\n', '')).toBe('id,a\n');
});
