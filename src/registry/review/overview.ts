import * as z from 'zod';
import { addTo, compareText } from '../../collections/maps.js';
import { IS_URI } from '../../identity/traits.js';
import { FIRST_TERM } from '../../store/layout/term-pages.js';
import { readOperation } from '../operations/define.js';
import type { RegistryState } from '../state/registry-state.js';

const SAMPLED_TERMS = 400;
const EXACTLY_COUNTED_TERMS = 20_000;

const Overview = z.object({
  /** The sites and schemes with the most URIs. */
  namespaces: z.array(z.object({ namespace: z.string(), uris: z.int() })),
  /** Whether those counts come from a sample, as they do in all but small registries. */
  estimated: z.boolean(),
  predicates: z.array(z.object({ predicate: z.string(), statements: z.int() })),
});
export type Overview = z.infer<typeof Overview>;

async function overviewOf(state: RegistryState): Promise<Overview> {
  const { nodes, terms } = state;
  const termCount = terms.nextId - FIRST_TERM;
  const step = termCount > EXACTLY_COUNTED_TERMS ? termCount / SAMPLED_TERMS : 1;
  const sample = Array.from(
    { length: Math.floor(termCount / step) },
    (_, i) => FIRST_TERM + Math.floor((i + 0.5) * step),
  );
  const predicates = await state.statements.countAll('predicate');
  await nodes.load(sample);
  await terms.load([...sample, ...predicates.keys()]);
  const counts = new Map<string, number>();
  for (const term of sample) {
    if (!(nodes.traitsOf(term) & IS_URI) || nodes.usesOf(term) === 0) continue;
    addTo(counts, /^(?:urn:[^:]*:|[^:]*:(?:\/\/[^/?#]*\/?)?)/.exec(state.canonicalOf(term))![0], step);
  }
  return {
    namespaces: [...counts]
      .sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]))
      .slice(0, 20)
      .map(([namespace, uris]) => ({ namespace, uris: Math.round(uris) })),
    estimated: step > 1,
    predicates: [...predicates]
      .sort((a, b) => b[1] - a[1])
      .slice(0, 100)
      .map(([term, statements]) => ({ predicate: terms.text(term), statements })),
  };
}

export const overview = readOperation({
  tag: 'Operation',
  summary: 'The leading namespaces and predicates',
  input: {},
  result: Overview,
  run: overviewOf,
});
