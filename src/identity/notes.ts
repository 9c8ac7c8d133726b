import { compareText } from '../collections/maps.js';
import type { Meaning } from './meaning.js';
import type { Doubt, Ruling } from './merging/component.js';
import { namesSuccessor } from './retirement.js';
import { IS_URI, type KindConflict, kindOf, RULE_DOCUMENT } from './traits.js';
import { type Hold, isHold, type Verdict } from './verdict.js';

/**
 * What a cluster knows besides its members. Notes are facts about single nodes and statements, so the notes of
 * merged clusters are the union of their notes. Numbers are term ids; `other` is a node at the statement's far end.
 */
export type Note = DocumentNote | TopicNote | ReplacedNote | ReviewNote | ConflictNote;

export interface DocumentNote {
  type: 'document';
  role: string;
  /** Absent for a blank document. */
  uri?: string;
  other?: number;
  /** It counts only once the described cluster holds a thing. */
  ifThing?: true;
}

export interface TopicNote {
  type: 'topic';
  role: string;
  other: number;
  ifThing?: true;
}

/** The member with this key is retired. */
export interface ReplacedNote {
  type: 'replaced';
  key: string;
  by?: string;
  /** For an imported replacement: the node of `by`. */
  successor?: number;
}

/** A cluster holds at most one node under each guard. */
export interface GuardNote {
  type: 'guard';
  guard: string;
  node: number;
  term: number;
  /** For a curator's guard: the node at its other end. */
  against?: number;
}

/** A contested link leads to that node's cluster, so a change to either cluster may shift the border. */
export interface RivalNote {
  type: 'rival';
  other: number;
}

/** The cluster looks like several things. Its `rivals` are nodes. */
export interface DoubtNote extends Doubt {
  type: 'doubt';
}

/** A link that is proposed, and waits in the queue. */
export interface CandidateNote extends Omit<HeldLink, 'type' | 'settled'> {
  type: 'candidate';
}

/** A candidate leads here from that node's cluster. */
interface ProposedNote {
  type: 'proposed';
  other: number;
}

/** What a resolution does not show, and is no conflict. */
type ReviewNote = GuardNote | RivalNote | DoubtNote | CandidateNote | ProposedNote;

export type ConflictNote = HeldNote | KindNote | VariantsNote;

interface HeldLink {
  type: 'held';
  subject: number;
  object: number;
  context: number;
  other: number;
  /** A curator's decision explains why it does not merge. */
  settled?: true;
}

/** A link that would merge but for the other links around it. Its rivals, `between`, are nodes. */
export interface ContestedNote extends HeldLink, Ruling {
  curated?: true;
}

export type HeldNote = (HeldLink & { reason: Hold }) | ContestedNote;

export const isContested = (note: HeldNote): note is ContestedNote => 'between' in note;

export interface KindNote {
  type: 'kind';
  reason: KindConflict;
  node: number;
}

/** Two spellings of one node that a guard declares different. */
export interface VariantsNote {
  type: 'variants';
  guard: string;
  subject: number;
  object: number;
}

const REVIEW_NOTES = new Set<Note['type']>(['guard', 'rival', 'doubt', 'candidate', 'proposed']);
export const isReviewNote = (note: Note): note is ReviewNote => REVIEW_NOTES.has(note.type);
export const isConflictNote = (note: Note): note is ConflictNote =>
  note.type === 'held' || note.type === 'kind' || note.type === 'variants';
export const isOpenConflict = (note: Note): note is ConflictNote =>
  isConflictNote(note) && !(note.type === 'held' && note.settled);

/** The URIs that replace the member with this key, or undefined if it is live. */
export function replacementsOf(notes: Note[] | undefined, key: string): string[] | undefined {
  const own = notes?.filter((note): note is ReplacedNote => note.type === 'replaced' && note.key === key);
  return own?.length ? own.flatMap(({ by }) => by ?? []) : undefined;
}

const pairGuard = (a: number, b: number): string => `pair ${Math.min(a, b)} ${Math.max(a, b)}`;
const groupGuard = (owner: number): string => `group ${owner}`;
export const namespaceGuard = (index: number, space = ''): string => `namespace ${index} ${space}`.trimEnd();

export function parseGuard(guard: string): { type: 'pair' | 'group' | 'namespace'; id: number } {
  const [type, id] = guard.split(' ');
  return { type: type as 'pair' | 'group' | 'namespace', id: Number(id) };
}

export interface End {
  term: number;
  node: number;
  traits: number;
}

/** Gives the forms of a term that is a URI. Most notes need none. */
interface Uris {
  canonicalOf(term: number): string;
  keyOf(term: number): string;
}

export interface NotedStatement {
  subject: End;
  object: End;
  context: number;
  meaning: Meaning;
  /** For a link. */
  verdict?: Verdict;
}

export type AddNote = (node: number, note: Note) => void;

function noteHeld({ subject, object, context }: NotedStatement, reason: Hold, add: AddNote): void {
  add(subject.node, { type: 'held', reason, subject: subject.term, object: object.term, context, other: object.node });
}

/** `nodeAt` gives the node of each member that the ruling names. */
export function noteContested(
  {
    subject,
    object,
    context,
    curated,
  }: Record<'subject' | 'object', Pick<End, 'term' | 'node'>> & { context: number; curated: boolean },
  { reason, between, guard, namespaces, tied, outranked }: Ruling,
  nodeAt: (member: number) => number,
  add: AddNote,
): void {
  const [a, b] = [nodeAt(between[0]), nodeAt(between[1])];
  add(subject.node, {
    type: 'held',
    reason,
    subject: subject.term,
    object: object.term,
    context,
    other: object.node,
    between: [Math.min(a, b), Math.max(a, b)],
    guard,
    namespaces,
    tied,
    outranked,
    curated: curated || undefined,
  });
  add(subject.node, { type: 'rival', other: object.node });
  add(object.node, { type: 'rival', other: subject.node });
}

/** The notes that a statement leaves on its ends when it does not merge them. */
export function noteStatement(statement: NotedStatement, uris: Uris, add: AddNote): void {
  const { subject, object, meaning, verdict } = statement;
  const describes = (page: End, topic: End, role: string, ifThing?: true): void => {
    const uri = page.traits & IS_URI ? uris.canonicalOf(page.term) : undefined;
    add(topic.node, { type: 'document', role, uri, other: page.node, ifThing });
    add(page.node, { type: 'topic', role, other: topic.node, ifThing });
  };
  const guards = (guard: string, { node, term }: End, other?: End): void =>
    add(node, { type: 'guard', guard, node, term, against: meaning.isCurated ? other!.node : undefined });
  const replaced = (old: End, successor: End): void => {
    if (!(old.traits & successor.traits & IS_URI)) return;
    const [uri, by] = [uris.canonicalOf(old.term), uris.canonicalOf(successor.term)];
    const counts =
      meaning.isCurated || namesSuccessor({ uri, traits: old.traits }, { uri: by, traits: successor.traits });
    const replacement = counts && { by, successor: meaning.isCurated ? undefined : successor.node };
    add(old.node, { type: 'replaced', key: uris.keyOf(old.term), ...replacement });
  };

  if (verdict && isHold(verdict)) noteHeld(statement, verdict, add);
  if (verdict === 'document-link' || (verdict === 'page-link' && !meaning.weakness)) {
    const [page, topic] = kindOf(subject.traits) === 'document' ? [subject, object] : [object, subject];
    describes(page, topic, 'page', page.traits & RULE_DOCUMENT ? undefined : true);
  } else if (verdict === 'reference') describes(object, subject, 'reference');
  else if (verdict === 'topic') describes(subject, object, 'page');
  else if (meaning.relation === 'page' || meaning.relation === 'url') describes(object, subject, meaning.role);
  else if (meaning.relation === 'topic') describes(subject, object, meaning.role);
  else if (meaning.relation === 'replaced-by') replaced(subject, object);
  else if (meaning.relation === 'replaces') replaced(object, subject);
  else if (meaning.relation === 'different-among') guards(groupGuard(object.term), subject);
  else if (meaning.relation === 'different') {
    guards(pairGuard(subject.node, object.node), subject, object);
    guards(pairGuard(subject.node, object.node), object, subject);
  } else if (meaning.relation === 'candidate') {
    const { context } = statement;
    add(subject.node, { type: 'candidate', subject: subject.term, object: object.term, context, other: object.node });
    add(object.node, { type: 'proposed', other: subject.node });
  }
}

/**
 * Marks the links that a curator's decision explains. A write weighs a whole tangle together, so for a contested link a
 * guard anywhere between the two clusters counts. For any other link it must name the link's far end. Such a guard
 * also sets aside an imported replacement.
 */
function withDecisions(notes: Note[], clusterOf: (node: number) => number): Note[] {
  const against = new Set(notes.flatMap((note) => (note.type === 'guard' && note.against) || []));
  const clusters = new Set(Array.from(against, clusterOf));
  return notes.map((note) => {
    if (note.type === 'replaced' && against.has(note.successor!)) return { type: 'replaced', key: note.key };
    if (note.type !== 'held') return note;
    const isSettled = isContested(note)
      ? !note.curated && (clusters.has(clusterOf(note.other)) || (note.outranked && !note.tied))
      : against.has(note.other);
    return isSettled ? { ...note, settled: true } : note;
  });
}

const bearsDecision = (note: Note): boolean =>
  note.type === 'guard' ? note.against !== undefined : 'outranked' in note && note.outranked === true;

/** These tell nearly all notes apart, which spares making JSON of them. */
const SORTED_BY = [
  'type',
  'role',
  'uri',
  'key',
  'by',
  'guard',
  'reason',
  'subject',
  'object',
  'node',
  'other',
] as const;

type Sortable = Partial<Record<(typeof SORTED_BY)[number], string | number>>;

function compareNotes(a: Sortable, b: Sortable): number {
  for (const field of SORTED_BY) {
    const [x = '', y = ''] = [a[field], b[field]];
    if (x !== y) return x < y ? -1 : 1;
  }
  return compareText(JSON.stringify(a), JSON.stringify(b));
}

/** One cluster's notes, each once and in a fixed order, less those whose far end has joined it. */
export function settleNotes(notes: Note[], cluster: number, clusterOf: (node: number) => number): Note[] {
  const settled: Note[] = [];
  let guarded: Map<string, Set<number>> | undefined;
  for (const note of notes.some(bearsDecision) ? withDecisions(notes, clusterOf) : notes) {
    if (note.type === 'variants' || ('other' in note && note.other && clusterOf(note.other) === cluster)) continue;
    settled.push(note);
    if (note.type !== 'guard') continue;
    guarded ??= new Map();
    guarded.set(note.guard, (guarded.get(note.guard) ?? new Set<number>()).add(note.term));
  }
  for (const [guard, terms] of guarded ?? []) {
    if (terms.size < 2) continue;
    const [subject, object] = [...terms].sort((a, b) => a - b) as [number, number];
    settled.push({ type: 'variants', guard, subject, object });
  }
  if (settled.length < 2) return settled;
  return settled.sort(compareNotes).filter((note, at) => at === 0 || compareNotes(settled[at - 1]!, note) !== 0);
}
