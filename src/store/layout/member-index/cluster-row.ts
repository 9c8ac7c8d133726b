import { countByte, findByte, type Span, spanOf, textOf } from '../../../collections/spans.js';
import type { TextList } from '../../../collections/text-list.js';
import { CHECKSUM_BYTES } from '../../checksum.js';
import { NumberReader, shortNumber, shortNumberBytes } from '../ascii-numbers.js';
import { Cluster, decodeSummary, type Head, readHead, type Summary } from '../cluster-record.js';
import { NEWLINE, SPACE } from '../member-page.js';
import type { Stems } from '../stems.js';
import type { MemberWriter, StemPhrases } from './member-writer.js';

/** Memory that holds many rows, one after another. */
export interface Chunk {
  bytes: Uint8Array;
  view: DataView;
}

/**
 * A row in a chunk comes after two numbers of three bytes: its length, and how far in its preferred member is, above three
 * marks. They take the place of the checksum and the separator, which `joinedClusters` gives as `ROW_END`s.
 */
export const ROW_HEADER_BYTES = CHECKSUM_BYTES + 1;
const lengthAt = (view: DataView, header: number): number => view.getInt32(header, true) & 0xffffff;
const markedAt = (view: DataView, header: number): number => view.getInt32(header + 2, true) >>> 8;
const MARK_BITS = 3;
/** The row's extras are more than the flags for guards and conflicts. */
const HAS_DETAILS = 1;
const HAS_RETIRED = 2;
/** The preferred URI is on another page, or is not written as it is. */
const IS_INDIRECT = 4;
const [COLON, LETTER_T, QUOTE] = [0x3a, 0x74, 0x22];
// The first four bytes after a quote. A quote within a text is escaped, so a text can at worst set a mark without need.
const [REPLACED, WRITTEN, BY] = ['replaced', 'written', 'by":'].map((word) => spanOf(word).view.getInt32(0, true));
const BY_BYTES = '"by":"'.length;

function marksOf({ bytes, view }: Chunk, from: number, to: number): number {
  let marks = 0;
  for (let at = findByte(view, QUOTE, from, to); at < to; at = findByte(view, QUOTE, at + 1, to)) {
    const word = view.getInt32(at + 1, true);
    if (word === REPLACED) marks |= HAS_RETIRED;
    else if (word === WRITTEN) marks |= IS_INDIRECT;
    else if (bytes[at + 1] === COLON && bytes[at + 2] !== LETTER_T) marks |= HAS_DETAILS;
  }
  return marks;
}

/** The extras run from `extras` to `extrasEnd`, and `preferred` is 0 if that member is not in the row. All are offsets in the chunk. */
export function writeHeader(
  chunk: Chunk,
  header: number,
  length: number,
  extras: number,
  extrasEnd: number,
  preferred: number,
): void {
  const offset = preferred - header - ROW_HEADER_BYTES;
  const marked =
    preferred === 0 ? HAS_DETAILS | IS_INDIRECT : (offset << MARK_BITS) | marksOf(chunk, extras, extrasEnd);
  chunk.view.setInt32(header, length, true);
  chunk.view.setInt32(header + 2, (marked << 8) | (length >>> 16), true);
}

/** A byte of the preferred member and one of the row's end, for `keepWarm`. */
export const peekInto = ({ bytes, view }: Chunk, header: number): number =>
  bytes[header + ROW_HEADER_BYTES + (markedAt(view, header) >>> MARK_BITS)]! ^ bytes[header + lengthAt(view, header)]!;

/** A row of `clusters` where it lies in memory. It makes no string and no object for a member. */
export class ClusterRow {
  private readonly marked: number;

  constructor(
    private readonly chunk: Chunk,
    private readonly header: number,
    private readonly stems: Stems,
    /** In a plain row, where the member that was asked for is. */
    private readonly member = 0,
  ) {
    this.marked = markedAt(chunk.view, header);
  }

  get length(): number {
    return lengthAt(this.chunk.view, this.header);
  }

  /** It has one page of members and no note that a resolution shows, and its preferred URI is written as it is. */
  get isPlain(): boolean {
    return (this.marked & HAS_DETAILS) === 0;
  }

  /** `preferredIn` gives the preferred URI as it goes into users' data. A plain row is direct. */
  get isDirect(): boolean {
    return (this.marked & IS_INDIRECT) === 0;
  }

  get hasRetired(): boolean {
    return (this.marked & HAS_RETIRED) !== 0;
  }

  isSameAs(other: ClusterRow | undefined): boolean {
    return other?.chunk === this.chunk && other.header === this.header;
  }

  /** The URIs that replace retired members. A stored URI has nothing that JSON escapes. */
  replacements(): Span[] {
    const { view } = this.chunk;
    const end = this.firstMember;
    const uris: Span[] = [];
    for (let at = findByte(view, QUOTE, this.start, end); at < end; at = findByte(view, QUOTE, at + 1, end)) {
      if (view.getInt32(at + 1, true) !== BY) continue;
      uris.push({ view, start: at + BY_BYTES, end: (at = findByte(view, QUOTE, at + BY_BYTES, end)) });
    }
    return uris;
  }

  head(): Head {
    return readHead(new NumberReader(this.chunk.bytes, this.start));
  }

  /** As a lookup gets it. */
  text(): string {
    return textOf({ view: this.chunk.view, start: this.start, end: this.start + this.length });
  }

  summary(): Summary {
    return decodeSummary(this.text(), this.stems);
  }

  /** Its key is not known, and is given as 0. */
  decoded(): Cluster {
    return new Cluster(0, this.chunk.bytes.subarray(this.start, this.start + this.length), this.stems);
  }

  /** Adds the preferred URI of a direct row to a list. */
  preferredIn(list: TextList): Span {
    const { bytes, view } = this.chunk;
    const digits = view.getUint16(this.preferred, true);
    const stem = this.stems.span(shortNumber(digits));
    const rest = this.preferred + shortNumberBytes(digits);
    const start = list.end;
    list.pushJoined(stem.view, 0, stem.end, view, rest, findByte(view, SPACE, rest, bytes.length));
    return { view: list.view, start, end: list.end - 1 };
  }

  /** Of the member that was asked for, in a plain row. */
  node(): number {
    const { bytes, view } = this.chunk;
    const lineEnd = findByte(view, NEWLINE, this.member, bytes.length);
    return this.nodeAt(lineEnd, countByte(view, SPACE, this.firstMember, this.member));
  }

  writeMember(writer: MemberWriter, start: StemPhrases): void {
    writer.members(this.chunk.view, this.member, this.start + this.length, start.of(this.stems));
  }

  writePreferred(writer: MemberWriter, start: StemPhrases): void {
    writer.members(this.chunk.view, this.preferred, this.start + this.length, start.of(this.stems));
  }

  /** Gives what `node` does, which it learns on the way. */
  writeMembers(writer: MemberWriter, first: StemPhrases, further: StemPhrases): number {
    const { stems, chunk, member } = this;
    const end = this.start + this.length;
    const lineEnd = writer.members(chunk.view, this.firstMember, end, first.of(stems), further.of(stems), member);
    return this.nodeAt(lineEnd, writer.beforeMarked);
  }

  private nodeAt(endOfMembers: number, position: number): number {
    return new NumberReader(this.chunk.bytes, endOfMembers + 1).skip(position).next();
  }

  private get preferred(): number {
    return this.start + (this.marked >>> MARK_BITS);
  }

  private get firstMember(): number {
    return findByte(this.chunk.view, NEWLINE, this.start, this.chunk.bytes.length) + 1;
  }

  private get start(): number {
    return this.header + ROW_HEADER_BYTES;
  }
}
