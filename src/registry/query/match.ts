import type { Term } from '@rdfjs/types';
import * as z from 'zod';
import { ReferentError, unlessRefused } from '../../common/errors.js';
import { checked, flag } from '../../common/fields.js';
import { termToText, isUriText } from '../../formats/term-text.js';
import type { TextQuad } from '../../formats/types.js';
import { isStorable } from '../../uri/index.js';
import { findNodes, findTerms } from '../terms/index.js';
import type { RegistryState } from '../state/registry-state.js';
import { clustersOf } from '../lookup/locate.js';
import { plan, type Selection } from './select.js';
import { quadsOf, statementsOf } from './views.js';

export type MatchView = 'asserted' | 'merged';
export type Pattern = (Term | null | undefined)[];

const MatchOptions = z.strictObject({
  unionDefaultGraph: flag('The default graph is the merge of all graphs'),
});
export type MatchOptions = z.infer<typeof MatchOptions>;

/** Past this, a count is an upper bound that is read from stored totals. */
const EXACT_COUNT = 10_000;

const isOpen = (term: Pattern[number]): boolean => !term || term.termType === 'Variable';

/** Such a read trims its `RegistryState` as it goes, so no other read may share that. */
export const hasOpenEnds = ([subject, , object]: Pattern): boolean => isOpen(subject) && isOpen(object);

/** Null for a term that no statement can hold. */
function textOf(term: Term | null | undefined): string | undefined | null {
  if (!term || isOpen(term)) return undefined;
  if (term.termType === undefined)
    throw new ReferentError('invalid-argument', 'A pattern takes RDF/JS terms, not strings.');
  if (term.termType === 'NamedNode' && !isStorable(term.value)) return null;
  return unlessRefused(
    () => termToText(term),
    () => null,
  );
}

/** The terms that an end of the pattern stands for. */
async function termsAt(state: RegistryState, name: MatchView, text: string): Promise<number[]> {
  const [term] = text === '' ? [] : await (name === 'merged' && isUriText(text) ? findNodes : findTerms)(state, [text]);
  if (!term) return [];
  const [cluster] = name === 'merged' ? await clustersOf(state, [term]) : [];
  return cluster ? Array.from(await state.nodes.loadSpellings(await state.clusters.allNodes(cluster))) : [term];
}

async function selectionOf(
  state: RegistryState,
  name: MatchView,
  texts: (string | undefined | null)[],
  options?: MatchOptions,
): Promise<Selection | undefined> {
  const { unionDefaultGraph } = checked(MatchOptions, options);
  if (name !== 'asserted' && name !== 'merged')
    throw new ReferentError('invalid-argument', 'A view to match in is "asserted" or "merged".');
  if (texts.includes(null)) return undefined;
  const [subject, predicate, object, graph] = texts as (string | undefined)[];
  const selection: Selection = {};
  if (subject !== undefined) selection.subjects = await termsAt(state, name, subject);
  if (object !== undefined) selection.objects = await termsAt(state, name, object);
  if (predicate !== undefined) [selection.predicate] = predicate === '' ? [0] : await findTerms(state, [predicate]);
  if (graph === '' && unionDefaultGraph) selection.ignoreGraphs = true;
  else if (graph !== undefined) [selection.graph] = graph === '' ? [0] : await findTerms(state, [graph]);
  return selection.predicate === 0 || (selection.graph === 0 && graph !== '') ? undefined : selection;
}

/** In the merged view a given end stands for its whole cluster, and comes back as it was given. */
export async function* matchQuads(
  state: RegistryState,
  name: MatchView,
  pattern: Pattern,
  options?: MatchOptions,
): AsyncGenerator<TextQuad[]> {
  const texts = pattern.map(textOf);
  const selection = await selectionOf(state, name, texts, options);
  if (!selection) return;
  for await (const quads of quadsOf(state, name, selection)) {
    yield quads.map(([subject, predicate, object, graph]) => [
      texts[0] ?? subject,
      predicate,
      texts[2] ?? object,
      graph,
    ]);
  }
}

export async function countQuads(
  state: RegistryState,
  name: MatchView,
  pattern: Pattern,
  options?: MatchOptions,
): Promise<number> {
  const selection = await selectionOf(state, name, pattern.map(textOf), options);
  if (!selection) return 0;
  let count = 0;
  for await (const batch of statementsOf(state, name, selection)) {
    if ((count += batch.length) > EXACT_COUNT) return (await plan(state, selection)).bound;
  }
  return count;
}

/** What stands for each URI in the merged view. One that no statement mentions stands for itself. */
export async function preferredUris(state: RegistryState, uris: readonly string[]): Promise<string[]> {
  const storable = uris.filter((uri) => isStorable(uri));
  const clusters = await clustersOf(state, await findNodes(state, storable));
  const preferred = new Map(storable.map((uri, i) => [uri, clusters[i]?.written]));
  return uris.map((uri) => preferred.get(uri) ?? uri);
}
