import { pushTo } from '../../../collections/maps.js';
import type { InferredReason, Member, Rivals } from '../component.js';
import { Parts } from '../graph.js';
import { isReturned, type Link } from '../links.js';

/** What the kinds of inferred evidence look at. */
export interface Facts {
  members: Member[];
  links: Link[];
  /** What curated links join, if there are any. */
  confirmed: Parts | undefined;
  /** Pairs of identifiers of one space that are no evidence against each other. */
  duplicates(): [number, number][];
}

/** The duplicates are sought among `listing` links, and only once some evidence has found rivals to excuse. */
export function factsOf(members: Member[], links: Link[], confirmed: Parts | undefined, listing = links): Facts {
  let duplicates: [number, number][] | undefined;
  return { members, links, confirmed, duplicates: () => (duplicates ??= findDuplicates(members, listing, confirmed)) };
}

/**
 * The identifiers that may be true duplicates: two that are linked directly, two that one record names, and two that a
 * curator has joined (`confirmed`). A replaced or redirected identifier is retired, so it is in no space at all.
 */
function findDuplicates(members: Member[], links: Link[], confirmed: Parts | undefined): [number, number][] {
  const duplicates: [number, number][] = [];
  const named: Naming[] = [];
  for (const link of links) {
    const { a, b, claims } = link;
    if (members[a]!.space === members[b]!.space) {
      if (members[a]!.space !== 0) duplicates.push([a, b]);
      continue;
    }
    const returned = isReturned(link);
    for (const { subject, object, source, derived } of claims) {
      // Derived links that lead to one URI are its list of equivalents, and no claims of their subjects.
      const [record, identifier] = derived ? [object, subject] : [subject, object];
      const { space } = members[identifier]!;
      if (space !== 0) named.push({ record, source, space, identifier, returned });
    }
  }
  named.sort((x, y) => compareLists(x, y) || x.identifier - y.identifier);
  for (let from = 0, to = 1; from < named.length; from = to++) {
    while (to < named.length && compareLists(named[from]!, named[to]!) === 0) to++;
    if (to - from > 1) pairUp(excusedAmong(named.slice(from, to)), duplicates);
  }
  if (!confirmed) return duplicates;
  const together = new Map<string, number[]>();
  members.forEach(
    ({ space }, member) => space !== 0 && pushTo(together, `${confirmed.rootOf(member)} ${space}`, member),
  );
  for (const identifiers of together.values()) pairUp(identifiers, duplicates);
  return duplicates;
}

interface Naming {
  record: number;
  source: number;
  space: number;
  identifier: number;
  /** The identifier claims the record too. */
  returned: boolean;
}

/** What one source says of one record, in one other space, is a list. */
const compareLists = (x: Naming, y: Naming): number => x.record - y.record || x.source - y.source || x.space - y.space;

/** Two identifiers that both claim the record are rivals for it, even if it lists them both. */
function excusedAmong(list: Naming[]): number[] {
  const claimants = new Set(list.filter(({ returned }) => returned).map(({ identifier }) => identifier));
  return list
    .map(({ identifier }) => identifier)
    .filter((identifier) => claimants.size < 2 || !claimants.has(identifier));
}

export function pairUp(members: number[], pairs: [number, number][]): void {
  for (let at = 1; at < members.length; at++) pairs.push([members[0]!, members[at]!]);
}

/** The chosen members, by identifier space, for the spaces that have two or more. */
export function sharingASpace(members: Member[], isChosen: (member: Member, at: number) => boolean): number[][] {
  const bySpace = new Map<number, number[]>();
  members.forEach((member, at) => member.space !== 0 && isChosen(member, at) && pushTo(bySpace, member.space, at));
  return [...bySpace.values()].filter((chosen) => chosen.length > 1);
}

/** Makes rivals of each list. Members that a chain of duplicates, or of pairs that are `alike`, connects are one side. */
export function asRivals(
  reason: InferredReason,
  lists: number[][],
  facts: Facts,
  alike: [number, number][] = [],
): Rivals[] {
  if (lists.length === 0) return [];
  const parts = new Parts(facts.members.length);
  for (const pairs of [facts.duplicates(), alike]) for (const [a, b] of pairs) parts.join(a, b);
  return lists
    .map((list) => ({ reason, members: list, sides: list.map((member) => parts.rootOf(member)) }))
    .filter(({ sides }) => sides.some((side) => side !== sides[0]));
}
