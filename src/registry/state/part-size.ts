import { PAGE_SIZE } from '../../collections/sparse-ints.js';
import { thresholds } from '../../common/thresholds.js';
import { type Counters, countUris } from './counters.js';

// Peaks measured on links, with a margin. Parts are planned from counts, and not from the memory in use, so that a dry
// run and its write take the same steps.
const BYTES_FOR_A_STATEMENT = 260;
/** Of a stored cluster that is read and made anew. */
const BYTES_FOR_A_MEMBER = 500;
/** One of `terms` and one of `nodes`. */
const BYTES_FOR_A_PAGE = 2000;
/** Where all are loaded, the columns of `nodes` are copied into plain arrays too. */
const BYTES_FOR_EVERY_PAGE = 3500;
const NAME_HASHES = 2 ** 31;

export interface Job {
  statements: number;
  /** What it holds besides, such as long literals. */
  extraBytes?: number;
  /** How many terms it may add. */
  newTerms?: number;
  /** How often one of its parts may meet a URI that another part brought. */
  crossings?: number;
}

/** The members of stored clusters that so many statements may bear on. A large cluster is the likelier to be met. */
function membersMet(counters: Readonly<Counters>, statements: number): number {
  const uris = countUris(counters);
  const weighted = Object.entries(counters.sizes).reduce((sum, [size, count]) => sum + Number(size) ** 2 * count, 0);
  return uris === 0 ? 0 : Math.min(uris, (2 * statements * weighted) / uris);
}

/** How many of a job's statements one part can take within `room` bytes. A job of no more than that needs no parts. */
export function statementsPerPart(room: number, counters: Readonly<Counters>, job: Job): number {
  const { extraBytes = 0, newTerms = 0, crossings = 0 } = job;
  const statements = Math.max(job.statements, 1);
  const members = membersMet(counters, statements) + crossings;
  const each = BYTES_FOR_A_STATEMENT + (extraBytes + members * BYTES_FOR_A_MEMBER) / statements;
  const terms = counters.nextTerm + newTerms;
  // Each member may lie on a page of its own, as may each term whose hash a new one happens to have.
  const pagesOfEach = (members / statements + terms / NAME_HASHES) * BYTES_FOR_A_PAGE;
  const allPages = (terms / PAGE_SIZE) * BYTES_FOR_EVERY_PAGE;
  return Math.floor(Math.max(room / (each + pagesOfEach), (room - allPages) / each, thresholds.statementsInLeastPart));
}
