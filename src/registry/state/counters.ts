import { isOpenConflict, type Note } from '../../identity/notes.js';
import { FIRST_TERM } from '../../store/layout/term-pages.js';
import type { QuestionType } from '../queue/question-types.js';

export const STATE_KEY = 1;
export const CONFIG_KEY = 2;
export const STEMS_KEY = 3;
/** The symbolic links through which sources were imported. */
export const SYMLINKS_KEY = 16;
/** The curators, with the hashes of their tokens. */
export const TOKENS_KEY = 32;

/** What a rebuild makes anew. */
export interface Totals {
  statements: number;
  /** These three are only to plan memory by. The first is what the pages of terms take beyond their usual size. */
  longTextBytes: number;
  contexts: number;
  notes: number;
  /** The open ones. */
  conflicts: number;
  held: number;
  /** The held links that a curator's decision explains. */
  settled: number;
  /** How many open questions of each type the queue has. */
  questions: Partial<Record<QuestionType, number>>;
  /** How many clusters there are of each size, single URIs included. */
  sizes: Record<number, number>;
}

/** The registry's counters, in one row that every write replaces. */
export interface Counters extends Totals {
  /** How many writes have been committed. */
  version: number;
  nextTerm: number;
  /** For rows of `clusters` and `members`. */
  nextKey: number;
  lastChange: number;
  /** The id of the log's latest entry. */
  lastEntry: number;
  /** The cursor from which moves are recorded. The release of format 2 recorded none. */
  movesFrom?: number;
  /** The version that `compact` last erased text from. */
  compactedAt?: number;
  /** Ranges of terms, as (first, end), whose ids follow the byte order of their text. Other URIs are in `spellings`. */
  sortedRuns: [number, number][];
}

export const emptyTotals = (): Totals => ({
  statements: 0,
  longTextBytes: 0,
  contexts: 0,
  notes: 0,
  conflicts: 0,
  held: 0,
  settled: 0,
  questions: {},
  sizes: {},
});

export const countUris = ({ sizes }: Totals): number =>
  Object.entries(sizes).reduce((sum, [size, count]) => sum + Number(size) * count, 0);

export function emptyState(): Counters {
  return {
    ...emptyTotals(),
    version: 0,
    nextTerm: FIRST_TERM,
    nextKey: 1,
    lastChange: 0,
    lastEntry: 0,
    sortedRuns: [],
  };
}

/** Adds a cluster to the totals, or with a sign of -1 takes it off. */
export function countCluster(totals: Totals, size: number, notes: Note[], sign: 1 | -1): void {
  if (size > 0 && (totals.sizes[size] = (totals.sizes[size] ?? 0) + sign) === 0) delete totals.sizes[size];
  totals.notes += sign * notes.length;
  for (let i = 0; i < notes.length; i++) {
    if (isOpenConflict(notes[i]!)) totals.conflicts += sign;
    else if (notes[i]!.type === 'held') totals.settled += sign;
    if (notes[i]!.type === 'held') totals.held += sign;
  }
}
