import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, it } from 'vitest';
import { openRegistry } from '../../src/index.js';
import { describeEachBackend, openForTest } from '../support/backends.js';
import { seeded } from '../support/random.js';
import { scratchFolder } from '../support/scratch.js';
import { contentsOf, linksFile, populate } from './data.js';
import { startCommand } from './processes.js';
import { SEED } from './scale.js';

async function whileReading(location, options) {
  const command = startCommand(['import', '-', '--format', 'ntriples', '--db', location], options);
  // This is more than a pipe holds, so it drains only once the command is reading.
  command.child.stdin.write(readFileSync(linksFile(seeded(SEED), 20_000)));
  await once(command.child.stdin, 'drain');
  return command;
}

async function whileWriting(location, options) {
  const file = linksFile(seeded(SEED), 100_000);
  const command = startCommand(['import', file, '--source', 'first', '--replace', '--db', location], options);
  const rival = await openRegistry(location, { writeTimeout: 0 });
  const tryWriting = () => rival.configure({}, { dryRun: true }).catch((error) => error.code);
  await expect.poll(tryWriting, { interval: 10, timeout: 60_000 }).toBe('busy');
  await rival.close();
  return command;
}

describeEachBackend('Ctrl-C in an import', ({ name, newLocation }) => {
  it.each([
    ['reads', whileReading],
    ['writes', whileWriting],
  ])('leaves the registry as it was, and no temporary file, while it %s', async (_phase, startImport) => {
    const location = await newLocation();
    const registry = await openRegistry(location);
    await populate(registry, seeded(SEED));
    const before = await contentsOf(registry);
    await registry.close();

    const temporary = scratchFolder();
    const { child, ended } = await startImport(location, { cwd: temporary, env: { TMPDIR: temporary } });
    child.kill('SIGINT');
    expect(await ended).toMatchObject({ signal: 'SIGINT', stderr: expect.stringContaining('Interrupted') });

    expect(readdirSync(temporary)).toEqual([]);
    if (name === 'sqlite') expect(readdirSync(dirname(location))).toEqual(['registry.db']);
    expect(await contentsOf(await openForTest(location))).toEqual(before);
  });
});
