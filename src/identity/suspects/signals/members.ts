import { degreeOf } from '../adjacency.js';
import type { Cluster } from '../cluster.js';
import { greatestOverlap, isDisambiguation, namesOf, type NameOverlap } from '../names.js';
import type { Community } from './communities.js';
import { ABSENT, type Signal } from './signal.js';

/** Without a rule, it is only a guess that a namespace names each thing once. */
const WITHOUT_AUTHORITY = 0.6;
/** Among more namespaces than this, one or another has usually renamed the thing and kept both names. */
const FEW_NAMESPACES = 4;
/** Names in URIs are often abbreviated, or in different languages. */
const WITHOUT_LABELS = 0.2;
const AGREEING_LIKENESS = 0.5;

/** Evidence about a member counts against its links; a link takes that of its worse end. */
function worseEnd(
  { from, to }: Cluster,
  strength: (end: number, other: number) => number,
  explain: (end: number) => string,
): Signal {
  return {
    strength: (link) => Math.max(strength(from[link]!, to[link]!), strength(to[link]!, from[link]!)),
    explain: (link) =>
      explain(strength(from[link]!, to[link]!) >= strength(to[link]!, from[link]!) ? from[link]! : to[link]!),
  };
}

/** An end is also tied to another thing, so it may be on the wrong side. That is less likely the better linked it is. */
export function straddler(cluster: Cluster, bridge: Signal): Signal {
  if (bridge === ABSENT) return ABSENT;
  const { adjacency, members, from, to } = cluster;
  const doubts = new Float64Array(members.length);
  for (let link = 0; link < from.length; link++) {
    for (const end of [from[link]!, to[link]!]) doubts[end] = Math.max(doubts[end]!, bridge.strength(link));
  }
  return worseEnd(
    cluster,
    (end, other) => doubts[end]! * Math.min(1, degreeOf(adjacency, other) / degreeOf(adjacency, end)) ** 2,
    (end) => `${members[end]!.uri} is linked to more than one community.`,
  );
}

/** An end's namespace has another identifier in the same community. Rivals in other communities count for `bridge`. */
export function sameAuthority(cluster: Cluster, communities: Community[]): Signal {
  const { members, namespaces } = cluster;
  if (namespaces.count === members.length) return ABSENT;
  const around = (end: number): Map<number, number> => communities[cluster.communities.partOf[end]!]!.namespaces;
  const identifiers = (end: number): number => around(end).get(namespaces.partOf[end]!)!;
  return worseEnd(
    cluster,
    (end) => {
      if (identifiers(end) === 1) return 0;
      const surprise = Math.min(1, FEW_NAMESPACES / around(end).size) / (identifiers(end) - 1);
      return members[end]!.authority ? surprise : surprise * WITHOUT_AUTHORITY;
    },
    (end) => {
      const namespace = namespaces.names[namespaces.partOf[end]!];
      return `${members[end]!.uri} is one of ${identifiers(end)} identifiers from ${namespace} that are linked together.`;
    },
  );
}

/** A disambiguation page stands for a name and not a thing, and so, probably, do the members that are linked to it. */
export function ambiguousName({ members, from, to }: Cluster): Signal {
  const isPage = members.map(isDisambiguation);
  if (!isPage.includes(true)) return ABSENT;
  const nearestPages = isPage.map((page, member) => (page ? member : -1));
  from.forEach((a, link) => {
    const b = to[link]!;
    if (isPage[a] && !isPage[b]) nearestPages[b] = a;
    if (isPage[b] && !isPage[a]) nearestPages[a] = b;
  });
  const ends = (link: number): number[] => [from[link]!, to[link]!];
  return {
    strength(link) {
      if (isPage[from[link]!] || isPage[to[link]!]) return 1;
      return nearestPages[from[link]!]! >= 0 && nearestPages[to[link]!]! >= 0 ? 0.5 : 0;
    },
    explain(link) {
      const page = ends(link).find((end) => isPage[end]);
      return page === undefined
        ? `Both ends are linked to a disambiguation page, such as ${members[nearestPages[from[link]!]!]!.uri}.`
        : `${members[page]!.uri} is a disambiguation page.`;
    },
  };
}

export function namesDisagree({ members, from, to }: Cluster): Signal {
  const names = members.map(namesOf);
  // Only a few names of each are compared, and a record may have one in every language.
  const labelSets: Set<string>[] = [];
  const labelsOf = (member: number): Set<string> => (labelSets[member] ??= new Set(members[member]!.labels));
  const shareLabel = (a: number, b: number): boolean =>
    members[a]!.labels.length > members[b]!.labels.length
      ? shareLabel(b, a)
      : members[a]!.labels.some((label) => labelsOf(b).has(label));
  const compare = (link: number): NameOverlap | undefined => greatestOverlap(names[from[link]!]!, names[to[link]!]!);
  return {
    strength(link) {
      const likeness = compare(link)?.likeness ?? 1;
      if (likeness < AGREEING_LIKENESS && shareLabel(from[link]!, to[link]!)) return 0;
      const labelled = members[from[link]!]!.labels.length > 0 && members[to[link]!]!.labels.length > 0;
      return Math.max(0, 1 - likeness / AGREEING_LIKENESS) * (labelled ? 1 : WITHOUT_LABELS);
    },
    explain(link) {
      const { first, second } = compare(link)!;
      return `The names "${first}" and "${second}" disagree.`;
    },
  };
}
