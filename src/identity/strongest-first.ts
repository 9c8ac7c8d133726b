import type { DisjointSets } from '../collections/disjoint-sets.js';
import { compareText } from '../collections/maps.js';

/** One link statement between two members of `sets`. */
export interface LinkAssertion {
  a: number;
  b: number;
  curated: boolean;
  /** The source's place in the configured order: lower is stronger. */
  priority: number;
  confidence: number;
  source: number;
}

interface Pair extends LinkAssertion {
  sources: number;
}

function strongestOfEachPair(assertions: LinkAssertion[]): Pair[] {
  const pairs: Pair[] = [];
  for (const assertion of assertions.sort((x, y) => x.a - y.a || x.b - y.b || x.source - y.source)) {
    const pair = pairs.at(-1);
    if (pair?.a !== assertion.a || pair.b !== assertion.b) {
      pairs.push({ ...assertion, sources: 1 });
      continue;
    }
    pair.curated ||= assertion.curated;
    pair.priority = Math.min(pair.priority, assertion.priority);
    pair.confidence = Math.max(pair.confidence, assertion.confidence);
    if (pair.source !== assertion.source) pair.sources++;
    pair.source = assertion.source;
  }
  return pairs;
}

/**
 * Joins linked members, strongest link first, passing over each link that would bring two nodes under one guard.
 * `guards` names the guards of each member, and is used up. `keys` gives the URI order that breaks ties.
 */
export function joinStrongestFirst(
  sets: DisjointSets,
  assertions: LinkAssertion[],
  guards: Map<number, Set<string>>,
  keys: Map<number, string>,
): void {
  const places = new Int32Array(sets.size);
  [...keys].sort((x, y) => compareText(x[1], y[1])).forEach(([member], place) => (places[member] = place));
  for (const assertion of assertions) {
    if (places[assertion.a]! > places[assertion.b]!) [assertion.a, assertion.b] = [assertion.b, assertion.a];
  }
  const pairs = strongestOfEachPair(assertions).sort(
    (x, y) =>
      Number(y.curated) - Number(x.curated) ||
      x.priority - y.priority ||
      y.confidence - x.confidence ||
      y.sources - x.sources ||
      places[x.a]! - places[y.a]! ||
      places[x.b]! - places[y.b]!,
  );
  for (const { a, b } of pairs) {
    const [rootA, rootB] = [sets.rootOf(a), sets.rootOf(b)];
    if (rootA === rootB) continue;
    let [fewer, more] = [guards.get(rootA), guards.get(rootB)];
    if ((fewer?.size ?? 0) > (more?.size ?? 0)) [fewer, more] = [more, fewer];
    if (fewer && more) {
      if (sharesAny(fewer, more)) continue;
      for (const guard of fewer) more.add(guard);
    }
    sets.join(a, b);
    if (more) guards.set(sets.rootOf(a), more);
  }
}

function sharesAny(fewer: Set<string>, more: Set<string>): boolean {
  for (const guard of fewer) if (more.has(guard)) return true;
  return false;
}
