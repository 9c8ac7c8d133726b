import { addTo, pushTo } from '../../../collections/maps.js';
import { isIssued } from '../../spaces.js';
import type { Member, Objection } from '../component.js';
import { filled, type Parts } from '../graph.js';
import { type Groups, NO_GROUP } from '../groups.js';
import type { Clash, Referee } from '../strongest-first.js';

/** One thing can have two identifiers in a namespace or two, but hardly in this many. */
export const LEAST_RIVAL_SPACES = 3;

/**
 * Two well-corroborated groups that have different identifiers in many of the same namespaces: at least three, and at
 * least half of those of one group. Groups that many links join are one already. Each group must start as one cluster.
 */
export class CommunityReferee implements Referee {
  /** By root: a member in each space that its groups have, from the largest such group. */
  private readonly spaces = new Map<number, Map<number, number>>();
  /** By member. */
  private readonly groupSizes: number[];

  constructor(
    private readonly members: Member[],
    { groupOf }: Groups,
    clusters: Parts,
  ) {
    const sizes = filled(members.length, 0);
    for (const group of groupOf) if (group !== NO_GROUP) sizes[group]!++;
    this.groupSizes = groupOf.map((group) => (group === NO_GROUP ? 0 : sizes[group]!));
    members.forEach(({ space }, member) => {
      if (isIssued(space) && groupOf[member] !== NO_GROUP) this.add(clusters.rootOf(member), space, member);
    });
  }

  objectionTo(a: number, b: number): Objection | undefined {
    if (!this.spaces.has(a) || !this.spaces.has(b)) return undefined;
    return this.clashesAmong([a, b])[0]?.objection;
  }

  clashesAmong(roots: number[]): Clash[] {
    const spacesOf = (root: number): Map<number, number> => this.spaces.get(root)!;
    const communities = roots.filter((root) => this.spaces.has(root));
    if (communities.length < 2) return [];
    // The widest is only asked about the spaces of the others, so that a large one costs nothing.
    const widest = communities.reduce((most, root) => (spacesOf(root).size > spacesOf(most).size ? root : most));
    const holders = new Map<number, number[]>();
    for (const root of communities)
      if (root !== widest) for (const space of spacesOf(root).keys()) pushTo(holders, space, root);
    const shared = new Map<number, number>();
    for (const [space, holding] of holders) {
      if (spacesOf(widest).has(space)) holding.push(widest);
      if (holding.length > 1) for (const root of holding) addTo(shared, root, 1);
    }
    const rivals = communities.filter((root) => (shared.get(root) ?? 0) >= LEAST_RIVAL_SPACES);
    if (rivals.length < 2 || !rivals.some((root) => shared.get(root)! * 2 >= spacesOf(root).size)) return [];
    const objection = this.exampleAmong(new Set(rivals), holders);
    return objection ? [{ roots: rivals, objection }] : [];
  }

  joined(root: number, absorbed: number): void {
    const [own, other] = [this.spaces.get(root), this.spaces.get(absorbed)];
    if (!other) return;
    const [fewer, more] = own && own.size >= other.size ? [other, own] : [own, other];
    this.spaces.delete(absorbed);
    this.spaces.set(root, more);
    fewer?.forEach((member, space) => this.add(root, space, member));
  }

  /** Two identifiers of one space to show a curator: of an authority that rarely duplicates, if there are such. */
  private exampleAmong(rivals: Set<number>, holders: Map<number, number[]>): Objection | undefined {
    const pairs = [...holders].flatMap(([space, holding]) => {
      const identifiers = holding.filter((root) => rivals.has(root)).map((root) => this.spaces.get(root)!.get(space)!);
      return identifiers.length > 1 ? [identifiers.sort((x, y) => x - y).slice(0, 2) as [number, number]] : [];
    });
    const isTelling = ([member]: [number, number]): number => Number(this.members[member]!.rarelyDuplicated);
    const [between] = pairs.sort((x, y) => isTelling(y) - isTelling(x) || x[0] - y[0]);
    return between && { reason: 'rival-communities', between, namespaces: pairs.length };
  }

  private add(root: number, space: number, member: number): void {
    const spaces = this.spaces.get(root) ?? new Map<number, number>();
    const other = spaces.get(space) ?? member;
    const isBetter = (this.groupSizes[member]! - this.groupSizes[other]! || other - member) > 0;
    this.spaces.set(root, spaces.set(space, isBetter ? member : other));
  }
}
