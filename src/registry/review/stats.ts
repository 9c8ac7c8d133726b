import { readOperation } from '../operations/define.js';
import { Stats } from '../schemas/review.js';
import { countUris } from '../state/counters.js';
import type { RegistryState } from '../state/registry-state.js';

export function statsOf({ counters }: RegistryState): Stats {
  const { statements, held, conflicts, sizes } = counters;
  const counts = Object.entries(sizes).map(([size, count]) => ({ size: Number(size), count }));
  const uris = countUris(counters);
  const clusters = counts.reduce((sum, { size, count }) => sum + (size > 1 ? count : 0), 0);
  return { statements, uris, clusters, largest: counts.at(-1)?.size ?? 0, held, conflicts, sizes };
}

export const stats = readOperation({
  tag: 'Operation',
  summary: 'Counts of statements, URIs, clusters and conflicts',
  input: {},
  result: Stats,
  run: statsOf,
});
