import { setFlagsFromString } from 'node:v8';

/** Node's own modules load more slowly once a flag has changed, which a smaller import would notice. */
const LEAST_STATEMENTS = 200_000;

/**
 * For the progress of an import in a process of Referent's own. V8 may take objects that last for one cluster to be
 * long-lived, and then makes all their like in the old generation. An import of pages or guards then takes a fifth
 * longer, and up to twice the memory.
 */
export function tuneCollector({ phase, statements }: { phase: string; statements: number }): void {
  if (phase === 'indexing' && statements >= LEAST_STATEMENTS) setFlagsFromString('--no-allocation-site-pretenuring');
}
