import * as z from 'zod';
import type { ReadonlyTuples } from '../../collections/tuples.js';
import { ReferentError } from '../../common/errors.js';
import { text, uri } from '../../common/fields.js';
import { OWL } from '../../common/vocabulary.js';
import { isBlank } from '../../formats/term-text.js';
import { kindOf } from '../../identity/traits.js';
import { writeOperation } from '../operations/define.js';
import { describeConflicts } from '../review/conflicts.js';
import { explanationOfStored } from '../review/explain.js';
import { Effects } from '../schemas/effects.js';
import { Resolution } from '../schemas/resolution.js';
import { Staging } from '../terms/index.js';
import type { RegistryState } from '../state/registry-state.js';
import { resolveWritten } from '../lookup/resolve.js';
import { assertSourceName, CURATED_SOURCE } from './sources.js';
import type { Conflict, Step } from '../types.js';
import { type Write, write } from '../write/write.js';
import { storableUri } from './storable-uri.js';
import { heldNotesOf } from '../review/holds.js';

export const Relation = z.enum(['same', 'different']);
export const relation = Relation.describe('`different` is a guard; `same` by default').optional();

export const link = writeOperation({
  tag: 'Equivalences',
  summary: 'Link two URIs, or declare them different',
  description: 'A link that would be held is refused with 409, the `reason` and the `chain`.',
  input: { subject: uri(), object: uri(), relation, source: text('Who says so; `curated` by default').optional() },
  result: Effects.extend({
    subject: z.string(),
    object: z.string(),
    relation: Relation,
    /** False if that source already said so. */
    added: z.boolean(),
    /** Of the subject. */
    resolution: Resolution,
  }),
  run: (database, input) =>
    write(database, 'link', input, async (writing) => {
      const { state } = writing;
      const { relation = 'same' } = input;
      const [subject, object] = [await storableUri(state, input.subject), await storableUri(state, input.object)];
      if (subject === object) throw new ReferentError('invalid-argument', `Give two URIs: both are ${subject}.`);
      const predicate = relation === 'same' ? linkPredicate(state) : OWL.differentFrom;
      const staging = new Staging().begin(assertSourceName(input.source ?? CURATED_SOURCE), true);
      const stated = await writing.number(staging.add(subject, predicate, object));
      const { added } = await writing.apply({ added: stated });
      if (relation === 'same') await refuseIfHeld(writing, stated);
      const { resolution } = await resolveWritten(state, subject);
      return { subject, object, relation, added: added.length > 0, resolution, ...(await writing.effects()) };
    }),
});

export function linkPredicate({ policy }: RegistryState): string {
  const { linkPredicates } = policy.config;
  return linkPredicates.includes(OWL.sameAs) ? OWL.sameAs : linkPredicates[0]!;
}

export async function refuseIfHeld(writing: Write, stated: ReadonlyTuples): Promise<void> {
  const { state, clusterChanges } = writing.outcome;
  const [subject, object, context] = [stated.at(0, 0), stated.at(0, 1), stated.at(0, 2)];
  await state.nodes.loadEnds(stated);
  const areVariants = state.nodes.nodeOf(subject) === state.nodes.nodeOf(object);
  // A link that would push out an earlier curated one is refused as well.
  const note =
    (areVariants ? undefined : (await heldNotesOf(state, [[subject, object, context]]))[0]) ??
    clusterChanges.conflicts.find(({ note }) => note.type === 'held' && state.statements.context(note.context).curated)
      ?.note;
  if (!note) return;
  // Nothing is going to be held, so there is no tie to speak of.
  const [conflict] = (await describeConflicts(state, ['tied' in note ? { ...note, tied: undefined } : note])) as [
    Conflict,
  ];
  const { guard, cause } = conflict;
  const ends = [state.terms.text(subject), state.terms.text(object)];
  // A blank node cannot be asked about by name.
  const steps =
    guard && !guard.between.some(isBlank) ? (await explanationOfStored(state, ...guard.between)).apart!.chain : [];
  // The earlier curated links stay as they are, and only the refused one shows as held.
  const chain = steps.map(({ held, ...step }): Step => {
    if (step.statement && ends.includes(step.from) && ends.includes(step.to)) return { ...step, held: 'guard' };
    return held && !step.curated ? { ...step, held } : step;
  });
  // A conflict's own remedy speaks of a stored link, and this one is not.
  const remedy = guard
    ? 'If they are the same, first remove the guard, or whichever link in the chain is wrong.'
    : conflict.remedy;
  const message = `${ends.join(' and ')} cannot be linked. ${cause} ${remedy}`;
  const kinds = [subject, object].map((term) => kindOf(state.nodes.nodeTraitsOf(term)));
  const facts = { ends: ends.map((uri, i) => ({ uri, kind: kinds[i] })), held: [conflict.subject, conflict.object] };
  throw new ReferentError('link-refused', message, { reason: conflict.reason, cause, remedy, guard, chain, ...facts });
}
