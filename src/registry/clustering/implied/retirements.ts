import { TextPool } from '../../../collections/text-pool.js';
import { type ReadonlyTuples, Tuples } from '../../../collections/tuples.js';
import { isLiteral, literalValue } from '../../../formats/term-text.js';
import { isReplacement } from '../../../identity/meaning.js';
import { redirectEndTest, uriNamedBy } from '../../../identity/retirement.js';
import { IS_RESOURCE } from '../../../identity/traits.js';
import { IMPLIED_CONTEXTS } from '../../state/meanings.js';
import type { RegistryState } from '../../state/registry-state.js';
import type { Implication } from './implication.js';

async function replacementsByLiteral(state: RegistryState, statements: ReadonlyTuples): Promise<ReadonlyTuples> {
  const replacements = await state.meanings.select(statements, isReplacement);
  return replacements.filter((_subject, object) => !(state.nodes.traitsOf(object) & IS_RESOURCE));
}

/** A replacement whose other end is named in a literal, as a statement between the two URIs. */
export const literalRetirements: Implication = {
  reach: async (state, changed) => (await replacementsByLiteral(state, changed)).column(0),

  async derive(state, stated, intern) {
    const { terms, meanings } = state;
    const replacements = await replacementsByLiteral(state, stated);
    await state.loadTexts(replacements);
    const pool = new TextPool();
    const named = new Tuples();
    replacements.forEach((subject, object, context) => {
      const text = terms.text(object);
      const uri = isLiteral(text) && uriNamedBy(literalValue(text), terms.text(subject));
      if (uri) named.push(subject, pool.addText(uri), context);
    });
    const ids = await intern(pool);
    const implied = new Tuples();
    named.forEach((subject, number, context) => {
      if (meanings.ofContext(context).relation === 'replaces')
        implied.push(ids[number]!, subject, IMPLIED_CONTEXTS.replaces);
      else implied.push(subject, ids[number]!, IMPLIED_CONTEXTS.replacedBy);
    });
    return implied;
  },
};

async function linksWithinWikidata(state: RegistryState, statements: ReadonlyTuples): Promise<ReadonlyTuples> {
  const { nodes } = state;
  const test = redirectEndTest(state.policy.rules);
  const isItem = (term: number): boolean => test(nodes.traitsOf(term), nodes.ruleOf(term));
  const links = await state.meanings.select(statements, (meaning) => meaning.mayRedirect);
  return links.filter((subject, object) => isItem(subject) && isItem(object));
}

/** Wikidata's `old owl:sameAs new`, as a replacement. */
export const redirects: Implication = {
  async reach(state, changed) {
    const links = await linksWithinWikidata(state, changed);
    return [...links.column(0), ...links.column(1)];
  },

  async derive(state, stated) {
    const { nodes } = state;
    const links = await linksWithinWikidata(state, stated);
    const pairs = new Set(links.map((subject, object) => `${nodes.nodeOf(subject)} ${nodes.nodeOf(object)}`));
    const implied = new Tuples();
    links.forEach((old, successor) => {
      if (!pairs.has(`${nodes.nodeOf(successor)} ${nodes.nodeOf(old)}`))
        implied.push(old, successor, IMPLIED_CONTEXTS.redirect);
    });
    return implied;
  },
};
