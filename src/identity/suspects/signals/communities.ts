import { addTo } from '../../../collections/maps.js';
import type { Cluster } from '../cluster.js';
import type { Partition } from '../partition.js';
import { ABSENT, saturate, type Signal } from './signal.js';
import { count } from '../../../common/words.js';

export interface Community {
  members: number;
  links: number;
  /** How many members it has of each namespace. */
  namespaces: Map<number, number>;
}

interface Border {
  sides: [Community, Community];
  links: number;
  sharedNamespaces: number;
  strength: number;
}

/** So many namespaces with an identifier on each side make it even odds that the sides are different things. */
const EVEN_ODDS_RIVALS = 3;
/** The most that density says without them: one thing's URIs can form several dense communities. */
const DENSITY_ALONE = 0.7;

export function describeCommunities({ from, to, namespaces }: Cluster, { count, partOf }: Partition): Community[] {
  const communities = Array.from({ length: count }, (): Community => ({ members: 0, links: 0, namespaces: new Map() }));
  partOf.forEach((part, member) => {
    const community = communities[part]!;
    community.members++;
    addTo(community.namespaces, namespaces.partOf[member]!, 1);
  });
  from.forEach((member, link) => {
    if (partOf[member] === partOf[to[link]!]) communities[partOf[member]!]!.links++;
  });
  return communities;
}

/** The share of its links that it could lose and stay connected: 0 for a tree. */
const density = ({ members, links }: Community): number => (links < members ? 0 : 1 - (members - 1) / links);

function judge(border: Border): void {
  const [fewer, more] = border.sides.toSorted((a, b) => a.namespaces.size - b.namespaces.size) as Border['sides'];
  let rivals = 0;
  for (const [namespace, here] of fewer.namespaces) {
    const there = more.namespaces.get(namespace);
    if (there === undefined) continue;
    border.sharedNamespaces++;
    // A namespace that has many names for one thing (redirects, say) proves little by having one more.
    rivals += 1 / Math.max(here, there);
  }
  const distinct = Math.max(
    saturate(rivals, EVEN_ODDS_RIVALS),
    DENSITY_ALONE * Math.min(density(fewer), density(more)),
  );
  border.strength = distinct * saturate(Math.min(fewer.links, more.links), border.links);
}

/** By link: the border that it crosses. */
function findBorders(cluster: Cluster, division: Partition): (Border | undefined)[] {
  const communities = describeCommunities(cluster, division);
  const borders = new Map<number, Border>();
  const crossed = cluster.from.map((member, link) => {
    const a = division.partOf[member]!;
    const b = division.partOf[cluster.to[link]!]!;
    if (a === b) return undefined;
    const key = Math.min(a, b) * division.count + Math.max(a, b);
    const border = borders.get(key) ?? {
      sides: [communities[a]!, communities[b]!],
      links: 0,
      sharedNamespaces: 0,
      strength: 0,
    };
    borders.set(key, border);
    border.links++;
    return border;
  });
  borders.forEach(judge);
  return crossed;
}

/** The link is one of few between communities that look like different things. */
export function bridge(cluster: Cluster): Signal {
  if (cluster.divisions.length === 0) return ABSENT;
  const strengths = new Float64Array(cluster.links.length);
  const clearest = new Map<number, Border>();
  for (const division of cluster.divisions) {
    findBorders(cluster, division).forEach((border, link) => {
      if (!border) return;
      strengths[link]! += border.strength / cluster.divisions.length;
      if (border.strength > (clearest.get(link)?.strength ?? 0)) clearest.set(link, border);
    });
  }
  return {
    strength: (link) => strengths[link]!,
    explain(link) {
      const { sides, links, sharedNamespaces } = clearest.get(link)!;
      const which = links === 1 ? 'the only link' : `one of ${links} links`;
      const rivals =
        sharedNamespaces > 0 ? `, which have different identifiers in ${count(sharedNamespaces, 'namespace')}` : '';
      return `It is ${which} between communities of ${sides[0].members} and ${sides[1].members} members${rivals}.`;
    },
  };
}

/** When things have been merged by mistake, the best-linked of them is the best checked. */
export function fringe({ from, to, communities: { partOf } }: Cluster, communities: Community[]): Signal {
  if (communities.length === 1) return ABSENT;
  const mostLinks = communities.reduce((most, { links }) => Math.max(most, links), 1);
  const linksAround = (member: number): number => communities[partOf[member]!]!.links;
  return {
    strength: (link) => 1 - Math.min(linksAround(from[link]!), linksAround(to[link]!)) / mostLinks,
    explain: () => "It lies outside the cluster's main community.",
  };
}
