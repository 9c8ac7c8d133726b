import { IntList, sortedDistinct } from '../../collections/int-list.js';
import type { TextPool } from '../../collections/text-pool.js';
import { Triples } from '../../collections/triples.js';
import { IS_BLANK, IS_URI, traitsOfUri } from '../../identity/traits.js';
import type { Spelling } from '../../store/contract.js';
import { FIRST_TERM } from '../../store/layout/term-pages.js';
import { hashKey, hashText } from './name-hash.js';
import type { View, Writer } from './view.js';

const TERMS_PER_SLICE = 1 << 11;
/** Fewer new terms than this go into `spellings`, so that a prefix search has few runs to visit. */
const SORTED_RUN_TERMS = 10_000;
export const SPELLING_LENGTH = 255;

interface Name {
  text: string;
  key: string;
  hash: number;
  traits: number;
}

/** Every URI starts with a letter, and the texts of literals, blank nodes and contexts do not. */
export const isUriText = (text: string): boolean => (text.charCodeAt(0) | 32) >= 97 && text.charCodeAt(0) !== 95;

function nameOf({ settings }: View, text: string): Name {
  if (!isUriText(text)) return { text, key: text, hash: hashText(text), traits: text.startsWith('_') ? IS_BLANK : 0 };
  const identity = settings.rules.identify(text);
  return { text, key: identity.key, hash: hashKey(identity.key), traits: traitsOfUri(text, identity) };
}

/** The nodes that share a hash with these names, as sorted (hash, node, cluster), with their spellings loaded. */
async function candidatesFor(view: View, names: Name[]): Promise<Triples> {
  const hashes = sortedDistinct(names.map((name) => name.hash));
  const candidates = new Triples();
  if (view.nodes.firstFresh > FIRST_TERM) candidates.append(Triples.of(await view.tables.names(hashes)));
  for (const unsaved of view.nodes.unsavedNames)
    for (const hash of hashes) candidates.append(unsaved.startingWith(hash));
  await view.terms.load(await view.nodes.loadSpellings(candidates.column(1)));
  return candidates.sort();
}

/** The term with this very text; else minus the node that it is a variant of; else 0. */
function match(view: View, candidates: Triples, { text, key, hash, traits }: Name): number {
  const first = candidates.firstAtLeast(hash);
  let end = first;
  for (; end < candidates.length && candidates.at(end, 0) === hash; end++) {
    for (let term = candidates.at(end, 1); term !== 0; term = view.nodes.nextSpelling(term)) {
      if (view.terms.text(term) === text) return term;
    }
  }
  for (let row = first; row < end && traits & IS_URI; row++) {
    if (view.keyOf(candidates.at(row, 1)) === key) return -candidates.at(row, 1);
  }
  return 0;
}

async function matchAll(view: View, texts: string[]): Promise<number[]> {
  const names = texts.map((text) => nameOf(view, text));
  const candidates = await candidatesFor(view, names);
  return names.map((name) => match(view, candidates, name));
}

/** The ids of these very texts, with 0 for each that was never stored. */
export async function findTerms(view: View, texts: string[]): Promise<number[]> {
  return (await matchAll(view, texts)).map((term) => Math.max(term, 0));
}

/** The nodes of these URIs in any spelling, or 0. Their spellings are loaded. */
export async function findNodes(view: View, uris: string[]): Promise<number[]> {
  return (await matchAll(view, uris)).map((term) => (term > 0 ? view.nodes.nodeOf(term) : Math.abs(term)));
}

/** Makes variants among the new terms, whose hashes are given from `first` on, into spellings of one node. */
function groupVariants(view: View, first: number, hashes: IntList): void {
  const created = new Triples(hashes.length);
  for (let term = first; term < first + hashes.length; term++) {
    if (view.nodes.nodeOf(term) === term) created.push(hashes.data[term - first]!, term, 0);
  }
  hashes.clear();
  created.sort();
  const nodesByKey = new Map<string, number>();
  let kept = 0;
  for (let row = 0, previousHash = -1; row < created.length; row++) {
    const [hash, term] = [created.at(row, 0), created.at(row, 1)];
    if (hash === previousHash || (row + 1 < created.length && created.at(row + 1, 0) === hash)) {
      if (hash !== previousHash) nodesByKey.clear();
      previousHash = hash;
      const key = view.keyOf(term);
      const node = nodesByKey.get(key);
      if (node !== undefined) {
        view.nodes.addSpelling(node, term);
        continue;
      }
      nodesByKey.set(key, term);
    }
    created.data[kept * 3] = hash;
    created.data[kept++ * 3 + 1] = term;
  }
  view.nodes.unsavedNames.push(created.slice(0, kept));
}

/** Gives the id of each text in the pool, by its number there, and stores the new ones. It empties the pool. */
export async function intern(writer: Writer, pool: TextPool): Promise<Int32Array> {
  const { terms, nodes, transaction } = writer;
  const firstNew = terms.nextId;
  if (firstNew > FIRST_TERM) await nodes.load([firstNew - 1]);
  const ids = new Int32Array(pool.size);
  const hashes = new IntList();
  const spellings: Spelling[] = [];
  // In sorted order, the terms of a page share a long prefix, and a URI can be searched for by its start.
  for (const { numbers, texts: slice } of pool.drainSorted(TERMS_PER_SLICE)) {
    const names = slice.map((text) => nameOf(writer, text));
    const candidates = firstNew > FIRST_TERM ? await candidatesFor(writer, names) : undefined;
    const texts: string[] = [];
    names.forEach((name, i) => {
      const found = candidates ? match(writer, candidates, name) : 0;
      const term = (ids[numbers[i]!] = found > 0 ? found : terms.nextId + texts.length);
      if (found > 0) return;
      texts.push(name.text);
      nodes.create(term, name.traits);
      if (found < 0) nodes.addSpelling(-found, term);
      hashes.push(name.hash);
      if (name.traits & IS_URI && term - firstNew < SORTED_RUN_TERMS) {
        spellings.push([name.text.slice(0, SPELLING_LENGTH).toWellFormed(), term]);
      }
    });
    await terms.append(transaction, texts);
  }

  groupVariants(writer, firstNew, hashes);
  if (terms.nextId - firstNew < SORTED_RUN_TERMS) await transaction.putSpellings(spellings);
  else writer.state.sortedRuns.push([firstNew, terms.nextId]);
  return ids;
}

/** Gives every stored term its node again, in an empty node table. */
export async function renameAll(writer: Writer): Promise<void> {
  const { terms, nodes } = writer;
  const hashes = new IntList();
  for (const slice of writer.allTerms()) {
    await terms.load(slice);
    for (const term of slice) {
      const { hash, traits } = nameOf(writer, terms.text(term));
      nodes.create(term, traits);
      hashes.push(hash);
    }
  }
  groupVariants(writer, FIRST_TERM, hashes);
}

/** Writes the node table, and points the name of each new or moved node at its cluster. */
export async function saveNodes(writer: Writer): Promise<void> {
  const { nodes, terms } = writer;
  const moved = sortedDistinct(nodes.moved.values());
  await terms.load(moved);
  const names = new Triples(moved.length);
  for (const node of moved) names.push(nameOf(writer, terms.text(node)).hash, node, 0);
  await nodes.save(writer.transaction, names.sort());
}
