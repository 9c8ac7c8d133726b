import { addTo, groupBy } from '../../collections/maps.js';
import type { ReadonlyTuples } from '../../collections/tuples.js';
import { NAMESPACES } from '../../common/vocabulary.js';
import { count } from '../../common/words.js';
import type { Vagueness } from '../../formats/types.js';
import { isLink } from '../../identity/meaning.js';
import { IS_RESOURCE } from '../../identity/traits.js';
import { maskPassword } from '../../uri/index.js';
import type { Policy } from '../state/policy.js';
import type { RegistryState } from '../state/registry-state.js';

const { owl } = NAMESPACES;

/** Predicates that say "the same" in their own vocabulary, or that are a usual slip for one that does. */
const EQUIVALENCES = new Set([
  `${owl}equivalentClass`,
  `${owl}equivalentProperty`,
  'http://www.loc.gov/mads/rdf/v1#hasExactExternalAuthority',
  'https://linked.art/ns/terms/equivalent',
  'http://www.ics.forth.gr/isl/CRMdig/L54_is_same-as',
  'https://w3id.org/biolink/vocab/same_as',
  'https://w3id.org/biolink/vocab/exact_match',
  `${owl}sameas`,
  `${owl}SameAs`,
  'https://www.w3.org/2002/07/owl#sameAs',
  'https://www.w3.org/2004/02/skos/core#exactMatch',
]);

const EXAMPLE_LENGTH = 100;

const predicateOf = ({ terms, statements }: RegistryState, context: number): string =>
  terms.text(statements.context(context).predicate);

/** Counts the statements that look like links and are none, for one notice about each predicate. */
export class Unlinked {
  private readonly withLiterals = new Map<string, { total: number; example: string }>();
  private readonly equivalences = new Map<string, number>();

  async count(state: RegistryState, statements: ReadonlyTuples): Promise<void> {
    await this.countLiterals(state, statements);
    await this.countEquivalences(state, statements);
  }

  notices({ prefixMap }: Policy): string[] {
    const nameOf = (predicate: string): string => prefixMap.compact(predicate) ?? predicate;
    return [
      ...[...this.withLiterals].map(
        ([predicate, { total, example }]) =>
          `Not linked: ${count(total, 'statement')} of ${nameOf(predicate)} with a literal, such as ${example}. ` +
          'A link needs an IRI as its object.',
      ),
      ...[...this.equivalences].map(
        ([predicate, total]) =>
          `Not linked: ${count(total, 'statement')} of ${nameOf(predicate)}, which is not among the linkPredicates. ` +
          `To merge by it, run: referent config add linkPredicates '${nameOf(predicate)}'`,
      ),
    ];
  }

  private async countLiterals(state: RegistryState, statements: ReadonlyTuples): Promise<void> {
    const { nodes, terms } = state;
    const links = await state.meanings.select(statements, isLink);
    await nodes.loadEnds(links);
    const unlinked = links.filter((_subject, object) => !(nodes.traitsOf(object) & IS_RESOURCE));
    for (let row = 0; row < unlinked.length; row++) {
      const [object, predicate] = [unlinked.at(row, 1), predicateOf(state, unlinked.at(row, 2))];
      if (!this.withLiterals.has(predicate)) {
        await terms.load([object]);
        const example = maskPassword(terms.text(object)).slice(0, EXAMPLE_LENGTH);
        this.withLiterals.set(predicate, { total: 0, example });
      }
      this.withLiterals.get(predicate)!.total++;
    }
  }

  private async countEquivalences(state: RegistryState, statements: ReadonlyTuples): Promise<void> {
    const contexts = await state.statements.loadContexts(statements);
    await state.meanings.loadContexts(contexts);
    const byPredicate = groupBy(contexts, (context) => state.statements.context(context).predicate);
    const unlinked = new Set(
      [...byPredicate]
        .flatMap(([predicate, own]) => (EQUIVALENCES.has(state.terms.text(predicate)) ? own : []))
        .filter((context) => !isLink(state.meanings.ofContext(context))),
    );
    if (unlinked.size === 0) return;
    statements.forEach((_subject, _object, context) => {
      if (unlinked.has(context)) addTo(this.equivalences, predicateOf(state, context), 1);
    });
  }
}

const VAGUE_LINKS: Record<Vagueness, string> = {
  empty: "with an empty IRI as the object, which stands for the document's base.",
  rooted: 'with an IRI that starts with "/", on a site that the file does not name. Give its address as --base.',
};

export const vagueLinksNotice = (vagueness: Vagueness, total: number): string =>
  `Not linked: ${count(total, 'link')} ${VAGUE_LINKS[vagueness]} Such a link is kept with a confidence of 0.`;
