import { sortedDistinct } from '../../collections/int-list.js';
import { Triples } from '../../collections/triples.js';
import { ReferentError } from '../../errors.js';
import { isLink } from '../../identity/meaning.js';
import type { Database } from '../database.js';
import { explain } from '../review/explain.js';
import { guardInWords } from '../review/guards.js';
import { findNodes } from '../index/dictionary.js';
import type { View } from '../index/view.js';
import { presentStatements } from '../lookup/statements.js';
import type { Effects, Statement, Step } from '../types.js';
import { write } from '../write.js';
import { storableUri } from './storable-uri.js';
import { type LinkOptions, relationOf } from './link.js';
import { holdOn } from '../review/holds.js';

/** Past this many pairs of spellings, reading all that two nodes say is less work than seeking each pair. */
const MAX_PAIRS_SOUGHT = 1000;

export interface UnlinkResult extends Effects {
  removed: Statement[];
  /** Whether other links or a variant rule still make them the same, and how. */
  same: boolean;
  steps: Step[];
  /** Whether importing a source again would bring back what was removed. */
  returnsOnImport: boolean;
}

/** The statements from any spelling of one node to any of another, in both directions. */
async function statementsBetween(view: View, a: number, b: number): Promise<Triples> {
  const [ofA, ofB] = [new Set(view.nodes.spellingsOf(a)), new Set(view.nodes.spellingsOf(b))];
  if (ofA.size * ofB.size > MAX_PAIRS_SOUGHT) {
    const statements = await view.statements.withSubjects(sortedDistinct([...ofA, ...ofB]));
    return statements.filter((s, o) => (ofA.has(s) && ofB.has(o)) || (ofB.has(s) && ofA.has(o)));
  }
  const pairs = new Triples();
  for (const x of ofA) {
    for (const y of ofB) {
      pairs.push(x, y, 0);
      pairs.push(y, x, 0);
    }
  }
  return view.statements.bySubject.withPairs(pairs.sort());
}

export function unlink(database: Database, a: string, b: string, options: LinkOptions = {}): Promise<UnlinkResult> {
  return write(database, 'unlink', options, async (writing) => {
    const { writer } = writing;
    const isGuard = relationOf(options) === 'different';
    const [first, second] = [storableUri(writer, a), storableUri(writer, b)];
    const [from, to] = await findNodes(writer, [first, second]);
    const between = from && to ? await statementsBetween(writer, from, to) : new Triples();
    const meant = await writer.meanings.select(between, (m) => (isGuard ? m.relation === 'different' : isLink(m)));
    const doomed = meant.filter((...statement) => isGuard || holdOn(writer, ...statement) !== null);
    const removed = await presentStatements(writer, doomed);
    const returnsOnImport = doomed.column(2).some((context) => !writer.statements.context(context).curated);
    await writing.apply({ removed: doomed });
    const { same, steps } = await explainIfSame(writer, first, second);
    if (removed.length === 0) {
      const advice = isGuard
        ? await otherGuardInWords(writer, first, second)
        : same && 'They are the same by a chain: cut one of its links, or declare them different.';
      const missing = `There is no direct ${isGuard ? 'owl:differentFrom' : 'link'} between ${first} and ${second}.`;
      throw new ReferentError('not-found', advice ? `${missing} ${advice}` : missing, { same, steps });
    }
    return { removed, same, steps, returnsOnImport, ...(await writing.effects()) };
  });
}

async function otherGuardInWords(view: View, a: string, b: string): Promise<string | undefined> {
  const [guard] = (await explain(view, a, b)).apart?.guards ?? [];
  return guard && `Another guard keeps them apart: ${guardInWords(guard)}.`;
}

async function explainIfSame(view: View, a: string, b: string): Promise<{ same: boolean; steps: Step[] }> {
  const [from, to] = (await findNodes(view, [a, b])).map((node) => node && view.nodes.clusterOf(node));
  return from === to ? explain(view, a, b) : { same: false, steps: [] };
}
