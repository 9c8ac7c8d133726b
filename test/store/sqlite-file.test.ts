import { readFileSync, writeFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { FORMAT_VERSION } from '../../src/store/contract.js';
import { openStore } from '../../src/store/open-store.js';
import { newSqliteLocation } from '../support/backends.js';
import { epochOf, storeAt } from './stores.js';

const runOn = (file, sql) => new Database(file).exec(sql).close();

const registryOfFormat = (version) => async (file) => {
  await (await openStore(file)).close();
  runOn(file, `PRAGMA user_version = ${version}`);
};

describe('an SQLite file', () => {
  it('is created once another connection lets go of it', async () => {
    const file = await newSqliteLocation();
    const rival = new Database(file).exec('BEGIN IMMEDIATE');
    const opening = storeAt(file);
    rival.close();
    expect(await epochOf(await opening)).toBeUndefined();
  });

  it.each([
    ['text', (file) => writeFileSync(file, 'some notes\n'.repeat(100)), 'not-a-registry'],
    ["another program's tables", (file) => runOn(file, 'CREATE TABLE notes (note)'), 'not-a-registry'],
    ['a newer format', registryOfFormat(FORMAT_VERSION + 1), 'newer-format'],
    ['a format that was never released', registryOfFormat(1), 'not-a-registry'],
  ])('is refused untouched if it holds %s', async (_content, make, code) => {
    const file = await newSqliteLocation();
    await make(file);
    const before = readFileSync(file);
    await expect(openStore(file)).rejects.toMatchObject({ code });
    expect(readFileSync(file).equals(before)).toBe(true);
  });
});
