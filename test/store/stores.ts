import { onTestFinished } from 'vitest';
import { openStore } from '../../src/store/open-store.js';

export const range = (length, valueAt = (i) => i) => Array.from({ length }, (_, i) => valueAt(i));

/** A store that is closed when the current test ends. */
export async function storeAt(location, options = {}) {
  const store = await openStore(location, options);
  onTestFinished(() => store.close());
  return store;
}

export async function commit(store, action) {
  const transaction = await store.begin();
  try {
    await action(transaction);
    await transaction.commit();
  } finally {
    await transaction.rollback();
  }
}

export async function read(store, action) {
  const snapshot = await store.snapshot();
  try {
    return await action(snapshot);
  } finally {
    await snapshot.release();
  }
}

// The epoch row is the one value that lookups, snapshots and transactions can all see.
export const setEpoch = (store, value) => commit(store, (tx) => tx.put('meta', [[0, value]]));
export const epochIn = async (tables) => (await tables.get('meta', [0]))[0];
export const epochOf = async (store) => (await store.lookup([1])).epoch;

/** What a promise rejects with. */
export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('It did not fail')),
    (error) => error,
  );
