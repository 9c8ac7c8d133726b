import { expect, it } from 'vitest';
import { describeEachBackend } from '../support/backends.js';
import { ex, linksText, membersOf } from '../support/data.js';

// Large enough for the threads that a bulk write starts.
const PAIRS = 80_000;
const pairs = (from, to) => linksText(Array.from({ length: PAIRS }, (_, i) => [from + i, to + i]));

describeEachBackend('a bulk write', ({ open }) => {
  it("follows the user's rules, adds to what is stored, and can be rolled back", async () => {
    const registry = await open();
    await registry.aliasNamespaces(ex('b'), [ex('old-b')]);
    await registry.import({ text: pairs('a', 'b') });
    const more = { text: pairs('old-b', 'c') };
    expect(await registry.import(more, { dryRun: true })).toMatchObject({ totals: { merges: PAIRS } });
    expect(await membersOf(registry, 'a7')).toEqual(['a7', 'b7']);
    await registry.import(more);
    expect(await membersOf(registry, 'a7')).toEqual(['a7', 'b7', 'c7', 'old-b7']);
    expect(await registry.check()).toMatchObject({ problems: [], stats: { clusters: PAIRS, uris: PAIRS * 4 } });
  });
});
