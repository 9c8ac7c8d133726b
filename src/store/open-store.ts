import { ReferentError } from '../errors.js';
import type { Store, StoreOptions } from './contract.js';
import { partialPageFailure } from './sqlite/failures.js';
import { openSqliteStore } from './sqlite/sqlite-store.js';

const ANY_URL = /^[a-z][\w+.-]+:\/\//i;
const OPEN_WAIT_MS = 5000;
const OPEN_RETRY_MS = 10;

export const isPostgresUrl = (location: string): boolean => /^postgres(?:ql)?:\/\//i.test(location);

export async function openStore(location: string, options: StoreOptions = {}): Promise<Store> {
  if (options.readDb !== undefined && ![location, options.readDb].every(isPostgresUrl)) {
    throw new ReferentError('invalid-argument', 'A replica and its primary must both be postgres:// URLs.');
  }
  if (!isPostgresUrl(location)) {
    // Not echoed, since a mistyped URL may hold a password.
    if (ANY_URL.test(location))
      throw new ReferentError('invalid-argument', 'A database is a file or a postgres:// URL. Check the scheme.');
    return openFile(location, options);
  }
  // The driver takes longer to load than a lookup in SQLite takes to answer.
  const { openPostgresStore } = await import('./postgres/postgres-store.js');
  return openPostgresStore(location, options);
}

async function openFile(location: string, options: StoreOptions): Promise<Store> {
  const store = await openWhenFree(location, options);
  const failure = partialPageFailure(store.location);
  if (!failure) return store;
  await store.close();
  throw failure;
}

/** When several processes create one file at once, SQLite's switch to its log fails instead of waiting. */
async function openWhenFree(location: string, options: StoreOptions): Promise<Store> {
  for (const deadline = Date.now() + OPEN_WAIT_MS; ;) {
    try {
      return openSqliteStore(location, options);
    } catch (error) {
      if ((error as ReferentError).code !== 'busy' || Date.now() >= deadline) throw error;
      await new Promise((resume) => setTimeout(resume, OPEN_RETRY_MS));
    }
  }
}
