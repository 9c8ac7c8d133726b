import { Triples } from '../../collections/triples.js';
import { ReferentError } from '../../errors.js';
import { OWL } from '../../vocabulary.js';
import { describeConflicts } from '../review/conflicts.js';
import type { Database } from '../database.js';
import { explain } from '../review/explain.js';
import { Staging } from '../index/staging.js';
import type { View } from '../index/view.js';
import { mustResolve } from '../lookup/resolve.js';
import { assertSourceName, CURATED_SOURCE } from './sources.js';
import type { Conflict, Effects, Resolution, WriteOptions } from '../types.js';
import { type Write, write } from '../write.js';
import { storableUri } from './storable-uri.js';
import { heldNoteOf } from '../review/holds.js';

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

export function relationOf({ relation = 'same' }: LinkOptions): 'same' | 'different' {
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
