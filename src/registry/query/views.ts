import { sortedDistinct } from '../../collections/int-list.js';
import { TextPool } from '../../collections/text-pool.js';
import type { ReadonlyTuples } from '../../collections/tuples.js';
import type { TextQuad } from '../../formats/types.js';
import { isDeprecation, isLink, isReplacement } from '../../identity/meaning.js';
import { replacementsOf } from '../../identity/notes.js';
import { RETIRED } from '../../identity/traits.js';
import type { RegistryState } from '../state/registry-state.js';
import { select, type Selection } from './select.js';

export type StatementView = 'asserted' | 'canonical' | 'merged';

const ROWS_PER_BATCH = 4096;
const BYTES_PER_BATCH = 2 ** 22;
const MAX_CACHED_CLUSTERS = 500_000;

/** The text that stands for each cluster in the merged view. */
class Representatives {
  private readonly byCluster = new Map<number, string>();

  constructor(private readonly state: RegistryState) {}

  async load(statements: ReadonlyTuples): Promise<void> {
    const { state, byCluster } = this;
    if (byCluster.size > MAX_CACHED_CLUSTERS) byCluster.clear();
    const wanted = new Set<number>();
    statements.forEach((subject, object) =>
      wanted.add(state.nodes.clusterOf(subject)).add(state.nodes.clusterOf(object)),
    );
    const keys = [...wanted].filter((key) => key !== 0 && !byCluster.has(key)).sort((a, b) => a - b);
    const blanks = new Map<number, number>();
    for (const cluster of await state.clusters.load(keys)) {
      // A copy, since a slice would keep all the members alive.
      if (cluster.size > 0) byCluster.set(cluster.key, Buffer.from(cluster.written).toString());
      else blanks.set(cluster.key, cluster.extras.blanks![0]!);
    }
    await state.terms.load([...blanks.values()]);
    for (const [key, blank] of blanks) byCluster.set(key, state.terms.text(blank));
  }

  of(term: number): string | undefined {
    return this.byCluster.get(this.state.nodes.clusterOf(term));
  }
}

/** Said of a cluster, the retirement of one member would retire the live URI that stands for it. */
async function withoutRetiredMembers(state: RegistryState, batch: ReadonlyTuples): Promise<ReadonlyTuples> {
  const { meanings, nodes, policy } = state;
  const retiredBy = (subject: number, object: number, context: number): number => {
    const said = meanings.ofContext(context);
    if (!isDeprecation(said) && !isReplacement(said)) return 0;
    const end = said.relation === 'replaces' ? object : subject;
    return nodes.nodeTraitsOf(end) & RETIRED ? nodes.clusterOf(end) : 0;
  };
  const retiring = batch.filter((subject, object, context) => retiredBy(subject, object, context) !== 0);
  if (retiring.length === 0) return batch;
  const clusters = await state.clusters.load([...sortedDistinct(retiring.map(retiredBy))]);
  const live = new Set<number>();
  for (const { key, size, preferred, extras } of clusters)
    if (size > 1 && !replacementsOf(extras.notes, policy.rules.identify(preferred).key)) live.add(key);
  return batch.filter((subject, object, context) => !live.has(retiredBy(subject, object, context)));
}

/** One stored statement for each quad of a view. The merged view leaves out the links that it has applied. */
export async function* statementsOf(
  state: RegistryState,
  name: StatementView,
  selection: Selection,
): AsyncGenerator<ReadonlyTuples> {
  const { statements, meanings } = state;
  let seen: TextPool | undefined;
  const standIn = (term: number): number => -state.nodes.clusterOf(term) || term;
  const isNew = (subject: number, object: number, context: number): boolean => {
    if (isLink(meanings.ofContext(context)) && standIn(subject) === standIn(object)) return false;
    const { predicate, graph } = statements.context(context);
    const quad = `${standIn(subject)} ${standIn(object)} ${predicate} ${selection.ignoreGraphs ? 0 : graph}`;
    seen ??= new TextPool();
    return seen.size === seen.addText(quad);
  };

  for await (const selected of select(state, selection)) {
    for (let batch of selected.slices(ROWS_PER_BATCH)) {
      if (name !== 'asserted') await state.nodes.loadEnds(batch);
      if (name === 'merged') {
        await meanings.loadContexts(await statements.loadContexts(batch));
        batch = (await withoutRetiredMembers(state, batch)).filter(isNew);
      }
      if (batch.length > 0) yield batch;
    }
    if (!selection.subjects && !selection.objects) state.trim();
  }
}

/** Gives statements as a view spells them. */
export type Speller = (statements: ReadonlyTuples) => Promise<TextQuad[]>;

export function spellerOf(state: RegistryState, name: StatementView, ignoreGraphs = false): Speller {
  const { terms, statements } = state;
  const representatives = new Representatives(state);
  const spellingOf = (term: number): string => (name === 'canonical' ? state.canonicalOf(term) : terms.text(term));
  const endsOf = (ends: Int32Array): string[] => {
    const texts = terms.list(ends).texts();
    if (name === 'merged') return texts.map((text, i) => representatives.of(ends[i]!) ?? text);
    return name === 'canonical' ? texts.map((text, i) => state.canonicalOf(ends[i]!, text)) : texts;
  };
  return async (batch) => {
    if (name !== 'asserted') await state.nodes.loadEnds(batch);
    const parts = (await statements.loadContexts(batch))
      .flatMap((id) => [statements.context(id).predicate, statements.context(id).graph])
      .filter(Boolean);
    await terms.load(parts);
    if (name === 'canonical') await state.nodes.load(parts);
    if (name === 'merged') await representatives.load(batch);
    await state.loadTexts(batch);
    const texts = new Map(parts.map((term) => [term, spellingOf(term)]));
    const [subjects, objects] = [endsOf(batch.column(0)), endsOf(batch.column(1))];
    let row = 0;
    return batch.map((_subject, _object, context): TextQuad => {
      const { predicate, graph } = statements.context(context);
      return [
        subjects[row]!,
        texts.get(predicate)!,
        objects[row++]!,
        ignoreGraphs || graph === 0 ? '' : texts.get(graph)!,
      ];
    });
  };
}

/** Cuts a batch of long literals further, since their strings take the JavaScript heap. */
async function bySize(state: RegistryState, batch: ReadonlyTuples): Promise<ReadonlyTuples[]> {
  if (state.counters.longTextBytes < BYTES_PER_BATCH) return [batch];
  await state.loadTexts(batch);
  const slices: ReadonlyTuples[] = [];
  for (let row = 0, from = 0, bytes = 0; row < batch.length; row++) {
    const { start, end } = state.terms.span(batch.at(row, 1));
    bytes += end - start;
    if (bytes < BYTES_PER_BATCH && row + 1 < batch.length) continue;
    slices.push(batch.slice(from, row + 1));
    [from, bytes] = [row + 1, 0];
  }
  return slices;
}

export async function* quadsOf(
  state: RegistryState,
  name: StatementView,
  selection: Selection,
): AsyncGenerator<TextQuad[]> {
  const spell = spellerOf(state, name, selection.ignoreGraphs);
  for await (const batch of statementsOf(state, name, selection))
    for (const slice of await bySize(state, batch)) yield spell(slice);
}
