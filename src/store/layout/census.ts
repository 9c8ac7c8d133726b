import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import { decodeBlock, encodeBlock } from './tuple-block.js';

/** (0, space, how many members it has) */
const SPACE = 0;
/** (1, space, node) for each member that has a label. */
const LABELLED = 1;
/** (2, 0, node) for each member that is in use under a spelling other than its first. */
const RESPELLED = 2;
/** (3, personhood, node) for each member whose personhood is known. */
const PERSONHOOD = 3;
const PERSONHOODS = [1, 2];

/** What a census records of one member. */
export interface Counted {
  space: number;
  isLabelled: boolean;
  isRespelled: boolean;
  personhood: number;
}

interface Tallies {
  add(space: number, members: number, labelled: number): void;
  addPersonhood(personhood: number): void;
}

/** Nodes, each in one list only. Those that are `retaken` stay, and may have other labels, types or spellings now. */
export type Turnover = Partial<Record<'lost' | 'retaken' | 'gained', Iterable<number>>>;

/** What a cluster of several pages knows of its members as a whole, so that few calls need to read them all. */
export class Census {
  constructor(private readonly rows: ReadonlyTuples = new Tuples()) {}

  static decode(row: Uint8Array): Census {
    return new Census(decodeBlock([0, row]).copy());
  }

  encode(): Uint8Array {
    return encodeBlock(0, this.rows, 0, this.rows.length);
  }

  get labelled(): Int32Array {
    return this.rows.startingWith(LABELLED).column(2);
  }

  get respelled(): Int32Array {
    return this.rows.startingWith(RESPELLED).column(2);
  }

  showTo(tallies: Tallies): void {
    const labelled = this.rows.startingWith(LABELLED);
    let next = 0;
    this.rows.startingWith(SPACE).forEach((_, space, members) => {
      const first = next;
      while (next < labelled.length && labelled.at(next, 1) === space) next++;
      tallies.add(space, members, next - first);
    });
    this.rows.startingWith(PERSONHOOD).forEach((_, personhood) => tallies.addPersonhood(personhood));
  }

  /** A member's space must be the one that it was counted in. */
  after({ lost = [], retaken = [], gained = [] }: Turnover, count: (node: number) => Counted): Census {
    const sizes = new Map(this.rows.startingWith(SPACE).map((_, space, members) => [space, members] as const));
    const [stale, rows] = [new Tuples(), new Tuples()];
    const take = (nodes: Iterable<number>, was: boolean, is: boolean): void => {
      for (const node of nodes) {
        const { space, isLabelled, isRespelled, personhood } = count(node);
        sizes.set(space, (sizes.get(space) ?? 0) + Number(is) - Number(was));
        if (was) stale.push(LABELLED, space, node);
        if (was) stale.push(RESPELLED, 0, node);
        if (was) for (const earlier of PERSONHOODS) stale.push(PERSONHOOD, earlier, node);
        if (is && personhood !== 0) rows.push(PERSONHOOD, personhood, node);
        if (is && isLabelled) rows.push(LABELLED, space, node);
        if (is && isRespelled) rows.push(RESPELLED, 0, node);
      }
    };
    take(lost, true, false);
    take(retaken, true, true);
    take(gained, false, true);
    for (const [space, members] of sizes) if (members > 0) rows.push(SPACE, space, members);
    const marks = this.rows.slice(this.rows.firstAtLeast(LABELLED), this.rows.length);
    return new Census(rows.append(marks.without(stale.sort())).sort());
  }
}
