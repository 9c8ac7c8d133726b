import { TextList } from '../../collections/text-list.js';
import { workAhead } from '../../collections/work-ahead.js';
import { IntList, sortedDistinct } from '../../collections/int-list.js';
import { PAGE_SIZE } from '../../collections/sparse-ints.js';
import type { TextPool } from '../../collections/text-pool.js';
import { Tuples } from '../../collections/tuples.js';
import { thresholds } from '../../common/thresholds.js';
import { IS_URI } from '../../identity/traits.js';
import type { Spelling, Transaction } from '../../store/contract.js';
import type { NodeTable } from '../../store/layout/node-table.js';
import { FIRST_TERM, USUAL_PAGE_BYTES } from '../../store/layout/term-pages.js';
import { named, type Names, namesOf } from './names.js';
import type { RegistryState } from '../state/registry-state.js';
import { candidatesFor, match, recognize } from './dictionary.js';
import { spellingOf } from './spellings.js';

const TERMS_PER_SLICE = 1 << 13;
const SLICES_AHEAD = 4;
/** Finding one text by its name costs about as much as going through this many stored terms. */
const TERMS_READ_FOR_A_TEXT = 12;
/** The hash of an erased term, which has no name to be found by. */
const UNNAMED = -1;

/** Finds the new terms that are variants of each other, and puts them in one node. `hashes` starts at the term `first`. */
function groupVariants(state: RegistryState, nodes: NodeTable, first: number, hashes: IntList): void {
  const created = namesOfNodes(nodes, first, hashes.values());
  hashes.discard();
  nodes.unsavedNames.push(withoutVariants(state, nodes, created.sort()));
}

function namesOfNodes(nodes: NodeTable, first: number, hashes: Int32Array): Tuples {
  const names = new Tuples(hashes.length);
  for (let i = 0; i < hashes.length; i++)
    if (hashes[i] !== UNNAMED && nodes.nodeOf(first + i) === first + i) names.push(hashes[i]!, first + i, 0);
  return names;
}

/** Makes each variant a spelling of the first term with its key, and takes it out of the sorted list. */
function withoutVariants(state: RegistryState, nodes: NodeTable, created: Tuples): Tuples {
  const nodesByKey = new Map<string, number>();
  let kept = 0;
  for (let row = 0, previousHash = -1; row < created.length; row++) {
    const hash = created.at(row, 0);
    const term = created.at(row, 1);
    if (hash === previousHash || (row + 1 < created.length && created.at(row + 1, 0) === hash)) {
      if (hash !== previousHash) nodesByKey.clear();
      previousHash = hash;
      const key = state.keyOf(term);
      const node = nodesByKey.get(key);
      if (node !== undefined) {
        nodes.addSpelling(node, term);
        continue;
      }
      nodesByKey.set(key, term);
    }
    created.data[kept * 3] = hash;
    created.data[kept++ * 3 + 1] = term;
  }
  created.length = kept;
  return created;
}

/** Each batch with what `match` says of it, among the terms before `firstNew`. Every name is made from these. */
async function* matched<Batch extends Names & { texts: TextList }>(
  state: RegistryState,
  batches: AsyncIterable<Batch>,
  firstNew: number,
): AsyncGenerator<{ batch: Batch; matches: Int32Array }> {
  for await (const { batch, candidates } of workAhead(batches, SLICES_AHEAD, async (batch) => ({
    batch,
    candidates: firstNew > FIRST_TERM ? await candidatesFor(state, batch) : new Tuples(),
  }))) {
    state.nodes.nameFilter?.add(batch);
    yield { batch, matches: match(state, batch.texts, batch, candidates) };
  }
}

/** Gives the id of each text in a pool, by its number there, and stores the new ones. It empties the pool. */
export type Intern = (pool: TextPool) => Promise<Int32Array>;

interface Interned {
  ids: Int32Array;
  /** The range of the new ids, if there are so many that `spellings` does not list them. */
  sortedRun?: [first: number, end: number];
  longTextBytes: number;
}

export async function intern(
  state: RegistryState,
  pool: TextPool,
  nodes: NodeTable,
  transaction: Transaction,
  mayRecognize: boolean,
): Promise<Interned> {
  const { terms } = state;
  const firstNew = terms.nextId;
  if (firstNew > FIRST_TERM) await Promise.all([nodes.load([firstNew - 1]), terms.load([firstNew - 1])]);
  nodes.expect(pool.size, firstNew + pool.size);
  const ids = new Int32Array(pool.size);
  const toRead = firstNew - FIRST_TERM + state.counters.longTextBytes / (USUAL_PAGE_BYTES / PAGE_SIZE);
  const isWide = pool.size >= thresholds.termsInSortedRun && pool.size * TERMS_READ_FOR_A_TEXT >= toRead;
  const unknown = pool.size - (isWide && mayRecognize ? await recognize(state, pool, ids) : 0);
  const hashes = new IntList(unknown);
  const spellings: Spelling[] = [];
  /** Gives the places in the batch of the new texts. */
  const number = (batch: Names & { texts: TextList; numbers: Int32Array }, matches: Int32Array): Int32Array => {
    const added = new IntList(matches.length);
    for (let i = 0; i < matches.length; i++) {
      const found = matches[i]!;
      const term = (ids[batch.numbers[i]!] = found > 0 ? found : terms.nextId + added.length);
      if (found > 0) continue;
      added.push(i);
      hashes.push(batch.hashes[i]!);
      nodes.create(term, batch.traits[i]!, batch.spaces[i]!, batch.ranks[i]!);
      if (found < 0) nodes.addSpelling(-found, term);
      if (batch.traits[i]! & IS_URI && term - firstNew < thresholds.termsInSortedRun)
        spellings.push(spellingOf(batch.texts.text(i), term));
    }
    return added.values();
  };
  // In sorted order, the terms of a page share a long prefix, and a URI can be searched for by its start.
  const batches = named(state.policy, pool.drainSorted(TERMS_PER_SLICE, ids), unknown);
  let longTextBytes = 0;
  for await (const { batch, matches } of matched(state, batches, firstNew))
    longTextBytes += await terms.append(transaction, batch.texts, number(batch, matches));
  groupVariants(state, nodes, firstNew, hashes);
  if (terms.nextId - firstNew >= thresholds.termsInSortedRun)
    return { ids, longTextBytes, sortedRun: [firstNew, terms.nextId] };
  await transaction.putSpellings(spellings);
  return { ids, longTextBytes };
}

/** Gives the stored terms their nodes again, from the first that the node table lacks up to `end`. */
export async function rename(state: RegistryState, nodes: NodeTable, end: number): Promise<void> {
  const { terms } = state;
  const first = nodes.firstFresh;
  const hashes = new IntList(end - first);
  nodes.expect(end - first, end);
  async function* storedTexts(): AsyncGenerator<{ texts: TextList }> {
    for await (const loaded of terms.loadRange(first, end))
      for (let at = 0; at < loaded.length; at += TERMS_PER_SLICE)
        yield { texts: terms.list(loaded.subarray(at, at + TERMS_PER_SLICE)) };
  }
  for await (const { batch, matches } of matched(state, named(state.policy, storedTexts(), end - first), first)) {
    batch.hashes.forEach((hash, i) => {
      const term = first + hashes.length;
      nodes.create(term, batch.traits[i]!, batch.spaces[i]!, batch.ranks[i]!);
      hashes.push(batch.texts.lengthOf(i) > 0 ? hash : UNNAMED);
      // `compact` can leave two terms with one text.
      if (matches[i] !== 0) nodes.addSpelling(nodes.nodeOf(Math.abs(matches[i]!)), term);
    });
  }
  groupVariants(state, nodes, first, hashes);
}

/** Writes the node table, and points the name of each new or moved node at its cluster. */
export async function saveNodes(state: RegistryState, nodes: NodeTable, transaction: Transaction): Promise<void> {
  const { terms } = state;
  const moved = sortedDistinct(nodes.moved.values());
  await terms.load(moved);
  const { hashes } = namesOf(state.policy.rules, terms.list(moved).texts());
  const names = new Tuples(moved.length);
  moved.forEach((node, i) => names.push(hashes[i]!, node, 0));
  await nodes.saveNames(transaction, names.sort());
  await nodes.savePages(transaction);
}
