import { compareSpans } from '../../collections/spans.js';
import { TextList } from '../../collections/text-list.js';
import { sortedDistinct } from '../../collections/int-list.js';

import { Triples } from '../../collections/triples.js';
import { IS_URI } from '../../identity/traits.js';
import { type Names, namesOf } from './names.js';
import type { View } from './view.js';

/** The nodes with these hashes, as sorted (hash, node, cluster), with their spellings loaded. */
export async function candidatesFor(view: View, names: Names): Promise<Triples> {
  const hashes = sortedDistinct(names.hashes);
  const candidates = new Triples();
  if (view.nodes.hasStoredNames) candidates.append(Triples.of(await view.tables.names(hashes)));
  for (const unsaved of view.nodes.unsavedNames)
    for (const hash of hashes) candidates.append(unsaved.startingWith(hash));
  await view.terms.load(await view.nodes.loadSpellings(candidates.column(1)));
  return candidates.sort();
}

/** For each text: the term with that very text; else minus the node that it is a variant of; else 0. */
export function match(view: View, texts: TextList, names: Names, candidates: Triples): Int32Array {
  const { nodes, terms, settings } = view;
  const known = new Map<string, number>();
  const variantsOf = new Map<number, Map<string, number>>();
  if (candidates.length === 0) return new Int32Array(texts.length);
  return names.hashes.map((hash, i) => {
    const row = candidates.firstAtLeast(hash);
    if (row === candidates.length || candidates.at(row, 0) !== hash) return 0;
    if (compareSpans(terms.span(candidates.at(row, 1)), texts.span(i)) === 0) return candidates.at(row, 1);
    // One URI can have thousands of spellings, so those of a hash are gone through once.
    if (!variantsOf.has(hash)) {
      const sharing = Array.from(candidates.startingWith(hash).column(1));
      variantsOf.set(hash, new Map(sharing.map((node) => [view.keyOf(node), node])));
      for (const node of sharing) for (const term of nodes.spellingsOf(node)) known.set(terms.text(term), term);
    }
    const text = texts.text(i);
    const node = names.traits[i]! & IS_URI ? variantsOf.get(hash)!.get(settings.rules.identify(text).key) : undefined;
    return known.get(text) ?? (node === undefined ? 0 : -node);
  });
}

async function matchAll(view: View, texts: string[]): Promise<number[]> {
  const names = namesOf(view.settings.rules, texts);
  return Array.from(match(view, TextList.of(texts), names, await candidatesFor(view, names)));
}

/** The ids of these very texts, with 0 for each that was never stored. */
export async function findTerms(view: View, texts: string[]): Promise<number[]> {
  return (await matchAll(view, texts)).map((term) => Math.max(term, 0));
}

/** The nodes of these URIs in any spelling, or 0. Their spellings are loaded. */
export async function findNodes(view: View, uris: string[]): Promise<number[]> {
  return (await matchAll(view, uris)).map((term) => (term > 0 ? view.nodes.nodeOf(term) : Math.abs(term)));
}
