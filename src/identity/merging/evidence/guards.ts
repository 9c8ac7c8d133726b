import { pushTo } from '../../../collections/maps.js';
import type { Member, Objection, Rivals } from '../component.js';

/** What somebody declared: an `owl:differentFrom`, an `owl:AllDifferent` or a unique namespace. Nothing excuses these. */
export function guardedRivals(members: Member[]): Rivals[] {
  const under = new Map<string, number[]>();
  members.forEach(({ guards }, member) => {
    if (guards.length > 0) for (const guard of new Set(guards.toSorted())) pushTo(under, guard, member);
  });
  return [...under].flatMap(([guard, members]): Rivals[] =>
    members.length > 1 ? [{ reason: 'guard', guard, members, sides: members }] : [],
  );
}

/** A guard that names both of these members. It is the plainest reason to hold a link between them. */
export function guardBetween(members: Member[], a: number, b: number): Objection | undefined {
  const [ofA, ofB] = [members[a]!.guards, members[b]!.guards];
  if (ofA.length === 0 || ofB.length === 0) return undefined;
  const [fewer, more] = ofA.length < ofB.length ? [ofA, ofB] : [ofB, ofA];
  const guard = fewer.toSorted().find((name) => more.includes(name));
  return guard === undefined ? undefined : { reason: 'guard', guard, between: [a, b] };
}
