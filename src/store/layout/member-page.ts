import { findByte, type Span, textOf, viewOf } from '../../collections/spans.js';
import type { TextList } from '../../collections/text-list.js';
import type { RowWriter } from './row-bytes.js';
import { MAX_NUMBER_BYTES, NumberReader, writeNumber } from './ascii-numbers.js';
import type { Stems } from './stems.js';

export const NEWLINE = 0x0a;
export const SPACE = 0x20;

/** A canonical URI, as a write handles it. */
export interface Member extends Span {
  node: number;
  /** The number of a stem that the URI starts with, or 0. */
  stem: number;
}

/** URIs in code unit order, each beside its node, as a read handles them. */
export interface Members {
  readonly uris: string[];
  readonly nodes: number[];
}

/** The members of a cluster as they are stored: those in its own row, and the further pages. */
export interface PagedMembers {
  first: Member[];
  /** The first URI of each page, and its key in `members`. */
  pages: [first: string, key: number][] | undefined;
  size: number;
}

export function roomFor(members: Member[]): number {
  let room = 1;
  for (let i = 0; i < members.length; i++) room += members[i]!.end - members[i]!.start + 1 + 2 * MAX_NUMBER_BYTES;
  return room;
}

/** Two lines: each URI as its stem, its rest and a space; then their nodes. */
export function writeMembers(writer: RowWriter, members: Member[], stems: Stems): void {
  for (let i = 0; i < members.length; i++) {
    const { view, start, end, stem } = members[i]!;
    writeNumber(writer, stem);
    writer.bytes(view, start + stems.span(stem).end, end);
    writer.byte(SPACE);
  }
  writer.byte(NEWLINE);
  for (let i = 0; i < members.length; i++) writeNumber(writer, members[i]!.node);
}

/** The URIs of the line that starts here, in a row that was read as text. */
export function readUris(text: string, start: number, stems: Stems): string[] {
  const uris: string[] = [];
  for (const reader = new NumberReader(text, start); text.charCodeAt(reader.at) > SPACE;) {
    const stem = stems.text(reader.next());
    const end = text.indexOf(' ', reader.at);
    if (end < 0) break;
    uris.push(stem + text.slice(reader.at, end));
    reader.at = end + 1;
  }
  return uris;
}

/** Stored members, which are decoded only as far as they are asked for. */
export class MemberPage implements Members {
  private decodedUris: string[] | undefined = undefined;
  private decodedNodes: number[] | undefined = undefined;
  /** The last position asked for, and where it starts. Each part of a cluster that splits asks for the same one. */
  private foundPosition = -1;
  private foundAt = 0;

  constructor(
    private readonly row: Uint8Array,
    private readonly stems: Stems,
    /** Where the URIs start. */
    protected start = 0,
  ) {}

  get uris(): string[] {
    const { row, start, stems } = this;
    return (this.decodedUris ??= readUris(textOf({ view: viewOf(row), start, end: this.end + 1 }), 0, stems));
  }

  /** One URI, by its position from 0, without decoding the others. */
  protected uriAt(position: number): string {
    if (this.decodedUris) return this.decodedUris[position]!;
    const { row } = this;
    const reader = this.readerAt(position);
    const stem = this.stems.text(reader.next());
    return stem + textOf({ view: viewOf(row), start: reader.at, end: row.indexOf(SPACE, reader.at) });
  }

  /** The same as bytes, which are kept in `list`. */
  protected spanAt(position: number, list: TextList): Span {
    const reader = this.readerAt(position);
    const [head, view] = [this.stems.span(reader.next()), viewOf(this.row)];
    list.pushJoined(head.view, 0, head.end, view, reader.at, findByte(view, SPACE, reader.at, this.row.length));
    return list.span(list.length - 1);
  }

  get nodes(): number[] {
    if (this.decodedNodes) return this.decodedNodes;
    const nodes: number[] = [];
    for (const reader = new NumberReader(this.row, this.end + 1); reader.at < this.row.length;)
      nodes.push(reader.next());
    return (this.decodedNodes = nodes);
  }

  /** Decodes the members as bytes, which are kept in `list`. */
  members(list: TextList): Member[] {
    const { row, stems } = this;
    const [view, lastEnd] = [viewOf(row), this.end];
    const nodes = new NumberReader(row, lastEnd + 1);
    const members: Member[] = [];
    for (const reader = new NumberReader(row, this.start); reader.at < lastEnd;) {
      const stem = reader.next();
      const head = stems.span(stem);
      const end = findByte(view, SPACE, reader.at, lastEnd);
      const start = list.end;
      list.pushJoined(head.view, 0, head.end, view, reader.at, end);
      members.push({ view: list.view, start, end: list.end - 1, node: nodes.next(), stem });
      reader.at = end + 1;
    }
    return members;
  }

  private readerAt(position: number): NumberReader {
    const { row } = this;
    if (position !== this.foundPosition) {
      let at = this.start;
      for (let left = position; left > 0 && at < row.length;) if (row[at++] === SPACE) left--;
      [this.foundPosition, this.foundAt] = [position, at];
    }
    return new NumberReader(row, this.foundAt);
  }

  private get end(): number {
    let end = this.row.length - 1;
    while (end > this.start && this.row[end] !== NEWLINE) end--;
    return end;
  }
}
