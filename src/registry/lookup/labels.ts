import { isMainLanguage } from '../../identity/merging/labels.js';
import { compareText, inSlices, pushTo } from '../../collections/maps.js';
import type { ReadonlyTuples } from '../../collections/tuples.js';
import { isLiteral, literalTag, literalValue } from '../../formats/term-text.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import { LABELLED, RETIRED } from '../../identity/traits.js';
import { findNodes, isLabel } from '../terms/index.js';
import type { RegistryState } from '../state/registry-state.js';
import { partsSaidOf } from './rows-of.js';

const MEMBERS_PER_READ = 1000;

/** The label texts among these statements, by the subject's node. */
export async function labelsByNode(state: RegistryState, statements: ReadonlyTuples): Promise<Map<number, string[]>> {
  const labelling = await state.meanings.select(statements, isLabel);
  await state.nodes.loadNodes(labelling.column(0));
  await state.terms.load(labelling.column(1));
  const labels = new Map<number, string[]>();
  labelling.forEach((subject, object) => {
    const text = state.terms.text(object);
    if (isLiteral(text)) pushTo(labels, state.nodes.nodeOf(subject), literalValue(text));
  });
  return labels;
}

/** Gives a loaded predicate's place among the label properties, in whichever spelling it has. */
export function labelOrderOf(state: RegistryState): (predicate: number) => number {
  const { config, rules } = state.policy;
  let keys: string[] | undefined;
  return (predicate) =>
    (keys ??= config.labelProperties.map((uri) => rules.identify(uri).key)).indexOf(state.keyOf(predicate));
}

interface Label {
  /** 0 for the preferred member, 1 for a live one, and 2 for a retired one. */
  member: number;
  rank: number;
  text: string;
}

const isBetter = (a: Label, b: Label | undefined): boolean =>
  !b || (a.member - b.member || a.rank - b.rank || compareText(a.text, b.text)) < 0;

/** Keeps in `best`, by cluster or by another key, the best label of these nodes. */
async function weighLabels(
  state: RegistryState,
  members: number[],
  preferred: Set<number>,
  best: Map<number, Label>,
  keyOf = (term: number): number => state.nodes.clusterOf(term),
): Promise<void> {
  const { nodes, terms, statements, policy } = state;
  await nodes.load(members);
  const placeOf = labelOrderOf(state);
  const weigh = (subject: number, object: number, context: number): void => {
    const text = terms.text(object);
    if (!isLiteral(text)) return;
    const { curated, predicate } = statements.context(context);
    const isForeign = !isMainLanguage(literalTag(text).language);
    const label = {
      member: preferred.has(nodes.nodeOf(subject)) ? 0 : nodes.nodeTraitsOf(subject) & RETIRED ? 2 : 1,
      rank: (Number(!curated) * 2 + Number(isForeign)) * policy.config.labelProperties.length + placeOf(predicate),
      text,
    };
    if (isBetter(label, best.get(keyOf(subject)))) best.set(keyOf(subject), label);
  };
  for await (const stated of partsSaidOf(
    state,
    members.filter((node) => nodes.traitsOf(node) & LABELLED),
  )) {
    const labelling = await state.meanings.select(stated, isLabel);
    await terms.load(labelling.column(1));
    labelling.forEach(weigh);
  }
}

/** The best label of the first of these nodes, or else of any. */
export async function labelAmong(state: RegistryState, members: number[]): Promise<string | undefined> {
  const best = new Map<number, Label>();
  await weighLabels(state, members, new Set(members.slice(0, 1)), best, () => 0);
  return best.has(0) ? literalValue(best.get(0)!.text) : undefined;
}

/** The best label of each of these nodes that has one of its own. */
export async function ownLabelsOf(state: RegistryState, members: number[]): Promise<Map<number, string>> {
  const best = new Map<number, Label>();
  await weighLabels(state, members, new Set(), best, (term) => state.nodes.nodeOf(term));
  return new Map([...best].map(([node, { text }]) => [node, literalValue(text)]));
}

/** A cluster's members, a thousand at a time, less those that its census shows to have no label. */
async function mayBeLabelled(state: RegistryState, cluster: Cluster): Promise<number[][]> {
  const labelled = cluster.extras.pages && new Set((await state.clusters.loadCensus(cluster)).labelled);
  if (labelled?.size === 0) return [];
  const slices = [...inSlices(await state.clusters.allNodes(cluster), MEMBERS_PER_READ)];
  return labelled ? slices.map((members) => members.filter((node) => labelled.has(node))) : slices;
}

/**
 * One label for each cluster: its preferred member's, else a live member's, else any. Among those, a curated one comes
 * first, then one in English or no language, then the order of the label properties. A large cluster is read a thousand
 * members at a time, until one of them has a label. `isQuick` stops after the first thousand.
 */
export async function labelsOf(
  state: RegistryState,
  clusters: Cluster[],
  isQuick = false,
): Promise<(string | undefined)[]> {
  const best = new Map<number, Label>();
  const named = [...new Set(clusters)].filter(({ size }) => size > 0);
  const preferred = new Set<number>();
  for (const cluster of named)
    preferred.add(cluster.preferredNode || (await findNodes(state, [cluster.preferred]))[0]!);
  await weighLabels(state, [...preferred], preferred, best);
  const unlabelled = named.filter(({ key, size }) => size > 1 && !best.has(key));
  await weighLabels(
    state,
    unlabelled.flatMap(({ nodes }) => nodes.slice(0, MEMBERS_PER_READ)),
    preferred,
    best,
  );
  const hasLiveLabel = ({ key }: Cluster): boolean => (best.get(key)?.member ?? 2) < 2;
  for (const cluster of isQuick ? [] : unlabelled) {
    if (hasLiveLabel(cluster) || (!cluster.extras.pages && cluster.size <= MEMBERS_PER_READ)) continue;
    for (const members of await mayBeLabelled(state, cluster))
      if (!hasLiveLabel(cluster)) await weighLabels(state, members, preferred, best);
  }
  return clusters.map(({ key }) => (best.has(key) ? literalValue(best.get(key)!.text) : undefined));
}
