import type { Lookup } from '../contract.js';
import { damagedTable } from '../damage.js';
import { GatheredLookups } from '../gathered-lookups.js';
import { keyArray } from './binary.js';
import type { Query } from './connection.js';
import { sqlStateOf } from './failures.js';
import { LOOKUP } from './statements.js';

const HASHES_PER_QUERY = 1000;
const NOT_UTF8 = '22021';

async function lookUp(query: Query, hashes: readonly number[]): Promise<Lookup> {
  try {
    const lookup: Lookup = { epoch: undefined, clusters: hashes.map(() => []) };
    for (const [position, data] of await query<[number, string]>(LOOKUP, [keyArray(hashes)])) {
      if (position === 0) lookup.epoch = data;
      else lookup.clusters[position - 1]!.push(data);
    }
    return lookup;
  } catch (error) {
    const isGarbled = sqlStateOf((error as Error).cause) === NOT_UTF8;
    throw isGarbled ? damagedTable('clusters', 'a row is no longer text', error) : error;
  }
}

export const lookupsThrough = (query: Query): GatheredLookups =>
  new GatheredLookups((hashes) => lookUp(query, hashes), HASHES_PER_QUERY);
