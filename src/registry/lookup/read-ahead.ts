import { thresholds } from '../../common/thresholds.js';
import type { MemberIndex } from '../../store/layout/member-index/member-index.js';
import { MAX_INDEX_BYTES, readMemberIndex } from '../../store/layout/member-index/read-member-index.js';
import { countUris } from '../state/counters.js';
import { memoryOfMachine } from '../state/machine.js';
import type { RegistryState } from '../state/registry-state.js';

/** Reading a URI ahead costs about this share of looking it up. */
const READ_AHEAD_COST = 1 / 80;
const SHARE_OF_MEMORY = 1 / 8;

/** How many lookups cost as much as reading ahead does. */
export function lookupsWorthReading(state: RegistryState): number {
  return Math.max(thresholds.lookupsForReadAhead, countUris(state.counters) * READ_AHEAD_COST);
}

/** Copies the clusters into memory, or as many as fit in `limit` bytes and in a share of the machine's memory. */
export function readAhead(state: RegistryState, limit = MAX_INDEX_BYTES): Promise<MemberIndex> {
  const { tables, policy, counters } = state;
  return readMemberIndex(tables, policy.stems, {
    members: countUris(counters),
    nextKey: counters.nextKey,
    maxBytes: Math.min(limit, memoryOfMachine() * SHARE_OF_MEMORY),
  });
}
