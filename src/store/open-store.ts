import type { Store, StoreOptions } from './contract.js';
import { openSqliteStore } from './sqlite/sqlite-store.js';

export async function openStore(location: string, options: StoreOptions = {}): Promise<Store> {
  return openSqliteStore(location, options);
}
