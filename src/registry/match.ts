import type { Term } from '@rdfjs/types';
import { ReferentError } from '../errors.js';
import { termToText } from '../formats/term-text.js';
import type { TextQuad } from '../formats/types.js';
import { isStorable } from '../uri/index.js';
import { findNodes, findTerms, isUriText } from './index/dictionary.js';
import type { View } from './index/view.js';
import { clustersOf } from './locate.js';
import { type Selection, usesOf } from './select.js';
import { quadsOf } from './views.js';

export type MatchView = 'asserted' | 'merged';
export type Pattern = (Term | null | undefined)[];

/** Past this, a count is an upper bound that is read from stored totals. */
const EXACT_COUNT = 10_000;

/** Null for a term that no statement can hold. */
function textOf(term: Term | null | undefined): string | undefined | null {
  if (!term || term.termType === 'Variable') return undefined;
  if (term.termType === 'NamedNode' && !isStorable(term.value)) return null;
  try {
    return termToText(term);
  } catch (error) {
    if (error instanceof ReferentError) return null;
    throw error;
  }
}

/** The terms that an end of the pattern stands for. */
async function termsAt(view: View, name: MatchView, text: string): Promise<number[]> {
  const [term] = text === '' ? [] : await (name === 'merged' && isUriText(text) ? findNodes : findTerms)(view, [text]);
  if (!term) return [];
  const [cluster] = name === 'merged' ? await clustersOf(view, [term]) : [];
  return cluster ? Array.from(await view.nodes.loadSpellings(await view.clusters.allNodes(cluster))) : [term];
}

async function selectionOf(
  view: View,
  name: MatchView,
  texts: (string | undefined | null)[],
): Promise<Selection | undefined> {
  if (texts.includes(null)) return undefined;
  const [subject, predicate, object, graph] = texts as (string | undefined)[];
  const selection: Selection = {};
  if (subject !== undefined) selection.subjects = await termsAt(view, name, subject);
  if (object !== undefined) selection.objects = await termsAt(view, name, object);
  if (predicate !== undefined) [selection.predicate] = predicate === '' ? [0] : await findTerms(view, [predicate]);
  if (graph !== undefined) [selection.graph] = graph === '' ? [0] : await findTerms(view, [graph]);
  return selection.predicate === 0 || (selection.graph === 0 && graph !== '') ? undefined : selection;
}

/** In the merged view a given end stands for its whole cluster, and comes back as it was given. */
export async function* matchQuads(view: View, name: MatchView, pattern: Pattern): AsyncGenerator<TextQuad[]> {
  const texts = pattern.map(textOf);
  const selection = await selectionOf(view, name, texts);
  if (!selection) return;
  for await (const quads of quadsOf(view, name, selection)) {
    yield quads.map(([subject, predicate, object, graph]) => [
      texts[0] ?? subject,
      predicate,
      texts[2] ?? object,
      graph,
    ]);
  }
}

export async function countQuads(view: View, name: MatchView, pattern: Pattern): Promise<number> {
  const selection = await selectionOf(view, name, pattern.map(textOf));
  if (!selection) return 0;
  let bound = Math.min(view.state.statements, usesOf(view, selection.subjects), usesOf(view, selection.objects));
  for (const facet of ['predicate', 'graph'] as const) {
    const term = selection[facet];
    if (term !== undefined && bound > EXACT_COUNT)
      bound = Math.min(bound, ...(await view.statements.count(facet, [term])));
  }
  if (bound > EXACT_COUNT) return bound;
  let count = 0;
  for await (const quads of quadsOf(view, name, selection)) count += quads.length;
  return count;
}
