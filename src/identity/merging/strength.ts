import type { Member, Rivals } from './component.js';
import { outnumberedAmong } from './evidence/rival-types.js';
import { Forest } from './graph.js';
import { type Groups, NO_GROUP } from './groups.js';
import { compareLabels } from './labels.js';
import { isReturned, type Link } from './links.js';
import { weighOwnWord } from './own-word.js';

/** What a link is weighed by. The first that differs decides, and more is stronger. */
type Strength = number[];

const compare = (x: Strength, y: Strength): number => {
  for (let at = 0; at < x.length; at++) if (x[at] !== y[at]) return y[at]! - x[at]!;
  return 0;
};

/** The links in ranks of equal strength, strongest first. */
export function rankLinks(members: Member[], links: Link[], groups: Groups, rivals: Rivals[]): Link[][] {
  const ownWord = weighOwnWord(members, rivals);
  const agreement = compareLabels(members);
  const outnumbered = outnumberedAmong(rivals);
  const forest = links.length < members.length ? undefined : new Forest(members.length, links);
  const onCycle = forest?.onCycles() ?? [];
  const betweenGroups = findLinksBetween(groups, links);
  const towardsGuards = groups.roots.length > 1 ? forest!.onPathsWithin(examplesAmong(members, rivals)) : [];
  const { groupOf, overlap } = groups;

  const weighed = links.map((link, at) => {
    const { a, b } = link;
    const strength = [
      Number(link.curated),
      -link.priority,
      ownWord(link),
      link.confidence,
      link.sources,
      // The rest is corroboration. First comes a link between two identifiers that an authority has merged.
      Number(members[a]!.rarelyDuplicated && members[a]!.space === members[b]!.space),
      Number(!betweenGroups[at] && towardsGuards[at] === true),
      agreement(a, b),
      overlap[at]!,
      Number(!betweenGroups[at]),
      Number(onCycle[at] === true),
      // A branch stays with the group that it hangs from, and loses only what is in dispute.
      Number(!betweenGroups[at] && (groupOf[a] !== NO_GROUP || groupOf[b] !== NO_GROUP)),
      Number(isReturned(link)),
      Number(!outnumbered.has(a) && !outnumbered.has(b)),
    ];
    return { link, strength };
  });
  const ranks: Link[][] = [];
  weighed.sort((x, y) => compare(x.strength, y.strength));
  weighed.forEach(({ link, strength }, at) => {
    if (at > 0 && compare(weighed[at - 1]!.strength, strength) === 0) ranks.at(-1)!.push(link);
    else ranks.push([link]);
  });
  return ranks;
}

/**
 * The members of each guard that stand for their groups. A curator who declares two URIs different means the things that
 * they name, so the cut belongs between the groups, however thinly each URI hangs on its own. A second Wikidata id is
 * not such an example: it is itself what is in doubt.
 */
function examplesAmong(members: Member[], rivals: Rivals[]): number[][] {
  return rivals
    .filter((set) => set.reason === 'guard' && !set.members.every((member) => members[member]!.rarelyDuplicated))
    .map((set) => set.members);
}

/** By link: whether it is on a way from one group to another. */
function findLinksBetween({ groupOf, roots }: Groups, links: Link[]): boolean[] {
  if (roots.length < 2) return [];
  const vertexOf = (member: number): number => (groupOf[member] === NO_GROUP ? member : groupOf[member]!);
  const edges = links.map(({ a, b }) => ({ a: vertexOf(a), b: vertexOf(b) }));
  const onPaths = new Forest(groupOf.length, edges).onPathsWithin([roots]);
  return edges.map(({ a, b }, at) => a !== b && onPaths[at]!);
}
