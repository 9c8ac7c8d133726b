import { compareSpans, type Span, spanOf, textOf, viewOf } from '../../collections/spans.js';
import type { TextList } from '../../collections/text-list.js';
import type { Note } from '../../identity/notes.js';
import { type Kind, KINDS } from '../../identity/traits.js';
import { parseRow, parseWithNotes, type Pause } from './long-notes.js';
import { damaged } from './pages.js';
import { RowWriter } from './row-bytes.js';
import { MAX_NUMBER_BYTES, NumberReader, writeNumber } from './ascii-numbers.js';
import { type Member, MemberPage, NEWLINE, readUris, roomFor, writeMembers } from './member-page.js';

import type { Stems } from './stems.js';

/** The parts that most clusters lack. They are stored as JSON. */
export interface Extras {
  /** Set when the preferred URI is not on the first page of members. */
  preferred?: string;
  /** How the preferred URI is written into users' data, if not as it is. */
  written?: string;
  blanks?: number[];
  /** The further pages of members: the first URI of each, and its key in `members`. The cluster's own key there has its census. */
  pages?: [first: string, key: number][];
  /** The notes that a resolution shows. Guards and conflicts have rows of their own. */
  notes?: Note[];
  hasGuards?: true;
  hasConflicts?: true;
}

export interface Head {
  /** The oldest URI's node, which gives the cluster its id; 0 if all members are blank. */
  anchor: number;
  kind: Kind;
  size: number;
  /** Of the preferred URI. */
  rank: number;
}

/** All that a usual resolution needs. */
export interface Summary extends Head {
  readonly preferred: string;
  /** The first page of members. */
  readonly uris: string[];
  extras: Extras;
}

/** A cluster as a write handles it. */
export interface Outline extends Head {
  readonly preferredUri: Span;
}

/** An earlier cluster, and how many of its URIs a new one has. */
export interface Origin {
  cluster: Cluster;
  mention: Outline;
  uris: number;
}

export const NO_EXTRAS: Extras = Object.freeze({});
const NO_NOTES = Object.freeze([]) as never[];
export const NO_URI = spanOf('');

const HEAD_NUMBERS = 5;
const writer = new RowWriter();

export function encodeMembers(members: Member[], stems: Stems): Uint8Array {
  writer.begin(roomFor(members));
  writeMembers(writer, members, stems);
  return writer.finish();
}

/** A line of five numbers and any extras as JSON, then the first page of members. */
export function encodeCluster(cluster: Outline, members: Member[], given: Extras, stems: Stems): Uint8Array {
  const { preferredUri } = cluster;
  let place = members.indexOf(preferredUri as Member);
  if (place < 0) place = members.findIndex((member) => compareSpans(member, preferredUri) === 0);
  const extras = place < 0 && cluster.size > 0 ? { ...given, preferred: textOf(preferredUri) } : given;
  const json = extras === NO_EXTRAS ? '' : JSON.stringify(extras);
  writer.begin(HEAD_NUMBERS * MAX_NUMBER_BYTES + (json ? Buffer.byteLength(json) : 0) + 1 + roomFor(members));
  writeNumber(writer, cluster.anchor);
  writeNumber(writer, KINDS.indexOf(cluster.kind));
  writeNumber(writer, cluster.size);
  writeNumber(writer, cluster.rank);
  writeNumber(writer, place + 1);
  if (json) writer.text(json);
  writer.byte(NEWLINE);
  writeMembers(writer, members, stems);
  return writer.finish();
}

/** `place` is the preferred URI's position on the first page of members, from 1. It is 0 if it is on another. */
export function readHead(numbers: NumberReader): Head & { place: number } {
  return {
    anchor: numbers.next(),
    kind: KINDS[numbers.next()]!,
    size: numbers.next(),
    rank: numbers.next(),
    place: numbers.next(),
  };
}

/** For a lookup, which gets the row as text. */
export function decodeSummary(text: string, stems: Stems): Summary {
  const numbers = new NumberReader(text);
  const { anchor, kind, size, rank, place } = readHead(numbers);
  const headEnd = text.indexOf('\n', numbers.at);
  const extras = headEnd === numbers.at ? NO_EXTRAS : parseRow<Extras>(text.slice(numbers.at, headEnd));
  const uris = readUris(text, headEnd + 1, stems);
  return { anchor, kind, size, rank, preferred: place > 0 ? uris[place - 1]! : (extras.preferred ?? ''), uris, extras };
}

/** The extras of a long row, read with pauses. */
export async function readLongExtras(row: Uint8Array, pause: Pause): Promise<Extras | undefined> {
  const numbers = new NumberReader(row);
  readHead(numbers);
  const [start, end] = [numbers.at, row.indexOf(NEWLINE, numbers.at)];
  await pause();
  return end > start ? parseWithNotes(textOf({ view: viewOf(row), start, end }), pause) : undefined;
}

/** The node of one member of a row that was read as text, by its place on the first page. */
export function decodeNode(text: string, place: number): number {
  const nodes = new NumberReader(text, text.lastIndexOf('\n') + 1);
  for (let skipped = 0; skipped < place; skipped++) nodes.next();
  return nodes.next();
}

/** A stored cluster. */
export class Cluster extends MemberPage implements Summary {
  readonly anchor: number;
  readonly kind: Kind;
  readonly size: number;
  readonly rank: number;
  readonly extras: Extras;
  /** Its guards and conflicts are among them only if it came from `loadNoted`. */
  notes: Note[];
  private readonly place: number;
  private decodedPreferred: string | undefined = undefined;

  constructor(
    readonly key: number,
    row: Uint8Array,
    stems: Stems,
    /** From `readLongExtras`. */
    extras?: Extras,
  ) {
    super(row, stems);
    const numbers = new NumberReader(row);
    ({ anchor: this.anchor, kind: this.kind, size: this.size, rank: this.rank, place: this.place } = readHead(numbers));
    const start = numbers.at;
    const end = row[start] === NEWLINE ? start : row.indexOf(NEWLINE, start);
    if (end < 0) throw damaged("A row of the registry's clusters is cut short");
    this.extras = extras ?? (end === start ? NO_EXTRAS : parseRow(textOf({ view: viewOf(row), start, end })));
    this.notes = this.extras.notes ?? NO_NOTES;
    this.start = end + 1;
  }

  get preferred(): string {
    return (this.decodedPreferred ??= this.place > 0 ? this.uriAt(this.place - 1) : (this.extras.preferred ?? ''));
  }

  /** The node of the preferred URI, or 0 if that is on a further page. */
  get preferredNode(): number {
    return this.place > 0 ? this.nodes[this.place - 1]! : 0;
  }

  /** The preferred URI as it goes into users' data. */
  get written(): string {
    return this.extras.written ?? this.preferred;
  }

  /** The preferred URI is one of its first page of members, if they are given. Otherwise its bytes are kept in `list`. */
  outline(list: TextList, members?: Member[]): Outline {
    const { anchor, kind, size, rank, place } = this;
    const preferredUri = place > 0 ? (members?.[place - 1] ?? this.spanAt(place - 1, list)) : spanOf(this.preferred);
    return { anchor, kind, size, rank, preferredUri };
  }
}
