import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, it } from 'vitest';
import {
  describeEachBackend,
  describeWithPostgres,
  newPostgresLocation,
  newSqliteLocation,
  openForTest,
} from '../support/backends.js';
import { seeded } from '../support/random.js';
import { contentsOf, NAMESPACES, populate } from './data.js';
import { runCommand } from './processes.js';
import { SEED } from './scale.js';

const DONE = { code: 0 };

describeEachBackend('a backup of a registry in use', ({ newLocation }) => {
  it('is one state that the registry went through, and restores whole', async () => {
    const location = await newLocation();
    const [live, twin] = [await openForTest(location), await openForTest(':memory:')];
    for (const registry of [live, twin]) await populate(registry, seeded(SEED), 5000);
    const addLink = (registry, i) => registry.link(`${NAMESPACES[0]}${i % 5000}-0`, `urn:example:${i}`);
    const versionBefore = await live.version();

    const file = await newSqliteLocation();
    let ending;
    void runCommand(['backup', file, '--db', location]).then((result) => (ending = result));
    for (let i = 0; !ending; i++) await Promise.all([addLink(live, i), new Promise(setImmediate)]);
    expect(ending).toMatchObject(DONE);
    expect(readdirSync(dirname(file))).toEqual(['registry.db']);

    const target = await newLocation();
    expect(await runCommand(['copy', '--from', file, '--to', target])).toMatchObject(DONE);
    const restored = await openForTest(target);
    const version = await restored.version();
    expect(version).toBeGreaterThan(versionBefore);
    expect(version).toBeLessThan(await live.version());
    for (let i = 0; i < version - versionBefore; i++) await addLink(twin, i);
    expect(await contentsOf(restored)).toEqual(await contentsOf(twin));
    expect((await restored.check()).problems).toEqual([]);
  });
});

describeWithPostgres('a copy between the databases', () => {
  it('keeps ids, sources, configuration and feed, there and back, and each goes on alike', async () => {
    const locations = [await newSqliteLocation(), await newPostgresLocation(), await newSqliteLocation()];
    await populate(await openForTest(locations[0]), seeded(SEED), 3000);
    for (const step of [0, 1]) {
      expect(await runCommand(['copy', '--from', locations[step], '--to', locations[step + 1]])).toMatchObject(DONE);
    }
    const [original, ...copies] = await Promise.all(locations.map((location) => openForTest(location)));
    const answers = async (registry) => [
      await contentsOf(registry),
      await registry.changes(),
      await registry.resolveId((await original.resolve('site:ada')).id),
      await registry.search('lovelace'),
      await registry.search(`${NAMESPACES[0]}by`),
      await registry.check(),
    ];
    for (const copy of copies) expect(await answers(copy)).toEqual(await answers(original));

    for (const registry of [original, ...copies]) await registry.link('urn:example:new', 'urn:example:newer');
    for (const copy of copies) expect(await contentsOf(copy)).toEqual(await contentsOf(original));
  });

  it('refuses to overwrite a registry, and shows no password', async () => {
    const [from, to] = [await newSqliteLocation(), await newPostgresLocation()];
    await populate(await openForTest(from), seeded(SEED));
    const target = await openForTest(to);
    await target.link('urn:example:a', 'urn:example:b');
    const { code, stdout, stderr } = await runCommand(['copy', '--from', from, '--to', to]);
    expect([code, stderr]).toEqual([1, expect.stringContaining('already holds a registry')]);
    expect(stdout + stderr).not.toContain(new URL(to).password);
    expect((await target.stats()).statements).toBe(1);
  });
});
