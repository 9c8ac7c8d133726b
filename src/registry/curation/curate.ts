import { sortedDistinct } from '../../collections/int-list.js';
import { Triples } from '../../collections/triples.js';
import { ReferentError } from '../../errors.js';
import { isLink } from '../../identity/meaning.js';
import { PINNED } from '../../identity/traits.js';
import { assertStorable } from '../../uri/index.js';
import { OWL, RDF, REFERENT } from '../../vocabulary.js';
import { describeConflicts } from '../review/conflicts.js';
import type { Database } from '../database.js';
import { explain, heldNoteOf, holdOn } from '../review/explain.js';
import { guardInWords } from '../review/guards.js';
import { findNodes } from '../index/dictionary.js';
import { Staging } from '../index/staging.js';
import type { View } from '../index/view.js';
import { notFound } from '../lookup/locate.js';
import { mustResolve } from '../lookup/resolve.js';
import { assertSourceName, CURATED_SOURCE } from './sources.js';
import { presentStatements } from '../lookup/statements.js';
import type { Conflict, Effects, Resolution, Statement, Step, WriteOptions } from '../types.js';
import { type Write, write } from '../write.js';

/** Past this many pairs of spellings, reading all that two nodes say is less work than seeking each pair. */
const MAX_PAIRS_SOUGHT = 1000;

export interface LinkOptions extends WriteOptions {
  /** `different` declares, or removes, a guard. */
  relation?: 'same' | 'different';
  source?: string;
}

export interface LinkResult extends Effects {
  subject: string;
  object: string;
  relation: 'same' | 'different';
  /** False if that source already said so. */
  added: boolean;
  /** Of the subject. */
  resolution: Resolution;
}

export interface UnlinkResult extends Effects {
  removed: Statement[];
  /** Whether other links or a variant rule still make them the same, and how. */
  same: boolean;
  steps: Step[];
  /** Whether importing a source again would bring back what was removed. */
  returnsOnImport: boolean;
}

/** A URI or CURIE that a user typed, as a URI that may be stored. */
export function storableUri(view: View, value: string): string {
  if (typeof value !== 'string') throw new ReferentError('invalid-uri', `A URI is a string, not ${typeof value}.`);
  const uri = view.settings.expand(value);
  assertStorable(uri);
  return uri;
}

function relationOf({ relation = 'same' }: LinkOptions): 'same' | 'different' {
  if (relation === 'same' || relation === 'different') return relation;
  throw new ReferentError('invalid-argument', 'A relation is "same" or "different".');
}

export function link(database: Database, a: string, b: string, options: LinkOptions = {}): Promise<LinkResult> {
  return write(database, 'link', options, async (writing) => {
    const { writer } = writing;
    const relation = relationOf(options);
    const [subject, object] = [storableUri(writer, a), storableUri(writer, b)];
    if (subject === object) throw new ReferentError('invalid-argument', `Give two URIs: both are ${subject}.`);
    const predicate = relation === 'same' ? linkPredicate(writer) : OWL.differentFrom;
    const staging = new Staging().begin(assertSourceName(options.source ?? CURATED_SOURCE), true);
    const stated = await staging.add(subject, predicate, object).store(writer);
    const { added } = await writing.apply({ added: stated });
    if (relation === 'same') await refuseIfHeld(writing, stated);
    const { resolution } = await mustResolve(writer, subject);
    return { subject, object, relation, added: added.length > 0, resolution, ...(await writing.effects()) };
  });
}

function linkPredicate({ settings }: View): string {
  const { linkPredicates } = settings.config;
  return linkPredicates.includes(OWL.sameAs) ? OWL.sameAs : linkPredicates[0]!;
}

async function refuseIfHeld({ writer, journal }: Write, stated: Triples): Promise<void> {
  const [subject, object, context] = [stated.at(0, 0), stated.at(0, 1), stated.at(0, 2)];
  await writer.loadEnds(stated);
  const areVariants = writer.nodes.nodeOf(subject) === writer.nodes.nodeOf(object);
  // Between two curated links only their URIs decide, so one that would push out an earlier one is refused as well.
  const note =
    (areVariants ? undefined : heldNoteOf(writer, subject, object, context)) ??
    journal.conflicts.find(({ note }) => note.type === 'held' && writer.statements.context(note.context).curated)?.note;
  if (!note) return;
  const [conflict] = (await describeConflicts(writer, [note])) as [Conflict];
  const { guard, cause, meant } = conflict;
  const chain = guard ? (await explain(writer, ...guard.between)).apart!.chain : [];
  // A conflict's own remedy speaks of a stored link, and this one is not.
  const remedy = meant
    ? `You probably meant to link ${meant.subject} and ${meant.object}.`
    : guard
      ? 'If they are the same, first remove the guard, or whichever link in the chain is wrong.'
      : conflict.remedy;
  const message = `${writer.terms.text(subject)} and ${writer.terms.text(object)} cannot be linked. ${cause} ${remedy}`;
  throw new ReferentError('link-refused', message, { reason: conflict.reason, cause, remedy, guard, meant, chain });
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

export interface PreferOptions extends WriteOptions {
  /** Removes the cluster's pin, and sets none. */
  clear?: boolean;
}

export function prefer(
  database: Database,
  asked: string,
  options: PreferOptions = {},
): Promise<Effects & { resolution: Resolution }> {
  return write(database, 'prefer', options, async (writing) => {
    const { writer } = writing;
    const { nodes, meanings } = writer;
    const uri = storableUri(writer, asked);
    const { place, resolution: before } = await mustResolve(writer, uri);
    if (!place) throw notFound(uri);
    const spellings = await nodes.loadSpellings(await writer.clusters.allNodes(place.cluster));
    const pinned = await writer.statements.withSubjects(spellings.filter((term) => nodes.traitsOf(term) & PINNED));
    const removed = await meanings.select(pinned, (meaning) => meaning.subjectTraits === PINNED);
    const staging = new Staging().begin(CURATED_SOURCE, true);
    if (!options.clear) staging.add(uri, RDF.type, REFERENT.Preferred);
    await writing.apply({ added: await staging.store(writer), removed });
    const stillKnown = nodes.clusterOf(place.node) !== 0;
    const { resolution } = stillKnown ? await mustResolve(writer, uri) : { resolution: before };
    if (!options.clear && resolution.preferred !== resolution.canonical) {
      throw new ReferentError(
        'invalid-argument',
        `${uri} is retired, so it cannot be preferred over ${resolution.preferred}.`,
      );
    }
    return { resolution, ...(await writing.effects()) };
  });
}
