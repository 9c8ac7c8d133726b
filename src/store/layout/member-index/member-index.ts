import type { HashEntries } from '../../../collections/hash-entries.js';
import { findByte, type Span } from '../../../collections/spans.js';
import { keepWarm, WARM_BATCH } from '../../../collections/warm.js';
import { shortNumber, shortNumberBytes } from '../ascii-numbers.js';
import { SPACE } from '../member-page.js';
import type { Stems } from '../stems.js';
import { type Chunk, ClusterRow, peekInto } from './cluster-row.js';
import { hashOfText } from './member-hash.js';

/** A place is a chunk's number above an offset in it, and is never 0. */
export const CHUNK_BITS = 23;
export const OFFSET_MASK = (1 << CHUNK_BITS) - 1;

function sameBytes(a: DataView, atA: number, b: DataView, atB: number, length: number): boolean {
  let differences = 0;
  if (length < 4) for (let at = 0; at < length; at++) differences |= a.getUint8(atA + at) ^ b.getUint8(atB + at);
  else {
    for (let at = 0; at < length - 4; at += 4) differences |= a.getInt32(atA + at, true) ^ b.getInt32(atB + at, true);
    differences |= a.getInt32(atA + length - 4, true) ^ b.getInt32(atB + length - 4, true);
  }
  return differences === 0;
}

/**
 * The rows of the clusters of one state, in memory as they are stored, and found by the very text of a member.
 * It may lack rows, so a URI that it does not find must still be looked up.
 */
export class MemberIndex {
  /** Texts are looked for a batch at a time, so that the waits for memory overlap. */
  private readonly inHand = new Int32Array(WARM_BATCH);

  constructor(
    private readonly stems: Stems,
    private readonly chunks: Chunk[],
    /** For each member: its hash, its place, and the place of its cluster's row. */
    private readonly entries: HashEntries,
  ) {}

  /** Gives `use` for each text the row of the cluster that has it as a member, while that row is in the cache. */
  find<Result>(texts: readonly Span[], use: (row: ClusterRow | undefined, index: number) => Result): Result[] {
    const { inHand } = this;
    const results = new Array<Result>(texts.length);
    for (let from = 0; from < texts.length; from += WARM_BATCH) {
      const count = Math.min(WARM_BATCH, texts.length - from);
      for (let i = 0; i < count; i++) inHand[i] = hashOfText(texts[from + i]!);
      this.entries.findAll(inHand, count);
      this.warmRows(count);
      for (let i = 0; i < count; i++) results[from + i] = use(this.rowOf(texts[from + i]!, inHand[i]!), from + i);
    }
    return results;
  }

  /** Those of these rows in which a retired member is replaced by a URI that is not found in the same row. */
  leadingOut(rows: readonly ClusterRow[]): Set<ClusterRow> {
    const [uris, owners]: [Span[], ClusterRow[]] = [[], []];
    for (const row of rows) {
      for (const uri of row.replacements()) {
        uris.push(uri);
        owners.push(row);
      }
    }
    const leading = new Set<ClusterRow>();
    this.find(uris, (row, i) => owners[i]!.isSameAs(row) || leading.add(owners[i]!));
    return leading;
  }

  private rowOf(text: Span, firstSlot: number): ClusterRow | undefined {
    const { slots } = this.entries;
    for (let slot = firstSlot; slots[slot + 1] !== 0; slot = this.entries.nextLike(slot)) {
      const member = slots[slot + 1]!;
      const row = slots[slot + 2]!;
      if (this.holds(member, text))
        return new ClusterRow(this.chunks[row >>> CHUNK_BITS]!, row & OFFSET_MASK, this.stems, member & OFFSET_MASK);
    }
    return undefined;
  }

  private warmRows(count: number): void {
    const { inHand, chunks } = this;
    const { slots } = this.entries;
    let read = 0;
    for (let i = 0; i < count; i++) {
      const member = slots[inHand[i]! + 1]!;
      const row = slots[inHand[i]! + 2]!;
      if (member === 0) continue;
      read ^= chunks[member >>> CHUNK_BITS]!.bytes[member & OFFSET_MASK]!;
      read ^= chunks[row >>> CHUNK_BITS]!.bytes[row & OFFSET_MASK]!;
    }
    for (let i = 0; i < count; i++) {
      const row = slots[inHand[i]! + 2]!;
      if (row !== 0) read ^= peekInto(chunks[row >>> CHUNK_BITS]!, row & OFFSET_MASK);
    }
    keepWarm(read);
  }

  private holds(member: number, { view, start, end }: Span): boolean {
    const chunk = this.chunks[member >>> CHUNK_BITS]!;
    const digits = chunk.view.getUint16(member & OFFSET_MASK, true);
    const stem = this.stems.span(shortNumber(digits));
    const at = (member & OFFSET_MASK) + shortNumberBytes(digits);
    const rest = findByte(chunk.view, SPACE, at, chunk.bytes.length) - at;
    return (
      stem.end + rest === end - start &&
      sameBytes(stem.view, 0, view, start, stem.end) &&
      sameBytes(chunk.view, at, view, start + stem.end, rest)
    );
  }
}
