import type { Backend, StoreOptions } from '../contract.js';
import { whileBusy } from '../while-busy.js';
import { partialPageFailure } from './failures.js';
import { openSqliteStore } from './sqlite-store.js';

const OPEN_WAIT_MS = 5000;
const OPEN_RETRY_MS = 10;

export async function openSqlite(location: string, options: StoreOptions): Promise<Backend> {
  // When several processes create one file at once, SQLite's switch to its log fails instead of waiting.
  const store = await whileBusy(Date.now() + OPEN_WAIT_MS, OPEN_RETRY_MS, () => openSqliteStore(location, options));
  const failure = partialPageFailure(store.location);
  if (!failure) return store;
  await store.close();
  throw failure;
}
