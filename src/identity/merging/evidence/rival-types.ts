import { familiesOf, kindOf, PERSON, RETIRED } from '../../traits.js';
import type { Rivals } from '../component.js';
import { filled } from '../graph.js';
import type { Facts } from './duplicates.js';

// A member's personhood. It is 0 where nothing is known or its types disagree, and two can be joined as bits.
export const A_PERSON = 1;
export const NO_PERSON = 2;
export const BOTH = A_PERSON | NO_PERSON;

/**
 * Only people are told from the rest. Other families overlap in sound data: a newspaper is a work and a company, and a
 * festival is an event and its organiser.
 */
export function personhoodOf(traits: number): number {
  const families = familiesOf(traits);
  if (families === 0 || traits & RETIRED || kindOf(traits) === 'document') return 0;
  return families === PERSON ? A_PERSON : families & PERSON ? 0 : NO_PERSON;
}

/** A person, and something that is none. */
export function rivalTypes(facts: Facts): Rivals[] {
  const personhoodAt = (member: number): number => facts.members[member]!.personhood;
  const isMixed = (some: Iterable<number>): boolean => {
    let found = 0;
    for (const member of some) found |= personhoodAt(member);
    return found === BOTH;
  };
  if (!isMixed(facts.members.keys())) return [];
  const excused = new Set([...mistypedAmong(facts), ...confirmedAsBoth(facts)]);
  const known = [...facts.members.keys()].filter((member) => personhoodAt(member) !== 0 && !excused.has(member));
  return isMixed(known) ? [{ reason: 'rival-types', members: known, sides: known.map(personhoodAt) }] : [];
}

/** Two publishers may well make one mistake, such as linking a book to its author. */
const LEAST_OPPOSING_SPACES = 3;

/** Those that records of several publishers claim against their type, with no neighbour and no rule to support it. */
function mistypedAmong({ members, links }: Facts): number[] {
  const supported = new Set<number>();
  const opposingSpaces = new Map<number, Set<number>>();
  for (const { a, b, claims } of links) {
    const [ofA, ofB] = [members[a]!.personhood, members[b]!.personhood];
    if (ofA & ofB) supported.add(a).add(b);
    if (ofA === 0 || ofB === 0 || ofA === ofB) continue;
    for (const { subject, object } of claims)
      opposingSpaces.set(object, (opposingSpaces.get(object) ?? new Set<number>()).add(members[subject]!.space));
  }
  return [...opposingSpaces].flatMap(([member, spaces]) =>
    spaces.size >= LEAST_OPPOSING_SPACES && !supported.has(member) && !members[member]!.hasRuledFamily ? member : [],
  );
}

/** Those that a curator has joined against their types, and their neighbours of the same type, such as an ORCID iD. */
function confirmedAsBoth({ members, links, confirmed }: Facts): number[] {
  if (!confirmed) return [];
  const found = filled(members.length, 0);
  members.forEach(({ personhood }, member) => (found[confirmed.rootOf(member)]! |= personhood));
  const isBoth = (member: number): boolean => found[confirmed.rootOf(member)] === BOTH;
  const alike = links.filter(({ a, b }) => members[a]!.personhood & members[b]!.personhood && (isBoth(a) || isBoth(b)));
  return [...members.keys()].filter(isBoth).concat(alike.flatMap(({ a, b }) => [a, b]));
}

/** The members of the smaller side, where types are at odds. One book among five people is the likelier mistake. */
export function outnumberedAmong(rivals: Rivals[]): Set<number> {
  const { members = [], sides = [] } = rivals.find(({ reason }) => reason === 'rival-types') ?? {};
  const lead = sides.reduce((sum, side) => sum + (side === A_PERSON ? 1 : -1), 0);
  return new Set(members.filter((_, at) => (sides[at] === A_PERSON ? lead < 0 : lead > 0)));
}
