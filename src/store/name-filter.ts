import type { Transaction } from './contract.js';
import { scanNames } from './scan-all.js';

const HASH_BITS = 31;
const BITS_FOR_A_NAME = 32;
const SHARE_OF_ROOM = 1 / 8;

/**
 * The same transaction, but it remembers which hashes `names` may have, and does not ask for the others. A write in
 * parts looks for millions of names that are not there, and each would cost a read of a page.
 */
export async function withNameFilter(
  transaction: Transaction,
  stored: number,
  expected: number,
  /** The bytes that the whole write may take. */
  room: number,
): Promise<Transaction> {
  const wanted = Math.min((stored + expected) * BITS_FOR_A_NAME, room * SHARE_OF_ROOM * 8);
  const bits = Math.min(Math.max(Math.floor(Math.log2(wanted)), 3), HASH_BITS);
  const shift = HASH_BITS - bits;
  const marks = new Uint8Array(2 ** (bits - 3));
  const isMarked = (hash: number): boolean => (marks[(hash >>> shift) >>> 3]! & (1 << ((hash >>> shift) & 7))) !== 0;
  const mark = (names: Int32Array): void => {
    for (let at = 0; at < names.length; at += 3)
      marks[(names[at]! >>> shift) >>> 3]! |= 1 << ((names[at]! >>> shift) & 7);
  };
  for await (const names of scanNames(transaction, stored)) mark(names);
  return {
    ...transaction,
    names: (hashes) => transaction.names(hashes.filter(isMarked)),
    putNames(names) {
      mark(names);
      return transaction.putNames(names);
    },
  };
}
