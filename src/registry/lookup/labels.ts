import { pushTo } from '../../collections/maps.js';
import type { Triples } from '../../collections/triples.js';
import { isLiteral, literalTag, literalValue } from '../../formats/term-text.js';
import type { Cluster } from '../index/cluster-record.js';
import { isLabel } from '../index/label-index.js';
import type { View } from '../index/view.js';

/** How many of a cluster's members are asked for a label, and how many statements one of them may have. */
const LABELLED_MEMBERS = 100;
const MAX_USES = 100_000;

/** The label texts among these statements, by the subject's node. */
export async function labelsByNode(view: View, statements: Triples): Promise<Map<number, string[]>> {
  const labelling = await view.meanings.select(statements, isLabel);
  await view.nodes.loadNodes(labelling.column(0));
  await view.terms.load(labelling.column(1));
  const labels = new Map<number, string[]>();
  labelling.forEach((subject, object) => {
    const text = view.terms.text(object);
    if (isLiteral(text)) pushTo(labels, view.nodes.nodeOf(subject), literalValue(text));
  });
  return labels;
}

/** One label for each cluster: curated first, then in English or no language, then by the order of label properties. */
export async function labelsOf(view: View, clusters: Cluster[]): Promise<(string | undefined)[]> {
  const { nodes, terms, statements, settings } = view;
  const members = clusters.flatMap(({ nodes, uris, preferred, anchor }) => [
    ...nodes.slice(0, LABELLED_MEMBERS),
    nodes[uris.indexOf(preferred)] ?? anchor,
  ]);
  const spellings = await nodes.loadSpellings(members);
  const stated = await statements.withSubjects(spellings.filter((term) => nodes.usesOf(term) <= MAX_USES));
  const labelling = await view.meanings.select(stated, isLabel);
  await terms.load(labelling.column(1));
  const order = settings.config.labelProperties.map((uri) => settings.rules.identify(uri).key);
  const best = new Map<number, { rank: number; text: string }>();
  labelling.forEach((subject, object, context) => {
    const text = terms.text(object);
    if (!isLiteral(text)) return;
    const { curated, predicate } = statements.context(context);
    const isForeign = !/^en\b/.test(literalTag(text).language ?? 'en');
    const rank = (Number(!curated) * 2 + Number(isForeign)) * order.length + order.indexOf(view.keyOf(predicate));
    const rival = best.get(nodes.clusterOf(subject));
    if (!rival || rank < rival.rank || (rank === rival.rank && text < rival.text))
      best.set(nodes.clusterOf(subject), { rank, text });
  });
  return clusters.map(({ key }) => (best.has(key) ? literalValue(best.get(key)!.text) : undefined));
}
