import type { Cluster } from '../cluster.js';
import type { Signal } from './signal.js';

export const singleSource = ({ links }: Cluster): Signal => ({
  strength: (link) => Number(links[link]!.sources <= 1),
  explain: () => 'Only one source asserts it.',
});

export const notReturned = ({ links }: Cluster): Signal => ({
  strength: (link) => Number(!links[link]!.returned),
  explain: () => 'It is asserted in one direction only.',
});

export const lowConfidence = ({ links }: Cluster): Signal => ({
  strength: (link) => 1 - links[link]!.confidence,
  explain: (link) => `It is asserted with a confidence of ${links[link]!.confidence}.`,
});
