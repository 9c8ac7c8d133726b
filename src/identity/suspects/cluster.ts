import type { ClusterGraph, GraphLink, GraphMember } from '../suspect-types.js';
import { buildAdjacency, type Adjacency } from './adjacency.js';
import { findCommunities } from './louvain.js';
import { groupByNamespace, type Namespaces } from './namespaces.js';
import type { Partition } from './partition.js';
import { compareText } from '../../collections/maps.js';

/** A cluster with its members and links in URI order, so that nothing depends on the order they came in. */
export interface Cluster {
  members: GraphMember[];
  links: GraphLink[];
  /** By link: its ends, the lower first. */
  from: number[];
  to: number[];
  /** By the caller's number for a member or link: its number here. */
  memberPlaces: number[];
  linkPlaces: number[];
  adjacency: Adjacency;
  namespaces: Namespaces;
  /** The division that is shown. */
  communities: Partition;
  /** Several divisions, because any one cuts some links by chance. None if the cluster is too small to divide. */
  divisions: Partition[];
}

/** Two triangles: the least that can be two dense communities. */
const SMALLEST_DIVISIBLE = 6;
/** At the usual resolution of 1, modularity splits even the URIs of one thing when they fill most of the cluster. */
const RESOLUTIONS = [0.5, 0.25, 0.5, 0.25];
/** Modularity overlooks ever larger communities as a graph grows, so past this size the resolution grows too. */
const LARGE_CLUSTER = 5000;

function divide(adjacency: Adjacency): Partition[] {
  if (adjacency.size < SMALLEST_DIVISIBLE) return [];
  const scale = Math.sqrt(Math.max(1, adjacency.size / LARGE_CLUSTER));
  return RESOLUTIONS.map((resolution, run) => findCommunities(adjacency, resolution * scale, run + 1));
}

function inverse(order: number[]): number[] {
  const places = order.slice();
  order.forEach((item, place) => (places[item] = place));
  return places;
}

export function prepareCluster(graph: ClusterGraph): Cluster {
  const memberOrder = graph.members
    .map((_, at) => at)
    .sort((a, b) => compareText(graph.members[a]!.uri, graph.members[b]!.uri));
  const memberPlaces = inverse(memberOrder);
  const lower = graph.links.map(({ subject, object }) => Math.min(memberPlaces[subject]!, memberPlaces[object]!));
  const higher = graph.links.map(({ subject, object }) => Math.max(memberPlaces[subject]!, memberPlaces[object]!));
  const linkOrder = graph.links.map((_, at) => at).sort((a, b) => lower[a]! - lower[b]! || higher[a]! - higher[b]!);

  const members = memberOrder.map((at) => graph.members[at]!);
  const links = linkOrder.map((at) => graph.links[at]!);
  const from = linkOrder.map((at) => lower[at]!);
  const to = linkOrder.map((at) => higher[at]!);
  const weights = links.map(({ returned }) => (returned ? 2 : 1));
  const adjacency = buildAdjacency(members.length, { from, to, weights });
  const divisions = divide(adjacency);
  return {
    members,
    links,
    from,
    to,
    memberPlaces,
    linkPlaces: inverse(linkOrder),
    adjacency,
    namespaces: groupByNamespace(members),
    communities: divisions[0] ?? { count: 1, partOf: new Int32Array(members.length) },
    divisions,
  };
}
