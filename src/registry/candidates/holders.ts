import type { Holder } from '../../identity/candidates/clue.js';
import { IS_URI, lacksIdentifier, mayBePlaceholder, RETIRED, RULE_DOCUMENT } from '../../identity/traits.js';
import type { Policy } from '../state/policy.js';
import type { RegistryState } from '../state/registry-state.js';
import { findNodes } from '../terms/index.js';

/** An authority's page stands for its thing, as it does in a link. */
export const thingOf = ({ rules }: Policy, uri: string): string => rules.identify(uri).match?.topic ?? uri;

/**
 * Readies these terms as ends of clues. A link could not name a blank node, and should not name a retired URI, so those
 * are none. A page whose thing no statement mentions takes its place.
 */
export async function holdersOf(
  state: RegistryState,
  terms: Int32Array,
): Promise<(term: number) => Holder | undefined> {
  const { nodes, policy } = state;
  await nodes.loadNodes(terms);
  const pages = [...new Set(terms.filter((term) => nodes.nodeTraitsOf(term) & RULE_DOCUMENT))];
  await state.terms.load(pages);
  const things = await findNodes(
    state,
    pages.map((page) => thingOf(policy, state.terms.text(page))),
  );
  const thingsOfPages = new Map(pages.map((page, i) => [page, things[i] && nodes.clusterOf(things[i]) && things[i]]));
  return (given) => {
    const term = thingsOfPages.get(given) || given;
    const traits = nodes.nodeTraitsOf(term);
    const isFit = (traits & (IS_URI | RETIRED)) === IS_URI && !lacksIdentifier(traits) && !mayBePlaceholder(traits);
    const cluster = nodes.clusterOf(term);
    return isFit && cluster !== 0 ? { node: nodes.nodeOf(term), cluster } : undefined;
  };
}
