import * as z from 'zod';
import { joined, Tuples } from '../../collections/tuples.js';
import { flag, uri } from '../../common/fields.js';
import { isLink } from '../../identity/meaning.js';
import { scoreLinks } from '../../identity/suspects/review-cluster.js';
import { readOperation } from '../operations/define.js';
import { limit } from '../schemas/options.js';
import { Suspect } from '../schemas/review.js';
import { isLabel } from '../terms/index.js';
import type { RegistryState } from '../state/registry-state.js';
import { labelsByNode } from '../lookup/labels.js';
import { statementsMeaning } from '../lookup/statements-by-predicate.js';
import { reviewOf } from './review.js';
import { distinctPairs, LinkGraph, mostSuspectFirst } from './review-links.js';
import { holdOn } from './holds.js';
import { shortlist, shortlistSize } from './shortlist.js';

const HELD = [{ code: 'held', message: 'This link is held, so it merges nothing. It is listed among the conflicts.' }];
const VARIANTS = [{ code: 'variants', message: 'The two are spellings of one URI, and the same without this link.' }];

/** Scores every cluster, so its time grows with the registry. It leaves out the links below a score that may rise meanwhile. */
async function* scoreRegistry(state: RegistryState, lowest: () => number): AsyncGenerator<Suspect[]> {
  const { nodes } = state;
  const stated = joined(
    await statementsMeaning(state, isLink),
    await state.meanings.select(await state.implied.all(), isLink),
  );
  const links = await state.meanings.significant(stated);
  for (const end of [0, 1] as const) await state.loadNames(stated.column(end).map((term) => nodes.nodeOf(term)));
  const labels = await labelsByNode(state, await statementsMeaning(state, isLabel));
  const byCluster = new Tuples(links.length);
  const held = new Tuples();
  let row = 0;
  links.forEach((subject, object, context) => {
    const hold = holdOn(state, subject, object, context);
    if (hold === undefined) byCluster.push(nodes.clusterOf(subject), row, 0);
    else if (hold && nodes.clusterOf(subject) !== nodes.clusterOf(object)) held.push(subject, object, context);
    row++;
  });
  byCluster.sort();
  for (let from = 0; from < byCluster.length;) {
    const own = new Tuples();
    const rows = byCluster.startingWith(byCluster.at(from, 0));
    rows.forEach((_cluster, at) => own.push(links.at(at, 0), links.at(at, 1), links.at(at, 2)));
    from += rows.length;
    const graph = new LinkGraph(state, own, labels);
    const scored = graph.scored(scoreLinks(graph, lowest()), lowest());
    if (scored.length > 0) yield scored;
  }
  if (lowest() > 0) return;
  const respelled = stated.filter((a, b) => a !== b && nodes.nodeOf(a) === nodes.nodeOf(b));
  for (const [unscored, reasons] of [
    [held, HELD],
    [respelled, VARIANTS],
  ] as const) {
    yield distinctPairs(state, unscored).map(({ subject, object }) => ({ subject, object, score: 0, reasons }));
  }
}

export const suspects = readOperation({
  tag: 'Review',
  summary: 'Links by how likely they are wrong, highest first',
  input: {
    uri: uri("Only this URI's cluster").optional(),
    limit,
    all: flag('Every linked pair, and not just the most suspect'),
  },
  result: z.array(Suspect),
  slow: true,
  async run(state, options) {
    const size = shortlistSize(options);
    if (options.uri !== undefined) return shortlist((await reviewOf(state, options.uri)).links, options);
    let ranked: Suspect[] = [];
    let lowest = options.all ? 0 : Number.MIN_VALUE;
    for await (const batch of scoreRegistry(state, () => lowest)) {
      for (const suspect of batch) ranked.push(suspect);
      if (ranked.length < size * 2 + 1000) continue;
      ranked = ranked.sort(mostSuspectFirst).slice(0, size);
      lowest = ranked.at(-1)!.score;
    }
    return shortlist(ranked.sort(mostSuspectFirst), options);
  },
});
