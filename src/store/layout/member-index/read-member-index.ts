import { ENTRY_INTS, HashEntries } from '../../../collections/hash-entries.js';
import { IntList } from '../../../collections/int-list.js';
import { inSlices } from '../../../collections/maps.js';
import { findByte, viewOf } from '../../../collections/spans.js';
import { workAhead } from '../../../collections/work-ahead.js';
import { thresholds } from '../../../common/thresholds.js';
import { ROW_END, type Tables } from '../../contract.js';
import { NumberReader } from '../ascii-numbers.js';
import { readHead } from '../cluster-record.js';
import { NEWLINE } from '../member-page.js';
import type { Stems } from '../stems.js';
import { type Chunk, ClusterRow, ROW_HEADER_BYTES, writeHeader } from './cluster-row.js';
import { builderHere, builderOnThread, type IndexBuilder } from './index-builder.js';
import { MemberHasher } from './member-hash.js';
import { CHUNK_BITS, MemberIndex, OFFSET_MASK } from './member-index.js';

const CHUNK_BYTES = 1 << CHUNK_BITS;
export const MAX_INDEX_BYTES = 2 ** 31 - CHUNK_BYTES;
/** With its entry, for URIs such as Wikidata's and DBpedia's. */
const USUAL_MEMBER_BYTES = 45;
const KEYS_PER_READ = 512;
const PAGES_PER_READ = 32;
const ENTRIES_PER_PUT = 16_384;
const PUTS_AHEAD = 32;
const CLOSING_BRACE = 0x7d;

interface Extent {
  /** Of all clusters together. */
  members: number;
  /** Above that of every cluster. */
  nextKey: number;
  /** Reading stops when the index has this size. */
  maxBytes: number;
}

type Paged = [owner: number, keys: number[]];

/** The length of as many joined rows as fit into `room` bytes, with the gap after the last. */
function wholeRowsIn(rows: Uint8Array, room: number): number {
  if (rows.length <= room) return rows.length;
  let end = room < ROW_HEADER_BYTES ? 0 : rows.lastIndexOf(ROW_END, room - ROW_HEADER_BYTES) + 1;
  while (rows[end] === ROW_END) end++;
  return end;
}

/** Copies rows into chunks, and lists an entry for each of their members. */
class RowCopier {
  readonly chunks: Chunk[] = [];
  private readonly entries = new IntList();
  private readonly hasher: MemberHasher;
  private used = CHUNK_BYTES;

  constructor(
    private readonly stems: Stems,
    /** How many more members it takes. */
    private room: number,
    private readonly maxBytes: number,
    private readonly builder: IndexBuilder,
  ) {
    this.hasher = new MemberHasher(stems);
  }

  /** Gives the entries in batches, each of which is good until the next is asked for. */
  async *copyAll(tables: Tables, nextKey: number): AsyncGenerator<Int32Array> {
    const { entries } = this;
    for (let from = 0; from < nextKey && this.room > 0; from += KEYS_PER_READ) {
      for (const [owner, keys] of await this.addClusters(await tables.joinedClusters(from, from + KEYS_PER_READ - 1)))
        for (const some of inSlices(keys, PAGES_PER_READ))
          for (const page of await tables.get('members', some)) if (page) await this.addPage(page, owner);
      if (entries.length < ENTRIES_PER_PUT * ENTRY_INTS) continue;
      yield entries.values();
      entries.length = 0;
    }
    yield entries.values();
  }

  /** Gives the places of those that have further pages of members, with the keys of the pages. */
  private async addClusters(joined: Uint8Array): Promise<Paged[]> {
    const paged: Paged[] = [];
    for (let rows = joined; rows.length > 0;) {
      let length = wholeRowsIn(rows, CHUNK_BYTES - this.used);
      if (length === 0 && !(await this.addChunk())) break;
      length ||= wholeRowsIn(rows, CHUNK_BYTES - this.used);
      this.listRows(this.copy(rows.subarray(0, length)), paged);
      rows = rows.subarray(length);
    }
    return paged;
  }

  /** Goes through the last chunk from this offset on. */
  private listRows(from: number, paged: Paged[]): void {
    const { used, entries } = this;
    const chunk = this.chunks.at(-1)!;
    const reader = new NumberReader(chunk.bytes);
    for (let start = from; start < used;) {
      const header = start - ROW_HEADER_BYTES;
      const owner = ((this.chunks.length - 1) << CHUNK_BITS) | header;
      const extrasEnd = findByte(chunk.view, NEWLINE, start, used);
      // Without extras, all that is needed of the head is its last number.
      const hasExtras = chunk.bytes[extrasEnd - 1] === CLOSING_BRACE;
      reader.at = hasExtras ? start : extrasEnd;
      const head = hasExtras ? readHead(reader) : undefined;
      const place = head ? head.place : reader.back().next();
      const extras = reader.at;
      const first = entries.length;
      reader.at = extrasEnd + 1;
      this.listMembers(reader, owner);
      const listed = (entries.length - first) / ENTRY_INTS;
      const preferred = place > 0 && place <= listed ? entries.data[first + (place - 1) * ENTRY_INTS + 1]! : 0;
      const end = findByte(chunk.view, ROW_END, reader.at, used);
      writeHeader(chunk, header, end - start, extras, extrasEnd, preferred & OFFSET_MASK);
      const pages =
        head && listed < head.size ? new ClusterRow(chunk, header, this.stems).decoded().extras.pages : undefined;
      if (pages) paged.push([owner, pages.map(([, page]) => page)]);
      start = end + ROW_HEADER_BYTES;
    }
  }

  private async addPage(page: Uint8Array, owner: number): Promise<void> {
    // The header of the next row must not lie on the page.
    const length = page.length + ROW_HEADER_BYTES;
    if (length >= CHUNK_BYTES - ROW_HEADER_BYTES || (this.used + length > CHUNK_BYTES && !(await this.addChunk())))
      return;
    const start = this.copy(page);
    this.listMembers(new NumberReader(this.chunks.at(-1)!.bytes, start), owner);
    this.used += ROW_HEADER_BYTES;
  }

  /** Gives false if there is no memory for it, which ends the reading. */
  private async addChunk(): Promise<boolean> {
    if ((this.chunks.length + 1) * CHUNK_BYTES > this.maxBytes) this.room = 0;
    if (this.room === 0) return false;
    const bytes = await this.builder.memory(CHUNK_BYTES + Int32Array.BYTES_PER_ELEMENT);
    this.chunks.push({ bytes, view: viewOf(bytes) });
    this.used = ROW_HEADER_BYTES + 1;
    return true;
  }

  /** Gives the offset of the copy in the last chunk. */
  private copy(bytes: Uint8Array): number {
    this.chunks.at(-1)!.bytes.set(bytes, this.used);
    return (this.used += bytes.length) - bytes.length;
  }

  /** Reads on to the end of a line of members in the last chunk. */
  private listMembers(reader: NumberReader, owner: number): void {
    const { entries, hasher, used } = this;
    const last = this.chunks.length - 1;
    const { bytes, view } = this.chunks[last]!;
    for (; reader.at < used && bytes[reader.at] !== NEWLINE && this.room > 0; this.room--) {
      const member = reader.at;
      entries.push(hasher.hash(reader.next(), view, reader.at));
      entries.push((last << CHUNK_BITS) | member);
      entries.push(owner);
      reader.at = hasher.end + 1;
    }
  }
}

export async function readMemberIndex(
  tables: Tables,
  stems: Stems,
  { members, nextKey, maxBytes }: Extent,
): Promise<MemberIndex> {
  const count = Math.min(members, Math.floor(maxBytes / USUAL_MEMBER_BYTES));
  const length = HashEntries.lengthFor(count);
  const builder = count < thresholds.membersForThread ? builderHere(length) : builderOnThread(length);
  try {
    const copier = new RowCopier(stems, count, maxBytes - length * Int32Array.BYTES_PER_ELEMENT, builder);
    const puts = workAhead(copier.copyAll(tables, nextKey), PUTS_AHEAD, builder.put);
    while (!(await puts.next()).done);
    return new MemberIndex(stems, copier.chunks, await builder.table());
  } finally {
    await builder.end();
  }
}
