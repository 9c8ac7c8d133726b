import { thresholds } from '../../common/thresholds.js';
import type { Store } from '../../store/contract.js';
import { isDamage } from '../../store/damage.js';
import type { MemberIndex } from '../../store/layout/member-index/member-index.js';
import type { Stop } from '../../threads/pace.js';
import { type Database, stampOf } from '../state/database.js';
import type { Policy } from '../state/policy.js';
import { Endings } from './plain-answer.js';
import { lookupsWorthReading, readAhead } from './read-ahead.js';

/** A server has one in each of its processes. It holds about 6 million URIs. */
const MAX_BYTES = 256 * 2 ** 20;
const IDLE_MS = 10_000;

/** A run of batches that all met one state of the registry. */
interface Run {
  stamp: string | undefined;
  lookups: number;
  /** How many lookups it takes before reading ahead is considered again. */
  readAt: number;
  /** Settles when the last reading ends, however it ends. */
  reading?: Promise<unknown>;
  read?: SharedIndex;
  expiry: NodeJS.Timeout;
}

export interface SharedIndex {
  index: MemberIndex;
  endings: Endings;
  policy: Policy;
  stamp: string;
}

const runs = new WeakMap<Store, Run>();

export const latestStamp = async ({ store }: Database): Promise<string | undefined> => (await store.lookup([0])).epoch;

function runAt(store: Store, stamp: string | undefined): Run {
  let run = runs.get(store);
  if (!run || run.stamp !== stamp) {
    clearTimeout(run?.expiry);
    const expiry = setTimeout(() => runs.delete(store), IDLE_MS).unref();
    runs.set(store, (run = { stamp, lookups: 0, readAt: thresholds.lookupsForReadAhead, expiry }));
  }
  run.expiry.refresh();
  return run;
}

async function considerReading(database: Database, run: Run, stop: Stop | undefined): Promise<void> {
  run.readAt = Infinity;
  try {
    await database.read(async (state) => {
      const { policy, counters } = state;
      const stamp = stampOf(policy.epoch!, counters.version);
      if (stamp !== run.stamp) return;
      if (run.lookups < lookupsWorthReading(state)) run.readAt = lookupsWorthReading(state);
      else run.read = { index: await readAhead(state, MAX_BYTES), endings: new Endings(), policy, stamp };
    }, stop);
  } catch (error) {
    // Damage fails only the lookups that meet it.
    if (isDamage(error)) return;
    run.readAt = run.lookups * 2;
    throw error;
  }
}

/**
 * The clusters of the latest state in memory, once batches have made enough lookups in that state to pay for reading
 * them. A write or a pause ends the run, and lets the memory go.
 */
export async function sharedIndex(database: Database, lookups: number, stop?: Stop): Promise<SharedIndex | undefined> {
  const run = runAt(database.store, await latestStamp(database));
  run.lookups += lookups;
  // Batches wait for a reading that is under way. Going on without it would take the time that it needs.
  await run.reading;
  if (run.lookups >= run.readAt) {
    const reading = considerReading(database, run, stop);
    run.reading = reading.catch(() => {});
    await reading;
  }
  return run.read;
}
