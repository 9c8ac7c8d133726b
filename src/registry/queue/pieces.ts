import { groupBy } from '../../collections/maps.js';
import { Tuples } from '../../collections/tuples.js';
import { isLink } from '../../identity/meaning.js';
import { mayRivalInSpace } from '../../identity/merging/screen.js';
import { type DoubtNote, isContested } from '../../identity/notes.js';
import { IS_URI, RETIRED } from '../../identity/traits.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import { triplesOf } from '../../store/layout/log-table.js';
import { divideBetween } from '../clustering/index.js';
import { partsAround } from '../lookup/rows-of.js';
import { holdOn, type Link } from '../review/holds.js';
import type { RegistryState } from '../state/registry-state.js';
import { findNodes } from '../terms/index.js';
import type { Question } from './questions.js';

const MAX_RIVALS = 6;

/** A cluster, or a part of one, that is taken to be one thing. */
export interface Piece {
  cluster: Cluster;
  /** For a part: its nodes. */
  part?: number[];
  size: number;
  /** The node that stands for it. */
  lead: number;
}

/** All the pieces by any key, with the links between them. */
export interface Division {
  pieces: Map<number, Piece>;
  keyOf(term: number): number;
  links: Link[];
  rivals: [number, number][];
}

async function leadOf(state: RegistryState, { nodes, uris, preferred, size, extras }: Cluster): Promise<number> {
  if (size === 0) return extras.blanks![0]!;
  return nodes[uris.indexOf(preferred)] ?? (await findNodes(state, [preferred]))[0]!;
}

async function intoClusters(state: RegistryState, { term, links }: Question): Promise<Division> {
  const { nodes } = state;
  const rivals = links.flatMap((note) => (note.type === 'held' && isContested(note) ? [note.between] : []));
  const ends = [term, ...links.flatMap(({ subject, object }) => [subject, object])];
  await nodes.loadNodes([...ends, ...rivals.flat()]);
  const pieces = new Map<number, Piece>();
  for (const cluster of await state.clusters.loadNoted([...new Set(ends.map((end) => nodes.clusterOf(end)))]))
    pieces.set(cluster.key, { cluster, size: cluster.size, lead: await leadOf(state, cluster) });
  const statements = links.map(({ subject, object, context }): Link => [subject, object, context]);
  return { pieces, keyOf: (end) => nodes.clusterOf(end), links: statements, rivals };
}

/** Lower for a node that better stands for a thing: a live URI of a well-known authority. */
export function standingOf({ nodes }: RegistryState, node: number): number {
  const traits = nodes.traitsOf(node);
  return !(traits & IS_URI) ? 3e4 : traits & RETIRED ? 2e4 : nodes.ruleOf(node) || 1e4;
}

/** The parts that a cluster would fall into if its rivals were declared different. */
async function intoParts(state: RegistryState, doubt: DoubtNote): Promise<Division> {
  const { nodes } = state;
  const [cluster] = (await state.clusters.loadNoted([nodes.clusterOf(doubt.rivals[0]!)])) as [Cluster];
  const listed = await state.clusters.allNodes(cluster);
  const members = [...new Set(listed)].sort((a, b) => a - b);
  const inner = new Tuples();
  for await (const links of partsAround(state, members, isLink))
    inner.append(links.filter((...link) => holdOn(state, ...link) === undefined));
  const seeds = doubt.rivals.slice(0, MAX_RIVALS);
  const partOf = await divideBetween(state, members, inner.sort(), seeds);
  const keyOf = (term: number): number => partOf.get(nodes.nodeOf(term)) ?? -1;
  const preferred = await leadOf(state, cluster);
  const pieces = new Map<number, Piece>();
  for (const [key, part] of groupBy(listed, keyOf)) {
    const best = part.reduce((a, b) => (standingOf(state, b) < standingOf(state, a) ? b : a));
    const size = part.filter((node) => nodes.traitsOf(node) & IS_URI).length;
    pieces.set(key, { cluster, part, size, lead: keyOf(preferred) === key ? preferred : best });
  }
  const links = triplesOf(inner.filter((subject, object) => keyOf(subject) !== keyOf(object)));
  const rivals = seeds.flatMap((a, at) => seeds.slice(at + 1).map((b): [number, number] => [a, b]));
  return { pieces, keyOf, links, rivals };
}

export const divisionOf = (state: RegistryState, question: Question): Promise<Division> =>
  question.note?.type === 'doubt' ? intoParts(state, question.note) : intoClusters(state, question);

/** Of a large cluster, those on its first page. */
export const someNodesOf = ({ part, cluster }: Piece): number[] =>
  part ?? [...cluster.nodes, ...(cluster.extras.blanks ?? [])];

/** Whether a loaded node is an identifier that another of its space could be a rival of. */
export const couldBeRival = ({ nodes }: RegistryState, node: number): boolean =>
  nodes.spaceOf(node) !== 0 &&
  !(nodes.traitsOf(node) & RETIRED) &&
  mayRivalInSpace(nodes.spaceOf(node), nodes.traitsOf(node));
