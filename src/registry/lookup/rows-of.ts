import type { ReadonlyTuples } from '../../collections/tuples.js';
import { sortedDistinct } from '../../collections/int-list.js';
import { inSlices } from '../../collections/maps.js';
import type { Meaning } from '../../identity/meaning.js';
import type { TupleSet } from '../../store/layout/tuple-set.js';
import type { RegistryState } from '../state/registry-state.js';

export const USES_PER_READ = 2000;

/** The rows of a set that start with these sorted terms, from a row on. A term with many rows is streamed. */
export async function* rowsOf(
  state: RegistryState,
  set: TupleSet,
  terms: Int32Array,
  first = 0,
  second = 0,
): AsyncGenerator<ReadonlyTuples> {
  const remaining = terms.filter((term) => term >= first);
  for (let from = 0, to = 0; from < remaining.length; from = to) {
    const term = remaining[to++]!;
    let uses = state.nodes.usesOf(term);
    if (uses > USES_PER_READ || term === first) {
      yield* set.between(term, term, term === first ? second : 0);
      continue;
    }
    while (to < remaining.length && (uses += state.nodes.usesOf(remaining[to]!)) <= USES_PER_READ) to++;
    yield await set.startingWith(remaining.subarray(from, to));
  }
}

/** What `state.around` gives, in parts of a bounded size, however many nodes or statements there are. Some come twice. */
export async function* partsAround(
  state: RegistryState,
  nodes: number[],
  wanted: (meaning: Meaning) => boolean,
): AsyncGenerator<ReadonlyTuples> {
  const { statements, implied } = state;
  for (const some of inSlices(nodes, USES_PER_READ)) {
    const terms = sortedDistinct(await state.nodes.loadSpellings(some));
    for (const table of [statements, implied]) {
      for (const set of [table.bySubject, table.byObject]) {
        for await (const rows of rowsOf(state, set, terms)) {
          for (const part of (set === table.byObject ? rows.reordered(1, 0, 2) : rows).slices(USES_PER_READ))
            yield await state.pace.run(() => state.meanings.significant(part, wanted));
        }
      }
    }
  }
}

/** A term with more statements than this is not asked for its labels or types. */
const MAX_USES = 100_000;

/** The statements of which these nodes are the subject, in parts of a bounded size. The subjects are loaded. */
export async function* partsSaidOf(state: RegistryState, nodes: number[]): AsyncGenerator<ReadonlyTuples> {
  // In order, the nodes of one slice share blocks.
  for (const some of inSlices(Array.from(sortedDistinct(nodes)), USES_PER_READ)) {
    const spellings = await state.pace.run(() => state.nodes.loadSpellings(some));
    const terms = sortedDistinct(spellings.filter((term) => state.nodes.usesOf(term) <= MAX_USES));
    for await (const rows of rowsOf(state, state.statements.bySubject, terms)) {
      for (const part of rows.slices(USES_PER_READ)) yield await state.pace.run(() => part);
    }
  }
}
