import { onTestFinished } from 'vitest';
import { thresholds } from '../../src/common/thresholds.js';

const PAGES = {
  membersPerPage: 2,
  tuplesPerBlock: 2,
  eventsPerRow: 2,
  movesInWideWrite: 3,
  termsInSortedRun: 3,
  urisInLongBatch: 1,
  lookupsForReadAhead: 0,
};
// Starting threads is slow, so only the larger writes of a history do.
const THREADS = { termsForThread: 8, statementsForBulk: 4 };
const PARTS = { bytesForPart: 400, statementsInLeastPart: 1 };

/** Until the test ends, makes a few URIs take the paths of millions: pages for odd seeds, and threads or parts too for some. */
export function shrinkThresholdsFor(seed) {
  const usual = { ...thresholds };
  onTestFinished(() => void Object.assign(thresholds, usual));
  if (seed % 2 === 1) Object.assign(thresholds, PAGES, seed % 12 === 1 && THREADS);
  if (seed % 3 === 2) Object.assign(thresholds, PARTS);
}

/** A resolution with the members of all its pages. */
export async function withAllMembers(registry, answer) {
  const equivalents = [...(answer.equivalents ?? [])];
  for (let page = answer; page.next; equivalents.push(...page.equivalents))
    page = await registry.resolve(answer.uri, { cursor: page.next });
  return { ...answer, equivalents };
}
