import type { Claim, Component, Member, Rivals, Ruling } from './component.js';
import { type Facts, factsOf } from './evidence/duplicates.js';
import { guardBetween, guardedRivals } from './evidence/guards.js';
import { CommunityReferee } from './evidence/rival-communities.js';
import { rivalIdentifiers } from './evidence/rival-identifiers.js';
import { rivalRecords } from './evidence/rival-records.js';
import { rivalTypes } from './evidence/rival-types.js';
import { filled, Parts } from './graph.js';
import { findGroups, type Groups, NO_GROUP } from './groups.js';
import { type Link, linksOf } from './links.js';
import { RivalReferee } from './rival-referee.js';
import { rankLinks } from './strength.js';
import { joinStrongestFirst, type Referee, together } from './strongest-first.js';

/** The kinds of evidence that set single members against each other, the weightiest first. */
export const INFERENCES: ((facts: Facts) => Rivals[])[] = [rivalTypes, rivalRecords, rivalIdentifiers];

/** How a component hangs together, before any link is held. */
export interface Shape {
  links: Link[];
  groups: Groups;
  confirmed: Parts | undefined;
}

export function shapeOf(component: Component): Shape {
  const links = linksOf(component);
  const groups = findGroups(component.members.length, links);
  return { links, groups, confirmed: findConfirmed(links, groups) };
}

/**
 * Decides which links of a component are held. Unless it is `careful`, only explicit guards hold any. The numbering of
 * members and the order of claims decide nothing but which rivals a ruling gives as its example.
 */
export function settle(component: Component, careful: boolean, shape = shapeOf(component)): Map<Claim, Ruling> {
  const { members } = component;
  const { links, groups, confirmed } = shape;
  const rivals = guardedRivals(members);
  if (careful) {
    const facts = factsOf(members, links, confirmed);
    for (const infer of INFERENCES) for (const found of infer(facts)) rivals.push(found);
  }
  const hasCommunities = careful && groups.roots.length > 1;
  const rulings = new Map<Claim, Ruling>();
  if (rivals.length === 0 && !hasCommunities) return rulings;

  // The borders between communities are set aside first, so that a cut between two single members cannot run through one.
  const ranks = rankLinks(members, links, groups, rivals);
  const borders = hasCommunities ? findBorders(members, links, ranks, groups) : undefined;
  const only = (isBorder: boolean): Link[][] =>
    ranks.map((rank) => rank.filter((link) => borders!.has(link) === isBorder));
  const clusters = new Parts(members.length);
  let referee: Referee = new RivalReferee(members.length, rivals);
  const held = joinStrongestFirst(clusters, borders?.size ? only(false) : ranks, referee);
  if (borders?.size) {
    // They are tried last, since a guard may have cut a hub from one community, and so freed it to join the other.
    referee = together(referee, new CommunityReferee(members, groups, clusters));
    joinStrongestFirst(clusters, only(true), referee).forEach((ruling, link) => held.set(link, ruling));
  }

  for (const [link, earlier] of held) {
    const [a, b] = [clusters.rootOf(link.a), clusters.rootOf(link.b)];
    if (a === b) continue;
    // The clusters have grown since, and may now have a plainer reason to be apart. A guard is the plainest.
    const objection = guardBetween(members, link.a, link.b) ?? referee.objectionTo(a, b);
    const ruling = objection && (objection.reason === 'guard' || earlier.reason !== 'guard') ? objection : earlier;
    const outranked = confirmed && isOutranked(link, ruling, confirmed);
    for (const claim of link.claims) rulings.set(claim, outranked ? { ...ruling, outranked } : ruling);
  }
  return rulings;
}

function isOutranked({ a, b, curated }: Link, { between }: Ruling, confirmed: Parts): boolean {
  const isLinkedToRival = (end: number): boolean =>
    !between.includes(end) && between.some((rival) => confirmed.rootOf(rival) === confirmed.rootOf(end));
  return !curated && (isLinkedToRival(a) || isLinkedToRival(b));
}

/** What curated links join. A curator who links one group to another confirms the whole of both. */
function findConfirmed(links: Link[], { groupOf }: Groups): Parts | undefined {
  const curated = links.filter((link) => link.curated);
  if (curated.length === 0) return undefined;
  const confirmed = new Parts(groupOf.length);
  for (const { a, b } of curated) confirmed.join(a, b);
  const firstGroup = filled(groupOf.length, NO_GROUP);
  const bridged = new Set<number>();
  groupOf.forEach((group, member) => {
    if (group === NO_GROUP) return;
    const root = confirmed.rootOf(member);
    if (firstGroup[root] === NO_GROUP) firstGroup[root] = group;
    else if (firstGroup[root] !== group) bridged.add(group).add(firstGroup[root]!);
  });
  groupOf.forEach((group, member) => bridged.has(group) && confirmed.join(group, member));
  return confirmed;
}

/** The links that would let two rival communities meet. */
function findBorders(members: Member[], links: Link[], ranks: Link[][], groups: Groups): Map<Link, Ruling> {
  const communities = new Parts(members.length);
  groups.groupOf.forEach((group, member) => group !== NO_GROUP && communities.join(group, member));
  for (const { a, b, curated } of links) if (curated) communities.join(a, b);
  const held = joinStrongestFirst(communities, ranks, new CommunityReferee(members, groups, communities));
  for (const link of held.keys()) if (communities.rootOf(link.a) === communities.rootOf(link.b)) held.delete(link);
  return held;
}
