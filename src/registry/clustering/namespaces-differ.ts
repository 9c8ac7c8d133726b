import { PAGE_BITS, SparseInts } from '../../collections/sparse-ints.js';
import { namespaceStartOf, shareNamespace } from '../../identity/preference.js';
import { IS_CANONICAL } from '../../identity/traits.js';
import type { RegistryState } from '../state/registry-state.js';

/**
 * Gives a test of whether two loaded URIs are in different namespaces. What all the terms on their pages start with
 * mostly tells, which spares reading their own texts.
 */
export function namespacesDiffer(state: RegistryState): (a: number, b: number) => boolean {
  const { terms, nodes } = state;
  const starts = [''];
  const numbers = new Map<string, number>();
  const byPage = new SparseInts();
  const startOf = (term: number): string => {
    if (byPage.get(term >>> PAGE_BITS) === 0) {
      const start = namespaceStartOf(terms.startAround(term));
      if (!numbers.has(start)) numbers.set(start, starts.push(start) - 1);
      byPage.set(term >>> PAGE_BITS, numbers.get(start)!);
    }
    return starts[byPage.get(term >>> PAGE_BITS)]!;
  };
  const diverge = (a: string, b: string): boolean => !(a.length < b.length ? b.startsWith(a) : a.startsWith(b));
  return (a, b) =>
    ((nodes.traitsOf(a) & nodes.traitsOf(b) & IS_CANONICAL) !== 0 && diverge(startOf(a), startOf(b))) ||
    !shareNamespace(state.canonicalOf(a), state.canonicalOf(b));
}
