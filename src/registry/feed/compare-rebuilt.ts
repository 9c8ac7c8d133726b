import { sortedDistinct } from '../../collections/int-list.js';
import { addTo, groupBy, pushTo } from '../../collections/maps.js';
import { compareSpans, spanOf } from '../../collections/spans.js';
import { TextList } from '../../collections/text-list.js';
import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import type { Cluster, Origin, Outline } from '../../store/layout/cluster-record.js';
import { URIS_NAMED } from '../clustering/index.js';
import type { RegistryState } from '../state/registry-state.js';
import type { ClusterChanges } from './cluster-changes.js';
import { findPreferredTerms } from './moves.js';

/**
 * The terms that count as no URI of their own, since another spelling has their canonical form. One that stays in use
 * stands for the rest, or else one that comes into use.
 */
async function secondSpellings(state: RegistryState, passages: ReadonlyTuples): Promise<Set<number>> {
  const { nodes } = state;
  await nodes.loadNodes(passages.column(2).filter((term) => term !== 0));
  const varied = passages
    .filter((_now, _before, term) => term !== 0 && nodes.nextSpelling(nodes.nodeOf(term)) !== 0)
    .map((now, before, term) => ({ term, standing: now === 0 ? 0 : before === 0 ? 1 : 2 }));
  await state.terms.load(varied.map(({ term }) => term));
  const alike = groupBy(varied, ({ term }) => state.canonicalOf(term)).values();
  return new Set(
    [...alike].flatMap((spellings) =>
      spellings
        .sort((a, b) => b.standing - a.standing || a.term - b.term)
        .slice(1)
        .map(({ term }) => term),
    ),
  );
}

/**
 * Tells `changes` how some rebuilt clusters differ from the earlier ones that they overlap, and gives the moves.
 * `passages` has (key now, key before, term) for all their spellings, sorted.
 */
export async function compareRebuilt(
  state: RegistryState,
  passages: ReadonlyTuples,
  changes: ClusterChanges,
): Promise<Tuples> {
  const load = (column: 0 | 1): Promise<Cluster[]> =>
    state.clusters.loadNoted(Array.from(sortedDistinct(passages.column(column))).filter((key) => key !== 0));
  const earlier = new Map((await load(1)).map((cluster) => [cluster.key, cluster]));
  const seconds = await secondSpellings(state, passages);
  const isUri = (term: number): boolean => term !== 0 && !seconds.has(term);
  await state.terms.load(passages.filter((now, before, term) => !(now && before) && isUri(term)).column(2));
  for (const cluster of earlier.values()) changes.recall(cluster, true);

  const scratch = new TextList();
  const outlineOf = (cluster: Cluster): Outline => cluster.outline(scratch);
  /** (term, key before, 0) */
  const moves = new Tuples();
  for (const cluster of await load(0)) {
    scratch.clear();
    const outline = outlineOf(cluster);
    const own = passages.startingWith(cluster.key);
    const shares = new Map<number, number>();
    own.forEach((_now, before, term) => term !== 0 && addTo(shares, before, Number(isUri(term))));
    const origins: Origin[] = [];
    const staying = new Set<number>();
    for (const [key, uris] of shares) {
      if (key === 0) continue;
      const origin = { cluster: earlier.get(key)!, mention: outlineOf(earlier.get(key)!), uris };
      if (uris > 0) origins.push(origin);
      if (compareSpans(origin.mention.preferredUri, outline.preferredUri) === 0) staying.add(key);
    }
    own.forEach((_now, before, term) => term !== 0 && !staying.has(before) && moves.push(term, before, 0));
    const newcomers = shares.has(0) ? own.filter((_now, before, term) => before === 0 && isUri(term)) : new Tuples();
    const named = newcomers.slice(0, URIS_NAMED).map((_now, _before, term) => spanOf(state.canonicalOf(term)));
    changes.record(outline, origins, cluster.notes, named);
  }

  const leavers = new Map<number, number[]>();
  passages.startingWith(0).forEach((_now, before, term) => {
    if (term !== 0) moves.push(term, before, 0);
    if (isUri(term)) pushTo(leavers, before, term);
  });
  changes.close(({ key }) => (leavers.get(key) ?? []).slice(0, URIS_NAMED).map((term) => state.canonicalOf(term)));

  const left = Array.from(sortedDistinct(moves.column(1))).filter((key) => key !== 0);
  const terms = await findPreferredTerms(
    state,
    left.map((key) => earlier.get(key)!),
  );
  const previous = new Map(left.map((key, at) => [key, terms[at]!]));
  for (let at = 1; at < moves.length * 3; at += 3) moves.data[at] = previous.get(moves.data[at]!) ?? 0;
  return moves;
}
