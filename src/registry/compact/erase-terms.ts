import { TextList } from '../../collections/text-list.js';
import { isUriText } from '../../formats/term-text.js';
import { ERASED, FIRST_TERM } from '../../store/layout/term-pages.js';
import type { Counters } from '../state/counters.js';
import type { RegistryState } from '../state/registry-state.js';
import type { Erasure } from './erasure.js';

/**
 * What an unused spelling of a node becomes. While the node has a used one, its ids must go on resolving. So it becomes
 * that spelling with capitals in the scheme: a variant under any rules, which tells nothing of what it was.
 */
function standInFor({ state, isUsed }: Erasure, node: number): string | undefined {
  const used = state.nodes.spellingsOf(node).filter(isUsed);
  if (used.length === 0) return ERASED;
  const texts = used.sort((a, b) => a - b).map((term) => state.terms.text(term));
  const taken = new Set(texts);
  const capitalised = (uri: string, length: number): string => uri.slice(0, length).toUpperCase() + uri.slice(length);
  for (const uri of texts) {
    for (let length = 1; length <= uri.indexOf(':'); length++)
      if (!taken.has(capitalised(uri, length))) return capitalised(uri, length);
  }
  return undefined;
}

/** Whether a loaded term, as a write of this version knew it, may have lost its text since. */
export function mayBeErased({ terms, nodes, counters }: RegistryState, term: number, version: number): boolean {
  if (terms.text(term) === ERASED) return true;
  const hasVariants = nodes.nextSpelling(nodes.nodeOf(term)) !== 0;
  return (
    version <= (counters.compactedAt ?? 0) && hasVariants && /^[A-Z]/.test(terms.text(term)) && nodes.usesOf(term) === 0
  );
}

/** Erases the text of every unused term, and gives their number. The ids stay taken, so none is ever given again. */
export async function eraseTerms(erasure: Erasure, counters: Counters): Promise<number> {
  const { state, transaction, isUsed } = erasure;
  const { terms, nodes } = state;
  const standIns = new Map<number, string | undefined>();
  const isSearchable = new Uint8Array(terms.nextId);
  let erased = 0;
  for await (const slice of terms.loadRange(FIRST_TERM, terms.nextId)) {
    await nodes.loadNodes(slice);
    const hasVariants = (term: number): boolean => nodes.nextSpelling(nodes.nodeOf(term)) !== 0;
    const varied = slice.filter((term) => !isUsed(term) && hasVariants(term)).map((term) => nodes.nodeOf(term));
    const unseen = [...new Set(varied)].filter((node) => !standIns.has(node));
    await state.loadNames(unseen);
    for (const node of unseen) standIns.set(node, standInFor(erasure, node));

    const before = erased;
    const texts = Array.from(slice, (term) => {
      const text = terms.text(term);
      isSearchable[term] = Number(isUsed(term) && isUriText(text));
      if (isUsed(term)) return text;
      const left = hasVariants(term) ? (standIns.get(nodes.nodeOf(term)) ?? text) : ERASED;
      if (left !== text) erased++;
      return left;
    });
    if (erased > before) await terms.replace(transaction, slice[0]!, TextList.of(texts));
    for (const pages of [terms, nodes]) pages.trim(0);
  }
  counters.compactedAt = counters.version;
  // A search for the start of a URI need not step over what is erased at either end of a run.
  counters.sortedRuns = counters.sortedRuns.flatMap(([first, end]): Counters['sortedRuns'] => {
    const run = isSearchable.subarray(first, end);
    return run.includes(1) ? [[first + run.indexOf(1), first + run.lastIndexOf(1) + 1]] : [];
  });
  return erased;
}
