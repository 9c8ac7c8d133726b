import { IntList } from './int-list.js';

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

  /** The members of each set in ascending order. */
  *sets(): Generator<number[]> {
    const { size } = this;
    const next = new Int32Array(size);
    for (let member = size - 1; member >= 0; member--) {
      const root = this.rootOf(member);
      if (root === member) continue;
      next[member] = next[root]!;
      next[root] = member;
    }
    for (let root = 0; root < size; root++) {
      if (this.parents.data[root] !== root) continue;
      const members = [root];
      for (let member = next[root]!; member !== 0; member = next[member]!) members.push(member);
      yield members;
    }
  }
}
