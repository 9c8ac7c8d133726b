import { ENTRY_INTS, HashEntries } from '../../../collections/hash-entries.js';
import { IntList } from '../../../collections/int-list.js';
import { inSlices } from '../../../collections/maps.js';
import { copyBytes, findByte, viewOf } from '../../../collections/spans.js';
import { workAhead } from '../../../collections/work-ahead.js';
import { thresholds } from '../../../common/thresholds.js';
import { Thread } from '../../../threads/thread.js';
import { ROW_END, type Tables } from '../../contract.js';
import { NumberReader } from '../ascii-numbers.js';
import { readHead } from '../cluster-record.js';
import { NEWLINE } from '../member-page.js';
import type { Stems } from '../stems.js';
import { type Chunk, ClusterRow, ROW_HEADER_BYTES, writeHeader } from './cluster-row.js';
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

interface Extent {
  /** Of all clusters together. */
  members: number;
  /** Above that of every cluster. */
  nextKey: number;
  /** Reading stops when the index has this size. */
  maxBytes: number;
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
  ) {
    this.hasher = new MemberHasher(stems);
  }

  /** Gives the entries in batches. */
  async *copyAll(tables: Tables, nextKey: number): AsyncGenerator<Int32Array<ArrayBuffer>> {
    const { entries } = this;
    for (let from = 0; from < nextKey && this.room > 0; from += KEYS_PER_READ) {
      for (const [owner, keys] of this.addClusters(await tables.joinedClusters(from, from + KEYS_PER_READ - 1)))
        for (const some of inSlices(keys, PAGES_PER_READ))
          for (const page of await tables.get('members', some)) if (page) this.addPage(page, owner);
      if (entries.length < ENTRIES_PER_PUT * ENTRY_INTS) continue;
      yield entries.values().slice();
      entries.length = 0;
    }
    yield entries.values().slice();
  }

  /** Gives the places of those that have further pages of members, with the keys of the pages. */
  private addClusters(rows: Uint8Array): [owner: number, keys: number[]][] {
    const paged: [number, number[]][] = [];
    const view = viewOf(rows);
    for (let from = 0; from < rows.length;) {
      const length = findByte(view, ROW_END, from, rows.length) - from;
      const owner = this.copy(view, from, length);
      for (from += length; from < rows.length && rows[from] === ROW_END;) from++;
      if (owner === 0) continue;
      const chunk = this.chunks[owner >>> CHUNK_BITS]!;
      const header = owner & OFFSET_MASK;
      const start = header + ROW_HEADER_BYTES;
      const reader = new NumberReader(chunk.bytes, start);
      const { place, size } = readHead(reader);
      const extrasEnd = findByte(chunk.view, NEWLINE, reader.at, this.used);
      writeHeader(chunk, header, length, reader.at, extrasEnd, this.addMembers(extrasEnd + 1, owner, place));
      const pages =
        size < thresholds.membersPerPage ? undefined : new ClusterRow(chunk, header, this.stems).decoded().extras.pages;
      if (pages) paged.push([owner, pages.map(([, page]) => page)]);
    }
    return paged;
  }

  private addPage(page: Uint8Array, owner: number): void {
    const place = this.copy(viewOf(page), 0, page.length);
    if (place !== 0) this.addMembers((place & OFFSET_MASK) + ROW_HEADER_BYTES, owner, 0);
  }

  /** Gives the place of the room for its header, or 0 if it does not fit. */
  private copy(source: DataView, start: number, rowLength: number): number {
    const { chunks } = this;
    const length = ROW_HEADER_BYTES + rowLength;
    if (length >= CHUNK_BYTES) return 0;
    if (this.used + length > CHUNK_BYTES) {
      if ((chunks.length + 1) * CHUNK_BYTES > this.maxBytes) return (this.room = 0);
      const bytes = new Uint8Array(CHUNK_BYTES + Int32Array.BYTES_PER_ELEMENT);
      chunks.push({ bytes, view: viewOf(bytes) });
      this.used = 1;
    }
    copyBytes(chunks[chunks.length - 1]!.view, this.used + ROW_HEADER_BYTES, source, start, start + rowLength);
    return ((chunks.length - 1) << CHUNK_BITS) | ((this.used += length) - length);
  }

  /** Lists the members from this offset in the last chunk. Gives the offset of the `wanted` one, counted from 1. */
  private addMembers(from: number, owner: number, wanted: number): number {
    const { entries, hasher, used } = this;
    const last = this.chunks.length - 1;
    const { bytes, view } = this.chunks[last]!;
    const reader = new NumberReader(bytes, from);
    let found = 0;
    for (let count = 1; reader.at < used && bytes[reader.at] !== NEWLINE && this.room > 0; count++, this.room--) {
      const member = reader.at;
      if (count === wanted) found = member;
      entries.push(hasher.hash(reader.next(), view, reader.at));
      entries.push((last << CHUNK_BITS) | member);
      entries.push(owner);
      reader.at = hasher.end + 1;
    }
    return found;
  }
}

/** A large table is mostly waiting for memory, which another thread does while this one reads on. */
async function tableOf(batches: AsyncIterable<Int32Array<ArrayBuffer>>, count: number): Promise<HashEntries> {
  const length = HashEntries.lengthFor(count);
  if (count < thresholds.membersForThread) {
    const table = new HashEntries(new Int32Array(length));
    for await (const entries of batches) table.putAll(entries);
    return table;
  }
  const thread = new Thread<Int32Array | undefined, Int32Array<ArrayBuffer>>(
    'store/layout/member-index/entries-thread.js',
    length,
  );
  try {
    // The entries are copied: once a thread has given memory away, V8 checks each of its reads of a typed array.
    const puts = workAhead(batches, PUTS_AHEAD, (entries) => thread.ask(entries));
    while (!(await puts.next()).done);
    return new HashEntries(await thread.ask(undefined));
  } finally {
    await thread.end();
  }
}

export async function readMemberIndex(
  tables: Tables,
  stems: Stems,
  { members, nextKey, maxBytes }: Extent,
): Promise<MemberIndex> {
  const count = Math.min(members, Math.floor(maxBytes / USUAL_MEMBER_BYTES));
  const copier = new RowCopier(stems, count, maxBytes - HashEntries.lengthFor(count) * Int32Array.BYTES_PER_ELEMENT);
  return new MemberIndex(stems, copier.chunks, await tableOf(copier.copyAll(tables, nextKey), count));
}
