import { unlessRefused } from '../../common/errors.js';
import { resolveReference } from '../../uri/index.js';

const HAS_SCHEME = /^[a-z][a-z\d+.-]*:/i;

/** A reference that cannot be resolved comes back as it is, so that only the statements that hold it are rejected. */
export function resolveAgainst(reference: string, base: string | undefined): string {
  if (!base || HAS_SCHEME.test(reference)) return reference;
  return unlessRefused(
    () => resolveReference(reference, base),
    () => reference,
  );
}
