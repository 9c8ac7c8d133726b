import { IntList } from './int-list.js';
import { keepWarm } from './warm.js';

/** Union-find over the numbers from 0, without recursion. A set's root is its least member. */
export class DisjointSets {
  private readonly parents = new IntList();

  get size(): number {
    return this.parents.length;
  }

  add(): number {
    this.parents.push(this.parents.length);
    return this.parents.length - 1;
  }

  /** Only sound when done to every member of a set. */
  separate(member: number): void {
    this.parents.data[member] = member;
  }

  rootOf(member: number): number {
    const parents = this.parents.data;
    let at = member;
    while (parents[at] !== at) at = parents[at] = parents[parents[at]!]!;
    return at;
  }

  /** False if they were together already. */
  join(a: number, b: number): boolean {
    const rootA = this.rootOf(a);
    const rootB = this.rootOf(b);
    this.parents.data[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
    return rootA !== rootB;
  }

  /** Reads ahead, for a caller about to join these members. */
  warm(members: Int32Array): void {
    const parents = this.parents.data;
    let read = 0;
    for (let i = 0; i < members.length; i++) read ^= parents[parents[members[i]!]!]!;
    keepWarm(read);
  }

  /** By member: its root, until the sets next change. */
  roots(): Int32Array {
    const parents = this.parents.values();
    // A parent comes before its child, so it points at its root by then.
    for (let member = 0; member < parents.length; member++) parents[member] = parents[parents[member]!]!;
    return parents;
  }

  /** Every member, with each set's members side by side and ascending, and where each set ends. */
  grouped(): { members: Int32Array; ends: Int32Array } {
    const { size } = this;
    const parents = this.roots();
    const places = new Int32Array(size);
    for (let member = 0; member < size; member++) places[parents[member]!]!++;
    const ends = new IntList();
    for (let root = 0, end = 0; root < size; root++) {
      const count = places[root]!;
      places[root] = end;
      if (count > 0) ends.push((end += count));
    }
    const members = new Int32Array(size);
    for (let member = 0; member < size; member++) members[places[parents[member]!]!++] = member;
    return { members, ends: ends.values() };
  }
}
