import * as z from 'zod';
import { sortedDistinct } from '../../collections/int-list.js';
import { joined, type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import { ReferentError } from '../../common/errors.js';
import { uri } from '../../common/fields.js';
import { isLink } from '../../identity/meaning.js';
import { triplesOf } from '../../store/layout/log-table.js';
import { writeOperation } from '../operations/define.js';
import { explanationOfStored } from '../review/explain.js';
import { guardInWords } from '../review/guards.js';
import { Effects } from '../schemas/effects.js';
import { Step } from '../schemas/explanation.js';
import { Statement } from '../schemas/statement.js';
import { findNodes } from '../terms/index.js';
import type { RegistryState } from '../state/registry-state.js';
import { presentStatements } from '../lookup/statements.js';
import { write } from '../write/write.js';
import { storableUri } from './storable-uri.js';
import { relation } from './link.js';
import { holdOn } from '../review/holds.js';
import { statedAs } from '../review/page-links.js';

/** Past this many pairs of spellings, reading all that two nodes say is less work than seeking each pair. */
const MAX_PAIRS_SOUGHT = 1000;

/** The statements from any spelling of one node to any of another, in both directions. */
async function statementsBetween(state: RegistryState, a: number, b: number): Promise<ReadonlyTuples> {
  const [ofA, ofB] = [new Set(state.nodes.spellingsOf(a)), new Set(state.nodes.spellingsOf(b))];
  if (ofA.size * ofB.size > MAX_PAIRS_SOUGHT) {
    const statements = await state.statements.withSubjects(sortedDistinct([...ofA, ...ofB]));
    return statements.filter((s, o) => (ofA.has(s) && ofB.has(o)) || (ofB.has(s) && ofA.has(o)));
  }
  const pairs = new Tuples();
  for (const x of ofA) {
    for (const y of ofB) {
      pairs.push(x, y, 0);
      pairs.push(y, x, 0);
    }
  }
  return state.statements.bySubject.withPairs(pairs.sort());
}

/** The stated links, or guards, between two nodes. One with an authority's page counts for the page's thing too. */
async function directStatements(state: RegistryState, a: number, b: number, isGuard: boolean): Promise<ReadonlyTuples> {
  const { nodes, meanings } = state;
  const implied = await state.implied.mentioning(sortedDistinct(nodes.spellingsOf(a)));
  const ofB = new Set(nodes.spellingsOf(b));
  const between = joined(
    await statementsBetween(state, a, b),
    implied.filter((s, o) => ofB.has(s) || ofB.has(o)),
  );
  const meant = await meanings.select(between, (meaning) =>
    isGuard ? meaning.relation === 'different' : isLink(meaning),
  );
  await nodes.loadEnds(meant);
  const stated = new Tuples();
  for (const statement of triplesOf(meant)) {
    if (!isGuard && holdOn(state, ...statement) === null && meanings.verdictOf(...statement) !== 'page-link') continue;
    if (!meanings.ofContext(statement[2]).viaPage) stated.push(...statement);
    else if (a !== b) stated.append(await statedAs(state, ...statement));
  }
  return stated.sort();
}

export const unlink = writeOperation({
  tag: 'Equivalences',
  summary: 'Remove every direct link, or the guard, between two URIs',
  input: { subject: uri(), object: uri(), relation },
  result: Effects.extend({
    removed: z.array(Statement),
    /** Whether other links or a variant rule still make them the same, and how. */
    same: z.boolean(),
    steps: z.array(Step),
    /** Whether importing a source again would bring back what was removed. */
    returnsOnImport: z.boolean(),
  }),
  run: (database, input) =>
    write(database, 'unlink', input, async (writing) => {
      const { state } = writing;
      const isGuard = input.relation === 'different';
      const [first, second] = [await storableUri(state, input.subject), await storableUri(state, input.object)];
      const [from, to] = await findNodes(state, [first, second]);
      const doomed = from && to ? await directStatements(state, from, to, isGuard) : new Tuples();
      const removed = await presentStatements(state, doomed);
      const returnsOnImport = doomed.column(2).some((context) => !state.statements.context(context).curated);
      await writing.apply({ removed: doomed });
      const { same, steps } = await explainIfSame(state, first, second);
      if (removed.length === 0) {
        const advice = isGuard
          ? await otherGuardInWords(state, first, second)
          : same && 'They are the same by a chain: cut one of its links, or declare them different.';
        const missing = `There is no direct ${isGuard ? 'owl:differentFrom' : 'link'} between ${first} and ${second}.`;
        throw new ReferentError('not-found', advice ? `${missing} ${advice}` : missing, { same, steps });
      }
      return { removed, same, steps, returnsOnImport, ...(await writing.effects()) };
    }),
});

async function otherGuardInWords(state: RegistryState, a: string, b: string): Promise<string | undefined> {
  const [guard] = (await explanationOfStored(state, a, b)).apart?.guards ?? [];
  return guard && `Another guard keeps them apart: ${guardInWords(guard)}.`;
}

async function explainIfSame(state: RegistryState, a: string, b: string): Promise<{ same: boolean; steps: Step[] }> {
  const [from, to] = (await findNodes(state, [a, b])).map((node) => node && state.nodes.clusterOf(node));
  return from === to ? explanationOfStored(state, a, b) : { same: false, steps: [] };
}
