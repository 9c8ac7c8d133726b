import { PAGE_SIZE } from '../../collections/sparse-ints.js';
import { thresholds } from '../../common/thresholds.js';
import { FIRST_TERM } from '../../store/layout/term-pages.js';
import { type Counters, countUris } from './counters.js';

// Measured peaks, with a margin. Parts are planned from counts, and not from the memory in use, so that a dry run and
// its write take the same steps.
const BYTES_FOR_A_STATEMENT = 260;
/** With its text, and what a write learns of it. */
const BYTES_FOR_A_CONTEXT = 1000;
const BYTES_FOR_A_NOTE = 350;
/** A text is held as it came, and as it is stored. */
const COPIES_OF_A_TEXT = 2;
/** Of a stored cluster that is read and made anew. */
const BYTES_FOR_A_MEMBER = 500;
/** One of `terms` and one of `nodes`. */
const BYTES_FOR_A_PAGE = 2000;
/** Where all are loaded, the columns of `nodes` are copied into plain arrays too. */
const BYTES_FOR_EVERY_PAGE = 3500;
/** A least part has fewer statements where they would take more than this. */
const BYTES_IN_LEAST_PART = 2 ** 23;
const NAME_HASHES = 2 ** 31;

/** What some statements hold, as far as it bears on memory. */
export interface Load {
  statements: number;
  /** Of their objects. */
  textBytes: number;
  contexts: number;
  notes: number;
}

export interface Job extends Load {
  /** How many terms it may add. */
  newTerms?: number;
  /** How often one of its parts may meet a URI that another part brought. */
  crossings?: number;
}

/** So many stored statements, taken to be like the rest. */
export function storedLoad(counters: Readonly<Counters>, statements: number): Load {
  const { longTextBytes, contexts, notes } = counters;
  const share = Math.min(1, statements / Math.max(counters.statements, 1));
  return { statements, textBytes: longTextBytes * share, contexts: contexts * share, notes: notes * share };
}

/** Gives the members of stored clusters that so many statements may bear on. A large cluster is the likelier to be met. */
export function membersMetIn(counters: Readonly<Counters>): (statements: number) => number {
  const uris = countUris(counters);
  const weighted = Object.entries(counters.sizes).reduce((sum, [size, count]) => sum + Number(size) ** 2 * count, 0);
  return (statements) => (uris === 0 ? 0 : Math.min(uris, (2 * statements * weighted) / uris));
}

/**
 * How many of a job's statements one part can take within `room` bytes. A job of no more than that needs no parts.
 * A caller that asks often makes `membersMet` once.
 */
export function statementsPerPart(
  room: number,
  counters: Readonly<Counters>,
  job: Job,
  membersMet = membersMetIn(counters),
): number {
  const { textBytes, contexts, notes, newTerms = 0, crossings = 0 } = job;
  const statements = Math.max(job.statements, 1);
  const members = membersMet(statements) + crossings;
  const held = COPIES_OF_A_TEXT * textBytes + contexts * BYTES_FOR_A_CONTEXT + notes * BYTES_FOR_A_NOTE;
  const ofMember =
    BYTES_FOR_A_MEMBER + (BYTES_FOR_A_NOTE * (counters.notes + notes)) / (counters.statements + statements);
  const each = BYTES_FOR_A_STATEMENT + (held + members * ofMember) / statements;
  const terms = counters.nextTerm + newTerms;
  // Each member may lie on a page of its own, as may each term whose hash a new one happens to have.
  const pagesOfEach = members / statements + terms / NAME_HASHES;
  // Small writes put URIs and long texts on one page, and a long text that is stored already lies among others like it.
  const longPages =
    PAGE_SIZE *
    ((pagesOfEach * counters.longTextBytes) / terms + Math.min(textBytes, counters.longTextBytes) / statements);
  const allPages = (terms / PAGE_SIZE) * BYTES_FOR_EVERY_PAGE + counters.longTextBytes;
  const least = Math.min(thresholds.statementsInLeastPart, BYTES_IN_LEAST_PART / (each + longPages));
  const withOwnPages = room / (each + pagesOfEach * BYTES_FOR_A_PAGE + longPages);
  return Math.floor(Math.max(withOwnPages, (room - allPages) / each, least, 1));
}

/** Cuts the terms into ranges that can each be named within `room` bytes, and gives where those end. */
export function endsOfTermRanges(room: number, pageBytes: Int32Array, endOfTerms: number): number[] {
  const most = Math.max(room, thresholds.statementsInLeastPart * BYTES_FOR_A_STATEMENT);
  const ends: number[] = [];
  let taken = 0;
  pageBytes.forEach((bytes, page) => {
    const needed = PAGE_SIZE * BYTES_FOR_A_STATEMENT + COPIES_OF_A_TEXT * bytes;
    if (taken > 0 && taken + needed > most) {
      ends.push(FIRST_TERM + page * PAGE_SIZE);
      taken = 0;
    }
    taken += needed;
  });
  return [...ends, endOfTerms];
}
