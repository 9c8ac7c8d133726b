import { release } from './release.js';
import { hashBytes } from './text-arena.js';

export const BYTES_FOR_A_GROUPED_TEXT = 10;
/** Fuller than this, a search for a free slot gets long. */
const FULLEST = 0.8;
const ABSENT = -1;

/**
 * Union-find over texts in fixed memory. It keeps no text, so once in a billion it takes two texts for one, and it
 * stops taking new ones when it is full. It suits only work that a wrong group can slow down but not spoil.
 */
export class TextGroups {
  /** Two numbers to a slot: a hash that is not 0, and the parent's slot or else minus the size of the group. */
  private readonly table: Int32Array;
  private readonly slots: number;
  private refused = 0;

  /** `room` is how many texts it takes. */
  constructor(private room: number) {
    this.slots = Math.ceil(room / FULLEST) + 1;
    this.table = new Int32Array(this.slots * 2);
  }

  /** The slot of a text, which is added if there is room. */
  add(view: DataView, start: number, end: number): number {
    return this.slotOf(view, start, end, this.room > 0);
  }

  /** Takes what `add` gave. */
  join(a: number, b: number): void {
    if (a === ABSENT || b === ABSENT) return void this.refused++;
    const { table } = this;
    let kept = this.rootOf(a);
    let other = this.rootOf(b);
    if (kept === other) return;
    if (table[kept * 2 + 1]! > table[other * 2 + 1]!) [kept, other] = [other, kept];
    table[kept * 2 + 1]! += table[other * 2 + 1]!;
    table[other * 2 + 1] = kept;
  }

  /** A hash that the texts of a group share, unless the group has more than `largest` of them. It is not negative. */
  hashOf(view: DataView, start: number, end: number, largest: number): number {
    const slot = this.slotOf(view, start, end, false);
    const root = slot === ABSENT ? ABSENT : this.rootOf(slot);
    const isShared = root !== ABSENT && -this.table[root * 2 + 1]! <= largest;
    return (isShared ? this.table[root * 2]! : hashBytes(view, start, end)) >>> 1;
  }

  /** About how many texts do not share the hash of their group. */
  countApart(largest: number): number {
    let count = this.refused;
    for (let at = 1; at < this.table.length; at += 2) if (-this.table[at]! > largest) count -= this.table[at]!;
    return count;
  }

  discard(): void {
    release(this.table);
  }

  private slotOf(view: DataView, start: number, end: number, mayAdd: boolean): number {
    const { table, slots } = this;
    // Without its first byte a text falls into other words, which makes a second hash.
    const hash = hashBytes(view, start + 1, end) | 1;
    let slot = Math.floor((hashBytes(view, start, end) >>> 0) * 2 ** -32 * slots);
    for (; table[slot * 2] !== 0; slot = slot + 1 === slots ? 0 : slot + 1) if (table[slot * 2] === hash) return slot;
    if (!mayAdd) return ABSENT;
    this.room--;
    table[slot * 2] = hash;
    table[slot * 2 + 1] = -1;
    return slot;
  }

  /** Joining by size keeps every path short. */
  private rootOf(slot: number): number {
    let root = slot;
    while (this.table[root * 2 + 1]! >= 0) root = this.table[root * 2 + 1]!;
    return root;
  }
}
