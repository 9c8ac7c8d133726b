import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, it } from 'vitest';
import { openRegistry } from '../../src/index.js';
import { CHECKSUM_BYTES, withChecksums } from '../../src/store/checksum.js';
import { load, membersOf } from '../support/data.js';
import { scratchFolder } from '../support/scratch.js';

it.each([
  ["UPDATE clusters SET data = CAST(replace(data, 'ex.org/b', 'ex.org/z') AS BLOB)", 'clusters'],
  ['DELETE FROM clusters', 'clusters'],
  ['UPDATE names SET cluster = 1', 'names'],
  ['DELETE FROM nodes', 'nodes'],
  ['DELETE FROM objects', 'objects'],
  ['DELETE FROM words', 'words'],
  ['DELETE FROM guards', 'clusters'],
  ['DELETE FROM spellings', 'spellings'],
  ["UPDATE counts SET data = '7'", 'counts'],
])('finds and mends the damage of: %s', async (damage, part) => {
  const path = join(scratchFolder(), 'damaged.db');
  const registry = await openRegistry(path);
  await load(registry, ':a owl:sameAs :b ; rdfs:label "A" ; owl:differentFrom :c .');
  expect(await registry.check()).toMatchObject({ ok: true, problems: [] });
  new Database(path).exec(damage).close();
  expect(await registry.check()).toMatchObject({
    ok: false,
    problems: expect.arrayContaining([expect.stringContaining(part)]),
  });
  await registry.check({ rebuild: true });
  expect(await registry.check()).toMatchObject({ ok: true });
  expect(await membersOf(registry, 'a')).toEqual(['a', 'b']);
  await registry.close();
});

it.each([
  ['nothing changed', (row) => row, []],
  ['another URI', (row) => row.replace('/b ', '/z '), ['clusters']],
  ['a node too many', (row) => row + row.at(-1), ['clusters']],
  ['another written form', (row) => row.replace('\n', '{"written":"http://ex.org/z"}\n'), ['clusters']],
])('judges a cluster that fits its checksum, with %s', async (_damage, edit, parts) => {
  const path = join(scratchFolder(), 'damaged.db');
  const registry = await openRegistry(path);
  await load(registry, ':a owl:sameAs :b .');
  const database = new Database(path);
  const [key, data] = database.prepare('SELECT key, data FROM clusters').raw().get();
  const row = Buffer.from(edit(data.toString().slice(0, -CHECKSUM_BYTES)));
  const { bytes, ends } = withChecksums('clusters', [[key, row]]);
  database.prepare('UPDATE clusters SET data = ?').run(Buffer.from(bytes, 0, ends[0]));
  database.close();
  expect((await registry.check()).problems).toEqual(parts.map((part) => `${part}: not what the statements give`));
  await registry.close();
});

it('reports settings that cannot be read as damage', async () => {
  const path = join(scratchFolder(), 'damaged.db');
  const registry = await openRegistry(path);
  await registry.link('http://ex.org/a', 'http://ex.org/b');
  new Database(path).exec("UPDATE meta SET data = '[' WHERE key = 1").close();
  await expect(registry.stats()).rejects.toMatchObject({ code: 'storage-damaged' });
  await registry.close();
});

it('does not take a mistyped database URL for a file, or show its password', async () => {
  const failure = await openRegistry('postgress://me:hunter2@db.example/ids').catch((error) => error);
  expect(failure).toMatchObject({ code: 'invalid-argument', message: expect.not.stringContaining('hunter2') });
});
