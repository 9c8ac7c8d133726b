import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { defaultConfig, openRegistry, upgradeRegistry } from '../../src/index.js';
import { STATE_KEY } from '../../src/registry/state/counters.js';
import { beginMigrated } from '../../src/registry/upgrade/migrations.js';
import { BUILT_IN_RULES, namespaceRule } from '../../src/uri/index.js';
import { storeAt } from '../store/stores.js';
import {
  describeEachBackend,
  describeWithPostgres,
  newPostgresLocation,
  newSqliteLocation,
  openForTest,
} from '../support/backends.js';
import { answers, editStoredConfig, releasedRegistry, sqlOn } from './released.js';

const statementsOf = async (registry) =>
  (await registry.match().toArray())
    .map(({ subject, predicate, object, graph }) => [subject, predicate, object, graph].map((t) => t.value).join(' '))
    .sort();

const dataOf = (location) =>
  Promise.all(
    ['meta', 'terms', 'subjects', 'changes', 'clusters'].map((table) =>
      sqlOn(location, `SELECT * FROM ${table} ORDER BY key`),
    ),
  );

describeEachBackend('a registry made by release 0.1.0', ({ newLocation }) => {
  it('keeps its statements, ids, sources, pins, guards, minting keys, settings and feed', async () => {
    const steps = [];
    const registry = await openForTest(await releasedRegistry(newLocation), { onUpgrade: (step) => steps.push(step) });
    expect(steps).toEqual([expect.stringContaining('format 2'), expect.stringContaining('317 statements')]);

    expect(await statementsOf(registry)).toEqual(answers.statements);
    expect(await registry.resolveMany(answers.resolutions.map(({ uri }) => uri))).toMatchObject(answers.resolutions);
    for (const { id, preferred } of answers.resolutions)
      expect(await registry.resolveId(id)).toMatchObject({ id, preferred });
    await expect(registry.resolveId(answers.goneId)).rejects.toMatchObject({ code: 'gone' });
    expect(await registry.sources()).toMatchObject(answers.sources);
    expect((await registry.changes()).changes.slice(0, answers.changes.length)).toMatchObject(answers.changes);
    expect(await registry.history('a:ada')).toMatchObject([{ cause: 'prefer' }]);
    expect((await registry.resolve('a:paris')).equivalents).not.toContain('http://a.example/texas');
    await expect(registry.link('a:paris', 'a:texas')).rejects.toMatchObject({ code: 'link-refused' });
    expect(await registry.register({ key: 'order-17', kind: 'thing' })).toMatchObject({ uri: answers.minted });
    expect(await registry.search('lovelace')).toMatchObject([{ preferred: 'http://c.example/ada' }]);
    expect(await registry.search('http://b.example/item29')).not.toHaveLength(0);

    const { mintNamespace, prefixes, sourcePriority, rules } = answers.config;
    const usual = defaultConfig();
    expect(await registry.config()).toEqual({
      ...usual,
      ...{ mintNamespace, prefixes, sourcePriority, rules },
      thingTypes: [...usual.thingTypes, 'http://a.example/Coin'],
      pageProperties: { ...usual.pageProperties, 'http://a.example/leaflet': 'leaflet' },
    });
    expect(await registry.check()).toMatchObject({ ok: true, problems: [] });
  });

  it('has its notes and contexts counted before the rebuild, which plans its memory by them', async () => {
    const location = await releasedRegistry(newLocation);
    const rows = await Promise.all(
      ['clusters', 'guards', 'conflicts'].map((table) => sqlOn(location, `SELECT data FROM ${table}`)),
    );
    const lists = rows.flat().map(({ data }) => JSON.parse(/\[?\{".*/.exec(String(data).split('\n')[0])?.[0] ?? '[]'));
    const notes = lists.flatMap((list) => (Array.isArray(list) ? list : (list.notes ?? []))).length;
    const { backend } = await storeAt(location);
    const transaction = await beginMigrated(
      () => backend.begin(),
      () => {},
    );
    const [counters] = await transaction.get('meta', [STATE_KEY]).finally(() => transaction.rollback());
    expect(JSON.parse(counters).notes).toBe(notes);
    expect(Math.min(notes, JSON.parse(counters).contexts)).toBeGreaterThan(0);
  });

  it('gets the merges and splits of new rules in its feed, and keeps the ids of URIs that become variants', async () => {
    const location = await releasedRegistry(newLocation);
    await editStoredConfig(location, () => ({
      rules: [namespaceRule('http://a.example/item1', ['http://a.example/item29'])],
    }));
    const registry = await openForTest(location);
    const { changes } = await registry.changes({ since: answers.changes.at(-1).cursor });
    const before = answers.resolutions.find(({ uri }) => uri === 'a:item299');
    expect(changes).toContainEqual(expect.objectContaining({ cause: 'upgrade', type: 'split', size: 4 }));
    expect(changes).toContainEqual(
      expect.objectContaining({
        cause: 'upgrade',
        type: 'merge',
        from: expect.arrayContaining([{ id: before.id, preferred: before.preferred, size: 2 }]),
      }),
    );
    expect((await registry.resolveId(before.id)).equivalents).toContain('http://a.example/item19');
  });

  it("opens when a user's rule has the name of a new built-in one, or a rule that was turned off is gone", async () => {
    const location = await releasedRegistry(newLocation);
    const { name } = BUILT_IN_RULES[0];
    await editStoredConfig(location, ({ rules }) => ({ rules: [{ ...rules[0], name }], disabledRules: ['no-more'] }));
    const registry = await openForTest(location);
    expect(await registry.config()).toMatchObject({ rules: [{ name: `${name}-own` }], disabledRules: [] });
    expect(await registry.resolve('a:ada')).toMatchObject({ size: 4 });
  });

  it('is left as it is by a read-only open, which names the command, and by a dry run', async () => {
    const location = await releasedRegistry(newLocation);
    const before = await dataOf(location);
    await expect(openRegistry(location, { readOnly: true })).rejects.toMatchObject({
      code: 'upgrade-needed',
      message: expect.stringContaining('referent upgrade'),
    });
    expect(await upgradeRegistry(location, { dryRun: true })).toMatchObject({ upgraded: true, dryRun: true });
    expect(await dataOf(location)).toEqual(before);
    expect(await upgradeRegistry(location)).toMatchObject({ upgraded: true });
    expect(await upgradeRegistry(location)).toMatchObject({ upgraded: false });
    await openForTest(location, { readOnly: true });
  });

  it('is whole after a kill between the migration and the rebuild', async () => {
    const location = await releasedRegistry(newLocation);
    const before = await dataOf(location);
    const doomed = `import { openRegistry } from '#dist/index.js';
      const onUpgrade = (step) => step.startsWith('Rebuilding') && process.kill(process.pid, 'SIGKILL');
      await openRegistry(process.argv[1], { onUpgrade });`;
    expect(spawnSync(process.execPath, ['--input-type=module', '-e', doomed, location]).signal).toBe('SIGKILL');
    expect(await dataOf(location)).toEqual(before);
    expect(await statementsOf(await openForTest(location))).toEqual(answers.statements);
  });

  it('is upgraded by one of several that open it at once', async () => {
    const location = await releasedRegistry(newLocation);
    const steps = [];
    const open = () => openForTest(location, { onUpgrade: (step) => steps.push(step) });
    for (const registry of await Promise.all([open(), open(), open()]))
      expect(await registry.resolve('a:ada')).toMatchObject({ size: 4 });
    expect(steps).toHaveLength(2);
  });

  it('is refused, and not given checksums, if it has lost statements', async () => {
    const location = await releasedRegistry(newLocation);
    await sqlOn(location, 'DELETE FROM subjects WHERE key = (SELECT min(key) FROM subjects)');
    await expect(openRegistry(location)).rejects.toMatchObject({ code: 'storage-damaged' });
  });
});

describe('a damaged file of release 0.1.0', () => {
  async function zeroed(placeIn, length) {
    const location = await releasedRegistry(newSqliteLocation);
    const bytes = readFileSync(location);
    const at = await placeIn(bytes, location);
    writeFileSync(location, bytes.fill(0, at, at + length));
    return location;
  }

  it('is refused if the text of a term is zeroed', async () => {
    const location = await zeroed(async (bytes, file) => {
      const [{ data }] = await sqlOn(file, "SELECT data FROM terms WHERE instr(data, CAST('Lovelace' AS BLOB))");
      return bytes.indexOf(data) + data.indexOf('Lovelace');
    }, 8);
    await expect(openRegistry(location)).rejects.toMatchObject({
      code: 'storage-damaged',
      details: { table: 'terms' },
    });
  });

  it('is upgraded if only its index is damaged', async () => {
    const location = await zeroed(async (_bytes, file) => {
      const [{ rootpage }] = await sqlOn(file, "SELECT rootpage FROM sqlite_schema WHERE name = 'clusters'");
      return (rootpage - 1) * 8192;
    }, 512);
    const registry = await openForTest(location);
    expect(await registry.resolve('a:ada')).toMatchObject(answers.resolutions[0]);
    expect((await registry.changes()).changes.at(-1)).toMatchObject({ cause: 'upgrade', type: 'rebuilt' });
  });
});

describeWithPostgres('a running server of release 0.1.0', () => {
  // It answers from one query while the epoch is the one that it knows. Anything else it does starts with one of the others.
  const EPOCH = "SELECT split_part(data, ' ', 1) AS epoch FROM meta WHERE key = 0";
  const BEFORE_READS = 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;SELECT commits FROM referent_format';
  const BEFORE_WRITES = 'SELECT version FROM referent_format';

  it('can neither answer nor write after an upgrade', async () => {
    const location = await releasedRegistry(newPostgresLocation);
    const epoch = await sqlOn(location, EPOCH);
    expect(await sqlOn(location, `COMMIT; ${BEFORE_READS}`)).toHaveLength(1);
    await upgradeRegistry(location);
    expect(await sqlOn(location, EPOCH)).not.toEqual(epoch);
    await expect(sqlOn(location, `COMMIT; ${BEFORE_READS}`)).rejects.toThrow('"commits" does not exist');
    expect((await sqlOn(location, BEFORE_WRITES))[0].version).toBeGreaterThan(2);
  });
});
