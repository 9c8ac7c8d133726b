import * as z from 'zod';
import { Spill } from '../../collections/spill.js';
import { ReferentError } from '../../common/errors.js';
import { named } from '../../common/fields.js';
import { writeOperation } from '../operations/define.js';
import { strayDismissals } from '../queue/dismissals.js';
import { write } from '../write/write.js';
import { eraseTerms } from './erase-terms.js';
import { ERASERS } from './erasers.js';
import type { Erasure } from './erasure.js';
import { usedTerms } from './used-terms.js';

/** Blocks that have emptied stay in their table until this. */
async function repackStatements({ state, transaction }: Erasure): Promise<void> {
  const { bySubject } = state.statements;
  const all = new Spill();
  try {
    for await (const batch of bySubject.between()) batch.forEach((...tuple) => all.addTuple(0, ...tuple));
    await transaction.clear('subjects');
    for await (const batch of all.tuples(0)) await bySubject.add(transaction, batch);
  } finally {
    all.close();
  }
}

function unfinished(cause: unknown): never {
  if (!(cause instanceof ReferentError)) throw cause;
  const message = `The unused text is erased from the registry, but its files still hold it. Run compact again. ${cause.message}`;
  throw new ReferentError(cause.code, message, { ...cause.details, erased: true }, { cause });
}

export const compact = writeOperation({
  tag: 'Operation',
  summary: 'Erase all text that no statement uses, and give the space back',
  input: {},
  result: named(
    'CompactResult',
    z.object({
      dryRun: z.boolean(),
      /** How many URIs, literals, blank nodes and other terms were erased. */
      terms: z.number(),
      /** How many mentions of them were erased elsewhere, as in the feed. */
      mentions: z.number(),
    }),
  ),
  slow: true,
  async run(database, options) {
    const result = { dryRun: options.dryRun === true, terms: 0, mentions: 0 };
    await write(database, 'compact', { ...options, bulk: true }, async (writing) => {
      const removed = await strayDismissals(writing.state);
      if (removed.length > 0) await writing.apply({ removed }).then(() => writing.endPart());
      await writing.rewriteData(async (transaction, counters) => {
        const erasure = { state: writing.state, transaction, isUsed: await usedTerms(writing.state) };
        for (const erase of ERASERS) result.mentions += await erase(erasure);
        result.terms = await eraseTerms(erasure, counters);
        if (result.dryRun || result.terms + result.mentions === 0) return false;
        await repackStatements(erasure);
        return true;
      });
    });
    if (!result.dryRun) await database.store.reclaim().catch(unfinished);
    return result;
  },
});
