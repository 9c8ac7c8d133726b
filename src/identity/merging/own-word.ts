import { isIssued } from '../spaces.js';
import type { Member, Rivals } from './component.js';
import type { Link } from './links.js';

const SEVERAL = -1;

/**
 * Weighs a link as a publisher's word about its own record, from 0. It is one if its source also labels its subject.
 * That counts for more where the publisher's records are the rivals, since it is the best judge of how they differ;
 * and then where the source labels nobody else's identifiers, as a third party's table of mappings does.
 */
export function weighOwnWord(members: Member[], rivals: Rivals[]): (link: Link) => number {
  const labellers = new Map<number, Set<number>>();
  const spaceLabelledBy = new Map<number, number>();
  members.forEach(({ labels, space }, member) => {
    if (labels.length === 0 || !isIssued(space)) return;
    labellers.set(member, new Set(labels.map(({ source }) => source)));
    for (const { source } of labels)
      spaceLabelledBy.set(source, (spaceLabelledBy.get(source) ?? space) === space ? space : SEVERAL);
  });
  if (labellers.size === 0) return () => 0;

  const ofOneSpace = rivals.filter((set) =>
    set.members.every((at) => members[at]!.space === members[set.members[0]!]!.space),
  );
  const rivalled = new Set(ofOneSpace.flatMap((set) => set.members));
  return ({ claims }) =>
    claims.reduce((most, { subject, source }) => {
      if (!labellers.get(subject)?.has(source)) return most;
      return Math.max(most, 1 + 2 * Number(rivalled.has(subject)) + Number(spaceLabelledBy.get(source) !== SEVERAL));
    }, 0);
}
