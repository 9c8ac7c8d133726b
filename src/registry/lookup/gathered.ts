import { onCode } from '../../common/errors.js';
import type { Lookup, Store } from '../../store/contract.js';
import { GatheredLookups } from '../../store/gathered-lookups.js';

const byStore = new WeakMap<Store, GatheredLookups>();

/**
 * For a server: the requests of one turn of the event loop share a lookup. They share its locks, and they go through
 * each later step one after another, while its code is in the processor's cache.
 */
export function lookUpGathered(store: Store, hashes: readonly number[]): Promise<Lookup> {
  let lookups = byStore.get(store);
  if (!lookups) byStore.set(store, (lookups = new GatheredLookups((all) => store.lookup(all), store.hashesPerLookup)));
  // Damage fails only the lookups that meet it.
  return lookups.lookup(hashes).catch(onCode('storage-damaged', () => store.lookup(hashes)));
}
