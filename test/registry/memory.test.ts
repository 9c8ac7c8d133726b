import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { OWL } from '../../src/common/vocabulary.js';
import { openRegistry } from '../../src/index.js';
import { MemoryBudget, refuseIfTooLarge } from '../../src/registry/state/memory.js';

const chain = (links, uriOf = (i) => `http://ex.org/${i}`) =>
  Array.from({ length: links }, (_, i) => `<${uriOf(i)}> <${OWL.sameAs}> <${uriOf(i + 1)}> .\n`).join('');

function newPath() {
  const folder = mkdtempSync(join(tmpdir(), 'referent-memory-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'registry.db');
}

it('refuses each large write that is past the budget, and changes nothing', async () => {
  const path = newPath();
  const roomy = await openRegistry(path);
  await roomy.import({ name: 'a.nt', text: chain(20_000) }, { source: 'chain' });
  const before = await roomy.stats();
  const tight = await openRegistry(path, { memory: 1 });
  for (const write of [
    () => tight.import({ name: 'b.nt', text: chain(1, (i) => `http://other.example/${i}`) }),
    () => tight.dropSource('chain'),
    () => tight.configure({ merging: 'all' }),
    () => tight.check(),
    () => tight.compact(),
  ])
    await expect(write()).rejects.toMatchObject({ code: 'limit-exceeded', details: { memory: 1 } });
  expect(await tight.stats()).toEqual(before);
  await Promise.all([roomy.close(), tight.close()]);
});

it.runIf(process.platform === 'linux')('does not count mapped files against the budget', () => {
  // Node's own program is mapped, as a registry is, and is larger than this.
  const mapped = 8 * 2 ** 20;
  expect(() => new MemoryBudget(process.memoryUsage.rss() - mapped).assertRoom()).not.toThrow();
  expect(() => new MemoryBudget(mapped).assertRoom()).toThrow('more than 8 MiB');
});

it('refuses a tangle that the heap cannot hold, where Node would die', () => {
  const input = chain(60_000, (i) => (i % 2 ? `http://ex.org/${i}` : `http://www.wikidata.org/entity/Q${i + 1}`));
  const command = ['--max-old-space-size=48', 'dist/cli/main.js', '--db', newPath(), 'import', '-', '--format', 'nt'];
  const { status, stderr } = spawnSync(process.execPath, command, { input, encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining('--max-old-space-size=') });
});

it('imports, checks, re-indexes and compacts more long literals than the heap holds', () => {
  const path = newPath();
  const line = (i) => `<http://ex.org/${i}> <http://ex.org/text> "${`${i} `.repeat(4000)}" .\n`;
  const input = Array.from({ length: 5000 }, (_, i) => line(i)).join('');
  const run = (args, more) => {
    const command = ['--max-old-space-size=64', 'dist/cli/main.js', '--db', path, '--json', ...args];
    const { status, stdout, stderr } = spawnSync(process.execPath, command, { ...more, encoding: 'utf8' });
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return JSON.parse(stdout.trim().split('\n').at(-1));
  };
  expect(run(['import', '-', '--format', 'nt', '--source', 'texts'], { input }).added).toBe(5000);
  run(['config', 'set', 'minConfidence', '0.9']);
  expect(run(['check']).problems).toEqual([]);
  run(['drop-source', 'texts']);
  expect(run(['compact']).terms).toBeGreaterThan(10_000);
}, 120_000);

it('names a JSON-LD document that will not fit', () => {
  const command = ['dist/cli/main.js', '--db', newPath(), '--memory', '0.25G', 'import', '-', '--format', 'jsonld'];
  const input = `[${' '.repeat(60 * 2 ** 20)}]`;
  const { stderr } = spawnSync(process.execPath, command, { input, encoding: 'utf8' });
  expect(stderr).toMatch(/JSON-LD is read whole, and .* needs more than 256 MiB/);
});

it("turns JavaScript's own limits into a refusal, and no other error", () => {
  const refusal = expect.objectContaining({ code: 'limit-exceeded' });
  expect(() => refuseIfTooLarge(new RangeError('Map maximum size exceeded'))).toThrow(refusal);
  expect(() => refuseIfTooLarge(new RangeError('Offset is outside the bounds'))).toThrow(RangeError);
});
