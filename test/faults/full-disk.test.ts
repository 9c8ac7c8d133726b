import { execFileSync, spawnSync } from 'node:child_process';
import { chownSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { openRegistry } from '../../src/index.js';
import { describeWithPostgres, newSqliteLocation, openForTest, privateCluster } from '../support/backends.js';
import { runSql, unprivileged } from '../support/postgres.js';
import { seeded } from '../support/random.js';
import { scratchFolder } from '../support/scratch.js';
import { contentsOf, linksFile, populate } from './data.js';
import { COMMAND, start } from './processes.js';
import { SEED } from './scale.js';

const FULL = { code: 'storage-full', message: expect.stringContaining('disk is full') };
const tooMuch = (links = 30_000) => linksFile(seeded(SEED), links);

/** A file system of 2 MB. Mounting takes a privilege that many containers lack. */
function smallDisk(skip) {
  const folder = scratchFolder();
  skip(spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=2m', 'tmpfs', folder]).status !== 0, 'it cannot mount a tmpfs');
  onTestFinished(() => void execFileSync('umount', ['--lazy', folder]));
  return { folder, enlarge: () => execFileSync('mount', ['-o', 'remount,size=200m', folder]) };
}

async function expectRefusalThenRecovery(registry, disk) {
  await populate(registry, seeded(SEED));
  const before = await contentsOf(registry);
  // The larger one is a bulk write, whose calls are queued.
  for (const links of [30_000, 200_000]) await expect(registry.import(tooMuch(links))).rejects.toMatchObject(FULL);
  expect(await contentsOf(registry)).toEqual(before);
  disk.enlarge();
  expect((await registry.import(tooMuch())).statements).toBe(30_000);
  expect((await registry.check()).problems).toEqual([]);
}

describe('a full disk, on SQLite', () => {
  it('fails a write, loses nothing, and takes the write once there is room', async ({ skip }) => {
    const disk = smallDisk(skip);
    await expectRefusalThenRecovery(await openForTest(join(disk.folder, 'registry.db')), disk);
  });

  it('is named as the cause when it keeps a registry from opening', async ({ skip }) => {
    const disk = smallDisk(skip);
    const location = join(disk.folder, 'registry.db');
    await (await openRegistry(location)).close();
    expect(() => writeFileSync(join(disk.folder, 'filler'), Buffer.alloc(3e6))).toThrow('ENOSPC');
    await expect(openRegistry(location)).rejects.toMatchObject(FULL);
  });

  it('fails a backup, and leaves no part of it', async ({ skip }) => {
    const disk = smallDisk(skip);
    const registry = await openForTest(':memory:');
    await registry.import(tooMuch());
    await expect(registry.backup(join(disk.folder, 'backup.db'))).rejects.toMatchObject(FULL);
    expect(readdirSync(disk.folder)).toEqual([]);
  });

  it('fails the command clearly at a limit on file size, and loses nothing', async () => {
    const location = await newSqliteLocation();
    const registry = await openForTest(location);
    await populate(registry, seeded(SEED));
    const before = await contentsOf(registry);
    const command = [process.execPath, COMMAND, 'import', tooMuch(), '--db', location];
    const { code, stderr } = await start('sh', ['-c', 'ulimit -f 2000 && exec "$@"', 'sh', ...command]).ended;
    expect([code, stderr]).toEqual([1, expect.stringContaining('limit on file size')]);
    expect(await contentsOf(registry)).toEqual(before);
  });
});

describeWithPostgres('a full disk, on PostgreSQL', () => {
  it('fails a write, loses nothing, and takes the write once there is room', async ({ skip }) => {
    const disk = smallDisk(skip);
    const { uid, gid } = unprivileged();
    if (uid !== undefined) chownSync(disk.folder, uid, gid);
    const cluster = await privateCluster({ settings: { default_tablespace: 'small' } });
    await runSql(cluster.url, `CREATE TABLESPACE small LOCATION '${disk.folder}'`);
    await expectRefusalThenRecovery(await openForTest(cluster.url), disk);
  });
});
