import type { ByteWriter, Phrase } from '../../../collections/byte-writer.js';
import { countByte, findByte, type Span, spanOf, textOf } from '../../../collections/spans.js';
import type { TextList } from '../../../collections/text-list.js';
import { NumberReader } from '../ascii-numbers.js';
import { Cluster, decodeSummary, type Head, readHead, type Summary } from '../cluster-record.js';
import { NEWLINE, SPACE } from '../member-page.js';
import type { Stems } from '../stems.js';
import type { StemPhrases } from './stem-phrases.js';

/** Memory that holds many rows, one after another. */
export interface Chunk {
  bytes: Uint8Array;
  view: DataView;
}

/** A row in a chunk comes after two numbers: its length, and how far in its preferred member is, above two marks. */
export const ROW_HEADER_BYTES = 8;
const MARK_BITS = 2;
/** The row's extras are more than the flags for guards and conflicts. */
const HAS_DETAILS = 1;
/** A member is retired, or the preferred URI is on another page or is not written as it is. */
const IS_INDIRECT = 2;
const [COLON, LETTER_T, QUOTE] = [0x3a, 0x74, 0x22];
const [REPLACED, WRITTEN] = ['replaced', 'written'].map((word) => spanOf(word).view.getInt32(0, true));

/** A quote within a text of the extras is escaped, so a word found there can only set a mark without need. */
function marksOf({ bytes, view }: Chunk, from: number, to: number): number {
  let marks = 0;
  for (let at = from; at < to; at++) {
    if (bytes[at] === COLON && bytes[at + 1] !== LETTER_T) marks |= HAS_DETAILS;
    if (bytes[at] !== QUOTE) continue;
    const word = view.getInt32(at + 1, true);
    if (word === REPLACED || word === WRITTEN) return HAS_DETAILS | IS_INDIRECT;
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
  chunk.view.setInt32(header + 4, marked, true);
}

/** A byte of the preferred member, for `keepWarm`. */
export const peekAtPreferred = ({ bytes, view }: Chunk, header: number): number =>
  bytes[header + ROW_HEADER_BYTES + (view.getInt32(header + 4, true) >>> MARK_BITS)]!;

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
    this.marked = chunk.view.getInt32(header + 4, true);
  }

  get length(): number {
    return this.chunk.view.getInt32(this.header, true);
  }

  /** It has one page of members and no note that a resolution shows, and its preferred URI is written as it is. */
  get isPlain(): boolean {
    return (this.marked & HAS_DETAILS) === 0;
  }

  /** No member is retired, and `preferredIn` gives what is written for them all. A plain row is direct. */
  get isDirect(): boolean {
    return (this.marked & IS_INDIRECT) === 0;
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
    const reader = new NumberReader(bytes, this.preferred);
    const stem = this.stems.span(reader.next());
    const start = list.end;
    list.pushJoined(stem.view, 0, stem.end, view, reader.at, findByte(view, SPACE, reader.at, bytes.length));
    return { view: list.view, start, end: list.end - 1 };
  }

  /** Of the member that was asked for, in a plain row. */
  node(): number {
    const { bytes, view } = this.chunk;
    const reader = new NumberReader(bytes, findByte(view, NEWLINE, this.member, bytes.length) + 1);
    return reader.skip(countByte(view, SPACE, this.firstMember, this.member)).next();
  }

  writeMember(writer: ByteWriter, start: StemPhrases): void {
    this.writeAt(writer, this.member, start.of(this.stems));
  }

  writePreferred(writer: ByteWriter, start: StemPhrases): void {
    this.writeAt(writer, this.preferred, start.of(this.stems));
  }

  writeMembers(writer: ByteWriter, first: StemPhrases, further: StemPhrases): void {
    const { bytes } = this.chunk;
    let starts = first.of(this.stems);
    const furtherStarts = further.of(this.stems);
    for (let at = this.firstMember; bytes[at] !== NEWLINE; starts = furtherStarts)
      at = this.writeAt(writer, at, starts);
  }

  /** Gives where the next member is. */
  private writeAt(writer: ByteWriter, member: number, starts: readonly Phrase[]): number {
    const reader = new NumberReader(this.chunk.bytes, member);
    return writer.phrase(starts[reader.next()]!).toSpace(this.chunk.view, reader.at, this.start + this.length) + 1;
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
