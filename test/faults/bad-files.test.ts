import { chmodSync, chownSync, readdirSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openRegistry } from '../../src/index.js';
import { describeWithPostgres, newSqliteLocation, privateCluster } from '../support/backends.js';
import { runSql, unprivileged } from '../support/postgres.js';
import { seeded } from '../support/random.js';
import { contentsOf, NAMESPACES, populate } from './data.js';
import { runCommand } from './processes.js';
import { SEED } from './scale.js';

const ADA = `${NAMESPACES[0]}ada`;
const addLink = (registry) => registry.link(ADA, 'urn:example:new');

async function using(location, action) {
  const registry = await openRegistry(location);
  try {
    return await action(registry);
  } finally {
    await registry.close();
  }
}

const fill = (location) =>
  using(location, async (registry) => {
    await populate(registry, seeded(SEED));
    return contentsOf(registry);
  });

/** File permissions do not bind root, so root hands the registry to another user and acts as that one. */
async function asOwnerOf(file, action) {
  const { uid, gid } = unprivileged();
  if (uid === undefined) return action();
  for (const path of [file, dirname(file)]) chownSync(path, uid, gid);
  process.seteuid(uid);
  try {
    return await action();
  } finally {
    process.seteuid(0);
  }
}

describe('bad files, on SQLite', () => {
  it('reads a read-only file, refuses to write it, and writes once that is allowed', async () => {
    const file = await newSqliteLocation();
    const before = await fill(file);
    await asOwnerOf(file, async () => {
      chmodSync(file, 0o444);
      await expect(using(file, addLink)).rejects.toMatchObject({ code: 'read-only' });
      expect(await using(file, contentsOf)).toEqual(before);
      // Reading has left -wal and -shm files with the same permissions.
      for (const name of readdirSync(dirname(file))) chmodSync(join(dirname(file), name), 0o644);
      expect((await using(file, addLink)).added).toBe(true);
    });
  });

  it('names a read-only folder as the cause', async () => {
    const file = await newSqliteLocation();
    const before = await fill(file);
    await asOwnerOf(file, async () => {
      chmodSync(dirname(file), 0o555);
      const failure = await using(file, addLink).catch((error) => error);
      chmodSync(dirname(file), 0o755);
      expect(failure).toMatchObject({ code: 'read-only', message: expect.stringContaining('folder') });
    });
    expect(await using(file, contentsOf)).toEqual(before);
  });

  it.each([
    ['in its header', () => 50],
    ['after its first page', () => 8192],
    ['in half', (size) => size / 2],
    ['by one page', (size) => size - 8192],
    ['by half a page', (size) => size - 4096],
    ['in its last page', (size) => size - 100],
  ])('refuses a file that was cut %s, and leaves it as it is', async (_where, lengthOf) => {
    const file = await newSqliteLocation();
    await fill(file);
    truncateSync(file, lengthOf(statSync(file).size));
    const cut = readFileSync(file);
    for (const action of [(registry) => registry.resolve(ADA), addLink, (registry) => registry.check()]) {
      await expect(using(file, action)).rejects.toMatchObject({ code: 'storage-damaged' });
    }
    expect(readFileSync(file).equals(cut)).toBe(true);
  });
});

describeWithPostgres('bad files, on PostgreSQL', () => {
  it('reads a read-only database and refuses to write it; reports a truncated table, and mends it', async () => {
    const cluster = await privateCluster();
    const before = await fill(cluster.url);
    const readOnly = `${cluster.url}?options=-cdefault_transaction_read_only%3Don`;
    await expect(using(readOnly, addLink)).rejects.toMatchObject({ code: 'read-only' });
    expect(await using(readOnly, contentsOf)).toEqual(before);

    const [{ file }] = await runSql(cluster.url, `SELECT pg_relation_filepath('referent.names') AS file`);
    await cluster.halt();
    truncateSync(join(cluster.data, file), 0);
    await cluster.start();
    for (const action of [(registry) => registry.resolve(ADA), addLink]) {
      await expect(using(cluster.url, action)).rejects.toMatchObject({ code: 'storage-damaged' });
    }
    const { code, stdout, stderr } = await runCommand(['check', '--db', cluster.url]);
    expect([code, stdout + stderr]).toEqual([1, expect.stringContaining('damaged')]);

    // That table is part of the index, so the statements can give it back.
    await runSql(cluster.url, 'REINDEX TABLE referent.names');
    await using(cluster.url, (registry) => registry.check({ rebuild: true }));
    const { statements, stats } = before;
    expect(await using(cluster.url, contentsOf)).toMatchObject({ statements, stats });
    expect(await using(cluster.url, (registry) => registry.resolve(ADA))).toMatchObject({ size: 2 });
  });
});
