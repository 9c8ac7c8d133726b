import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { openRegistry } from '../../src/index.js';
import { range } from '../store/stores.js';
import { describeEachBackend, openForTest } from '../support/backends.js';
import { seeded } from '../support/random.js';
import { contentsOf, linksFile, NAMESPACES, populate, randomPair } from './data.js';
import { start } from './processes.js';
import { ROUNDS, SEED, TIMEOUT } from './scale.js';

const WRITER = fileURLToPath(new URL('doomed-writer.js', import.meta.url));
const THINGS = 1000;

const importCall = (random, replace) => ({
  method: 'import',
  args: [linksFile(random, random.pick([200, 2000, 4000]), THINGS)],
  options: { source: random.pick(['first', 'second']), replace },
});

const WORK = {
  links: (random) => range(20, () => ({ method: 'link', args: randomPair(random, THINGS) })),
  import: (random) => [importCall(random, false)],
  replacement: (random) => [importCall(random, true)],
  reindexing: (random, round) => [
    { method: 'configure', args: [{ preferredNamespaces: [random.pick(NAMESPACES), `urn:round${round}:`] }] },
  ],
};

/** Kills a writer after this fraction of the time that its calls need, and gives how many it acknowledged. */
async function killWriter(location, calls, fraction) {
  const { child, ended } = start(process.execPath, [WRITER, JSON.stringify([location, calls])]);
  const duration = await Promise.race([
    once(child.stdout, 'data').then(([text]) => parseInt(text)),
    ended.then(() => 0),
  ]);
  await sleep(duration * fraction);
  child.kill('SIGKILL');
  const { signal, stdout, stderr } = await ended;
  expect(signal, stderr).toBe('SIGKILL');
  return stdout.split('acknowledged').length - 1;
}

describeEachBackend('SIGKILL', ({ name, newLocation }) => {
  const title = `keeps every acknowledged write and no partial one, in ${ROUNDS} rounds with seed ${SEED}`;
  it(title, { timeout: TIMEOUT }, async ({ annotate }) => {
    const location = await newLocation();
    // The twin makes the same writes, and is never killed.
    const twin = await openForTest(':memory:');
    const repeatOnTwin = ({ method, args, options }) => twin[method](...args, options);
    const first = await openRegistry(location);
    for (const registry of [first, twin]) await populate(registry, seeded(SEED));
    await first.close();

    const random = seeded(SEED);
    const kills = { 'before a commit': 0, 'between a commit and its acknowledgement': 0, 'after the last': 0 };
    for (let round = 0; round < ROUNDS; round++) {
      const [work, makeCalls] = Object.entries(WORK)[round % 4];
      const calls = makeCalls(random, round);
      const acknowledged = await killWriter(location, calls, random.below(1300) / 1000);
      for (const call of calls.slice(0, acknowledged)) await repeatOnTwin(call);

      // Nothing else has it open, so on SQLite this recovers from the log.
      const survivor = await openRegistry(location);
      try {
        // Getting the write lock shows that it was freed, and that no commit is still on its way.
        await survivor.configure({}, { dryRun: true });
        const unacknowledged = calls[acknowledged];
        const committed = unacknowledged && (await survivor.version()) > (await twin.version());
        if (committed) await repeatOnTwin(unacknowledged);
        kills[Object.keys(kills)[unacknowledged ? Number(committed) : 2]]++;
        expect(await contentsOf(survivor), `round ${round}, ${work}`).toEqual(await contentsOf(twin));
        expect((await survivor.check()).problems, `round ${round}, ${work}`).toEqual([]);
      } finally {
        await survivor.close();
      }
    }
    await annotate(`Kills on ${name}: ${JSON.stringify(kills)}`);
  });
});
