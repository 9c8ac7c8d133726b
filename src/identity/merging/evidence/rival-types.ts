import { familiesOf, kindOf, PERSON, RETIRED } from '../../traits.js';
import type { Rivals } from '../component.js';
import { filled, Parts } from '../graph.js';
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

/**
 * A person, and something that is none. If a curator has joined two such, then neither is evidence any more, nor are
 * the members of its own personhood that it is linked to, such as its ORCID iD.
 */
export function rivalTypes({ members, links, confirmed }: Facts): Rivals[] {
  const personhoodAt = (member: number): number => members[member]!.personhood;
  const isMixed = (some: Iterable<number>): boolean => {
    let found = 0;
    for (const member of some) found |= personhoodAt(member);
    return found === BOTH;
  };
  if (!isMixed(members.keys())) return [];
  let known = [...members.keys()].filter(personhoodAt);
  if (confirmed) {
    const parts = new Parts(members.length);
    for (const member of known) parts.join(member, confirmed.rootOf(member));
    for (const { a, b } of links) if (personhoodAt(a) & personhoodAt(b)) parts.join(a, b);
    const found = filled(members.length, 0);
    for (const member of known) found[parts.rootOf(member)]! |= personhoodAt(member);
    known = known.filter((member) => found[parts.rootOf(member)] !== BOTH);
  }
  return isMixed(known) ? [{ reason: 'rival-types', members: known, sides: known.map(personhoodAt) }] : [];
}

/** The members of the smaller side, where types are at odds. One book among five people is the likelier mistake. */
export function outnumberedAmong(rivals: Rivals[]): Set<number> {
  const { members = [], sides = [] } = rivals.find(({ reason }) => reason === 'rival-types') ?? {};
  const lead = sides.reduce((sum, side) => sum + (side === A_PERSON ? 1 : -1), 0);
  return new Set(members.filter((_, at) => (sides[at] === A_PERSON ? lead < 0 : lead > 0)));
}
