import { ReferentError } from '../errors.js';
import { FORMAT_VERSION } from './contract.js';

export function assertReadableFormat(version: number, place: string): void {
  if (version <= FORMAT_VERSION) return;
  throw new ReferentError(
    'newer-format',
    `${place} has format version ${version}, which is newer than this release reads (${FORMAT_VERSION}). Upgrade Referent.`,
  );
}
