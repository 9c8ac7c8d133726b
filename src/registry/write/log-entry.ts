import { userInfo } from 'node:os';
import type { ReadonlyTuples } from '../../collections/tuples.js';
import type { Transaction } from '../../store/contract.js';
import { type StoredEntry, type Triple, triplesOf } from '../../store/layout/log-table.js';
import type { RegistryState } from '../state/registry-state.js';
import { isBulk, type LoggedStatements, type Outcome } from './outcome.js';

/** What an operation may add to its entry. */
export type Remarks = Pick<StoredEntry, 'undoes' | 'token' | 'restated'>;

export function systemUser(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under a number that has no name.
    return `uid ${process.getuid?.()}`;
  }
}

async function sourcesOf({ statements }: RegistryState, stated: ReadonlyTuples, known?: number[]): Promise<number[]> {
  const sources = new Set(known);
  for (const context of await statements.loadContexts(stated)) sources.add(statements.context(context).source);
  return [...sources];
}

export const countsOf = ({ stated, earlierParts }: Outcome): StoredEntry['counts'] => ({
  added: stated.added.length + (earlierParts?.statements.counts.added ?? 0),
  removed: stated.removed.length + (earlierParts?.statements.counts.removed ?? 0),
});

export async function statementsOf(outcome: Outcome): Promise<LoggedStatements> {
  const { state, cause, stated, earlierParts } = outcome;
  const { log, counters } = state;
  const earlier = earlierParts?.statements;
  // Of a bulk write, an undo must be able to name the one that brought a statement back.
  const listed = async (side: 'added' | 'removed'): Promise<Triple[]> =>
    (earlier?.[side] ?? []).concat(
      isBulk(cause) ? await log.spokenOf(stated[side], counters.lastEntry) : triplesOf(stated[side]),
    );
  const statements = { counts: countsOf(outcome), added: await listed('added'), removed: await listed('removed') };
  if (!isBulk(cause)) return statements;
  return {
    ...statements,
    sources: {
      grown: await sourcesOf(state, stated.added, earlier?.sources?.grown),
      cut: await sourcesOf(state, stated.removed, earlier?.sources?.cut),
    },
  };
}

/** Undoing an undo puts the write before it back in force, and so on down the chain. */
async function markUndone({ log }: RegistryState, transaction: Transaction, undo: StoredEntry): Promise<void> {
  for (let later = undo; later.undoes !== undefined;) {
    const [earlier] = (await log.get([later.undoes])) as [StoredEntry];
    earlier.undoneBy = later.undoneBy === undefined ? later.id : undefined;
    await log.replace(transaction, [earlier]);
    later = earlier;
  }
}

/** Gives the id of the entry. */
export async function appendToLog(
  transaction: Transaction,
  outcome: Outcome,
  { by, ...remarks }: Pick<StoredEntry, 'by' | 'comment'> & Remarks,
): Promise<number> {
  const { state, cause, settings } = outcome;
  const entry: StoredEntry = {
    id: state.counters.lastEntry + 1,
    at: new Date().toISOString(),
    by,
    operation: cause,
    ...remarks,
    ...(settings.length > 0 && { settings }),
    ...(await statementsOf(outcome)),
  };
  await state.log.append(transaction, entry);
  await markUndone(state, transaction, entry);
  return entry.id;
}
