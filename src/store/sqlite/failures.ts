import { type ErrorCode, ReferentError } from '../../errors.js';

const FAILURES: [sqliteCode: string, code: ErrorCode, explanation: string][] = [
  ['SQLITE_NOTADB', 'not-a-registry', 'is not a Referent registry'],
  ['SQLITE_BUSY', 'busy', 'is busy with another write. Try again later'],
  ['SQLITE_READONLY', 'read-only', 'cannot be written. Check the permissions of the file and its folder'],
  ['SQLITE_FULL', 'storage-full', 'cannot grow, because the disk is full. Nothing was written'],
  ['SQLITE_CORRUPT', 'storage-damaged', 'is damaged or cut short. Restore it from a backup'],
  ['SQLITE_CANTOPEN', 'storage-unavailable', 'cannot be opened. Check the path and its permissions'],
  ['SQLITE_', 'storage-unavailable', 'could not be read or written'],
];

export function storageFailure(error: unknown, path: string): unknown {
  const { code, message } = error as { code?: unknown; message?: string };
  const failure = FAILURES.find(([sqliteCode]) => String(code).startsWith(sqliteCode));
  return failure ? new ReferentError(failure[1], `${path} ${failure[2]} (${message}).`, {}, { cause: error }) : error;
}
