import { release } from './release.js';
import { hashBytes } from './text-arena.js';
import { keepWarm, WARM_BATCH } from './warm.js';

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
  /** For each text in hand: where the search for it starts, and its hash. */
  private readonly homes = new Int32Array(WARM_BATCH);
  private readonly hashes = new Int32Array(WARM_BATCH);

  /** `room` is how many texts it takes. */
  constructor(private room: number) {
    this.slots = Math.ceil(room / FULLEST) + 1;
    this.table = new Int32Array(this.slots * 2);
  }

  /**
   * Takes a batch of texts in hand, for the other methods to name by their places in it. `bounds` has the start and the
   * end of a text at every `step`.
   */
  take(view: DataView, bounds: Int32Array, step: number): void {
    const { table, slots, homes, hashes } = this;
    let count = 0;
    for (let at = 0; at < bounds.length; at += step, count++) {
      homes[count] = (hashBytes(view, bounds[at]!, bounds[at + 1]!) >>> 0) * 2 ** -32 * slots;
      // Without its first byte a text falls into other words, which makes a second hash.
      hashes[count] = hashBytes(view, bounds[at]! + 1, bounds[at + 1]!) | 1;
    }
    let read = 0;
    for (let text = 0; text < count; text++) read ^= table[homes[text]! * 2]!;
    for (let text = 0; text < count; text++) read ^= table[Math.max(table[homes[text]! * 2 + 1]!, 0) * 2]!;
    keepWarm(read);
  }

  join(first: number, second: number): void {
    const { table } = this;
    let kept = this.rootOf(first, this.room > 0);
    let other = this.rootOf(second, this.room > 0);
    if (kept === ABSENT || other === ABSENT) return void this.refused++;
    if (kept === other) return;
    if (table[kept * 2 + 1]! > table[other * 2 + 1]!) [kept, other] = [other, kept];
    table[kept * 2 + 1]! += table[other * 2 + 1]!;
    table[other * 2 + 1] = kept;
  }

  /** A hash that the texts of a group share, unless the group has more than `largest` of them. It is not negative. */
  hashOf(text: number, largest: number): number {
    const root = this.rootOf(text, false);
    const isShared = root !== ABSENT && -this.table[root * 2 + 1]! <= largest;
    return (isShared ? this.table[root * 2]! : this.hashes[text]!) >>> 1;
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

  /** Joining by size keeps every path short. */
  private rootOf(text: number, mayAdd: boolean): number {
    const { table, slots } = this;
    const hash = this.hashes[text]!;
    let slot = this.homes[text]!;
    while (table[slot * 2] !== 0 && table[slot * 2] !== hash) slot = slot + 1 === slots ? 0 : slot + 1;
    if (table[slot * 2] === 0) {
      if (!mayAdd) return ABSENT;
      this.room--;
      table[slot * 2] = hash;
      table[slot * 2 + 1] = -1;
    }
    while (table[slot * 2 + 1]! >= 0) slot = table[slot * 2 + 1]!;
    return slot;
  }
}
