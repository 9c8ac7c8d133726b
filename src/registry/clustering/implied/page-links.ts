import { IntList } from '../../../collections/int-list.js';
import { TextPool } from '../../../collections/text-pool.js';
import { type ReadonlyTuples, Tuples } from '../../../collections/tuples.js';
import { weighedSlots } from '../../../formats/sssom/slots.js';
import { GUARD_PREDICATES, isGuard, isLink } from '../../../identity/meaning.js';
import { type PageEnd, pageEndOf } from '../../../identity/page-links.js';
import { contextText } from '../../../store/layout/statement-table.js';
import { expectHeap } from '../../state/memory.js';
import type { RegistryState } from '../../state/registry-state.js';
import { findTerms } from '../../terms/index.js';
import type { Implication } from './implication.js';

/** Reading every guard costs less than reading the statements of every end, up to about this many guards a link. */
const GUARDS_READ_FOR_A_LINK = 10;
const HEAP_FOR_A_LINK = 100;

/** Visits the statements that have an authority's page at one end. */
function forEachWithPage(
  { nodes }: RegistryState,
  statements: ReadonlyTuples,
  visit: (other: number, page: number, context: number, pageEnd: PageEnd) => void,
): void {
  statements.forEach((subject, object, context) => {
    const pageEnd = pageEndOf(nodes.traitsOf(subject), nodes.traitsOf(object));
    if (pageEnd === 'subject') visit(object, subject, context, pageEnd);
    else if (pageEnd) visit(subject, object, context, pageEnd);
  });
}

/** The ends of these links that may have a guard against a page, which a link to the page's thing overrules. */
async function guardedEnds(state: RegistryState, links: ReadonlyTuples): Promise<number[]> {
  const { statements, nodes } = state;
  const predicates = (links.length > 0 ? await findTerms(state, GUARD_PREDICATES) : []).filter(Boolean);
  const count = (await statements.count('predicate', predicates)).reduce((sum, one) => sum + one, 0);
  if (count === 0) return [];
  if (count > links.length * GUARDS_READ_FOR_A_LINK) return [...links.column(0), ...links.column(1)];
  const contexts: number[][] = [];
  for (const predicate of predicates) contexts.push(await statements.contextsWith('predicate', predicate));
  const guards = await statements.inContexts(contexts.flat());
  await nodes.loadEnds(guards);
  const guarded: number[] = [];
  forEachWithPage(state, guards, (other) => guarded.push(other));
  return guarded;
}

/** A link or guard with an authority's page, as one with the page's thing. Its context says which end that was. */
export const pageLinks: Implication = {
  async reach(state, changed) {
    const links = await state.meanings.select(changed, isLink);
    const ends = new IntList();
    for (const statements of [links, await state.meanings.select(changed, isGuard)])
      forEachWithPage(state, statements, (other) => ends.push(other));
    for (const end of await guardedEnds(state, links)) ends.push(end);
    return ends.values();
  },

  async derive(state, stated, intern, isReached) {
    const { nodes, terms, statements, meanings, policy } = state;
    const links = await meanings.select(stated, isLink);
    const guards = await meanings.select(stated, isGuard);
    const pool = new TextPool();
    const found: { other: number; thing: number; context: number; isGuard: boolean; isPageSubject: boolean }[] = [];
    /** By the stated context, which is negated if the page is the subject. */
    const contexts = new Map<number, number>();
    const contextFor = (stated: number, viaPage: PageEnd): number => {
      const key = viaPage === 'subject' ? -stated : stated;
      if (!contexts.has(key)) {
        const context = statements.context(stated);
        contexts.set(
          key,
          pool.addText(contextText({ ...context, set: 0, slots: weighedSlots(context.slots), viaPage })),
        );
      }
      return contexts.get(key)!;
    };
    for (const some of [links, guards]) {
      const pages = new IntList();
      forEachWithPage(state, some, (_other, page) => pages.push(page));
      await terms.load(pages.values());
      forEachWithPage(state, some, (other, page, context, viaPage) => {
        if (!isReached(other)) return;
        expectHeap(HEAP_FOR_A_LINK);
        found.push({
          other,
          thing: pool.addText(policy.rules.identify(terms.text(page)).match!.topic!),
          context: contextFor(context, viaPage),
          isGuard: some === guards,
          isPageSubject: viaPage === 'subject',
        });
      });
    }
    const ids = await intern(pool);
    await nodes.loadNodes(ids);
    const pairOf = (a: number, b: number): string => [nodes.nodeOf(a), nodes.nodeOf(b)].sort().join();
    const linked = new Set(guards.length > 0 ? links.map(pairOf) : []);
    const implied = new Tuples();
    for (const { other, thing, context, isGuard, isPageSubject } of found) {
      // Whoever links to the thing and declares its page different is telling the two apart, and rightly.
      if (isGuard && linked.has(pairOf(other, ids[thing]!))) continue;
      if (isPageSubject) implied.push(ids[thing]!, other, ids[context]!);
      else implied.push(other, ids[thing]!, ids[context]!);
    }
    return implied;
  },
};
