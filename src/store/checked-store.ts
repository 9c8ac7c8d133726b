import { CHECKSUM_BYTES, verifiedClusters, verifiedText, verifier, withChecksums } from './checksum.js';
import type { Backend, BackendTransaction, Lookup, Row, Store, Tables, Transaction } from './contract.js';
import { type AnyTable, EMPTY_BLOCK, isBlockTable, type Table } from './tables.js';

function verified<T extends Table>(table: T, rows: Row<T>[]): Row<T>[] {
  const verify = verifier(table);
  for (const row of rows) row[1] = verify(row[0], row[1]);
  return rows;
}

function checkedTables(tables: Tables): Tables {
  return {
    async get(table, keys) {
      const verify = verifier(table);
      return (await tables.get(table, keys)).map((row, i) => (row === undefined ? row : verify(keys[i]!, row)));
    },
    scan: async (table, from, limit) => verified(table, await tables.scan(table, from, limit)),
    cover: async (table, from, to) => verified(table, await tables.cover(table, from, to)),
    joinedClusters: async (from, to) => verifiedClusters(await tables.joinedClusters(from, to)),
    names: (hashes) => tables.names(hashes),
    namesBetween: (from, to) => tables.namesBetween(from, to),
    spellings: (from, limit) => tables.spellings(from, limit),
    inspect: (table) => tables.inspect(table),
  };
}

export function checkedTransaction(transaction: BackendTransaction): Transaction {
  const put: Transaction['put'] = (table, rows) => transaction.put(table, withChecksums(table, rows));
  const restart = async (table: AnyTable): Promise<void> => {
    if (isBlockTable(table)) await put(table, [EMPTY_BLOCK]);
  };
  return {
    ...checkedTables(transaction),
    put,
    delete: (table, keys) => transaction.delete(table, keys),
    clear: (table) => transaction.clear(table).then(() => restart(table)),
    discard: (table) => transaction.discard(table).then(() => restart(table)),
    putNames: (names) => transaction.putNames(names),
    putSpellings: (spellings) => transaction.putSpellings(spellings),
    commit: () => transaction.commit(),
    rollback: () => transaction.rollback(),
  };
}

/** Damage is left for a full read to report: a damaged row comes as empty, and a damaged epoch is nobody's. */
function checkedLookup(lookup: Lookup): Lookup {
  lookup.epoch = lookup.epoch?.slice(0, -CHECKSUM_BYTES);
  for (const rows of lookup.clusters) for (let i = 0; i < rows.length; i++) rows[i] = verifiedText(rows[i]!) ?? '';
  return lookup;
}

export interface CheckedStore extends Store {
  /** The rows as they are stored, for an upgrade. */
  readonly backend: Backend;
}

/** Gives each row a checksum on its way in, and verifies it on its way out. */
export function checkedStore(backend: Backend): CheckedStore {
  return {
    backend,
    location: backend.location,
    hashesPerLookup: backend.hashesPerLookup,
    lookup: (hashes) => backend.lookup(hashes).then(checkedLookup),
    async snapshot() {
      const snapshot = await backend.snapshot();
      return Object.assign(checkedTables(snapshot), { release: () => snapshot.release() });
    },
    begin: async (options) => checkedTransaction(await backend.begin(options)),
    reclaim: () => backend.reclaim(),
    close: () => backend.close(),
  };
}
