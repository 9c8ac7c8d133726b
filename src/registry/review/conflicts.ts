import * as z from 'zod';
import { Tuples } from '../../collections/tuples.js';
import { flag, named } from '../../common/fields.js';
import {
  type ConflictNote,
  type HeldNote,
  isContested,
  type KindNote,
  type VariantsNote,
} from '../../identity/notes.js';
import { kindOf, lacksIdentifier, mayBePlaceholder, RULE_DOCUMENT } from '../../identity/traits.js';
import { decodeCursor, encodeCursor, pageSize } from '../cursors.js';
import { readOperation } from '../operations/define.js';
import { Conflict } from '../schemas/explanation.js';
import { PageOptions } from '../schemas/options.js';
import { notesAfter, type Place, placeOf } from './conflict-order.js';
import { GuardFinder, guardInWords, presentGuard } from './guards.js';
import { type Advice, adviseOnContested } from './rivals.js';
import type { RegistryState } from '../state/registry-state.js';
import { clustersOf } from '../lookup/locate.js';
import { isBlank } from '../../formats/term-text.js';

const SETTLED = "None is needed, since a curator's decision explains it. To change that, undo the decision.";
const CHOOSE_A_KIND = 'as a thing or as a document';

export async function describeConflicts(state: RegistryState, notes: ConflictNote[]): Promise<Conflict[]> {
  const held = new Tuples();
  const terms = notes.flatMap((note) => (note.type === 'kind' ? [note.node] : [note.subject, note.object]));
  for (const note of notes) if (note.type === 'held') held.push(note.subject, note.object, note.context);
  await state.nodes.loadNodes(terms);
  await state.loadNames(terms.map((term) => state.nodes.nodeOf(term)));
  await state.meanings.load(held);
  const guards = new GuardFinder(state);
  const conflicts: Conflict[] = [];
  for (const note of notes) {
    await state.pace.pause();
    if (note.type === 'held') conflicts.push(await describeHeld(state, note, guards));
    else conflicts.push(note.type === 'kind' ? describeKind(state, note) : describeVariants(state, note));
  }
  return conflicts;
}

function describeKind(state: RegistryState, { reason, node }: KindNote): Conflict {
  const subject = state.nameOf(node);
  const [ruled, typed] = state.nodes.traitsOf(node) & RULE_DOCUMENT ? ['document', 'thing'] : ['thing', 'document'];
  const cause =
    reason === 'ambiguous-kind'
      ? `${subject} is said to be both a thing and a document, so it merges with nothing.`
      : `${subject} is a ${ruled} by an authority rule, but is typed as a ${typed}.`;
  return { type: 'kind', reason, subject, cause, remedy: `Register it ${CHOOSE_A_KIND}, or correct the data.` };
}

function describeVariants(state: RegistryState, note: VariantsNote): Conflict {
  const [subject, object] = [state.terms.text(note.subject), state.terms.text(note.object)];
  const rule = state.policy.rules.variantRules(subject, object).join(', ');
  const guard = presentGuard(state, note.guard, [subject, object]);
  const cause = `${guardInWords(guard)}, but they are variants by the rule ${rule}.`;
  const remedy = 'Add the rule to disabledRules in the configuration, or remove the guard.';
  return { type: 'guard-between-variants', reason: 'variants', subject, object, guard, rule, cause, remedy };
}

async function describeHeld(state: RegistryState, note: HeldNote, guards: GuardFinder): Promise<Conflict> {
  const { terms } = state;
  const { predicate, confidence, curated } = state.statements.context(note.context);
  return {
    type: 'held-link',
    reason: note.reason,
    subject: terms.text(note.subject),
    predicate: terms.text(predicate),
    object: terms.text(note.object),
    source: state.meanings.sourceOf(note.context),
    confidence,
    curated,
    ...(await adviseOnHeld(state, note, guards)),
    ...(note.settled && { settled: true, remedy: SETTLED }),
  };
}

async function adviseOnHeld(state: RegistryState, note: HeldNote, guards: GuardFinder): Promise<Advice> {
  const { nodes, terms } = state;
  const endWhere = (test: (traits: number) => unknown): string =>
    terms.text(test(nodes.nodeTraitsOf(note.subject)) ? note.subject : note.object);
  if (isContested(note)) return adviseOnContested(state, note, guards);
  switch (note.reason) {
    case 'disputed':
      return { cause: 'Its reviewers did not agree with it.', remedy: 'Link the two yourself if it is right.' };
    case 'low-confidence': {
      const { confidence } = state.statements.context(note.context);
      return {
        cause: `Its confidence of ${confidence} is below the minimum of ${state.policy.config.minConfidence}.`,
        remedy: 'Link the two yourself if it is right, or lower minConfidence in the configuration.',
      };
    }
    case 'bare-namespace': {
      if (![note.subject, note.object].some((end) => lacksIdentifier(nodes.nodeTraitsOf(end)))) {
        const uri = endWhere(mayBePlaceholder);
        return {
          cause: `${uri} ends as programs write it when an identifier is missing.`,
          remedy: `Correct the identifier, or remove the link. If it is a real name, register ${uri} as a thing.`,
        };
      }
      const uri = endWhere(lacksIdentifier);
      const { role, rule } = state.policy.rules.identify(uri).match!;
      return role === 'invalid'
        ? {
            cause: `${uri} has no valid identifier, by the rule ${rule}.`,
            remedy: 'Correct the identifier, or remove the link.',
          }
        : {
            cause: `${uri} is a bare namespace, with no identifier.`,
            remedy: 'Fill in the identifier, or remove the link.',
          };
    }
    case 'ambiguous-end':
      return {
        cause: `${endWhere((traits) => kindOf(traits) === 'ambiguous')} is said to be both a thing and a document.`,
        remedy: `Register it ${CHOOSE_A_KIND}.`,
      };
    case 'document-link':
      return adviseOnDocument(state, note);
  }
}

async function adviseOnDocument(state: RegistryState, { subject, object }: HeldNote): Promise<Advice> {
  const { nodes, terms } = state;
  const [page, other] = kindOf(nodes.nodeTraitsOf(subject)) === 'document' ? [subject, object] : [object, subject];
  const [pageText, otherText] = [terms.text(page), terms.text(other)];
  const [cluster] = await clustersOf(state, [other]);
  if (cluster!.kind !== 'thing' && !(nodes.nodeTraitsOf(page) & RULE_DOCUMENT)) {
    return {
      cause: `${pageText} is a document, and ${otherText} is not known to be one.`,
      remedy: isBlank(otherText)
        ? 'If both name the same document, type the blank node as foaf:Document in its source.'
        : `If both name the same document, register ${otherText} as a document.`,
    };
  }
  return {
    cause: `${pageText} is a document: a page about ${otherText}, and not the thing itself.`,
    remedy: 'Write the link as foaf:page or foaf:homepage. An imported link already counts as foaf:page.',
  };
}

export const conflicts = readOperation({
  tag: 'Review',
  summary: 'Held links, ambiguous URIs and guard violations, each with its cause and remedy',
  input: { all: flag("Also the held links that a curator's decision explains"), ...PageOptions.shape },
  result: named(
    'ConflictPage',
    z.object({ conflicts: z.array(Conflict), total: z.int(), next: z.string().optional() }),
  ),
  async run(state, { cursor, limit, all = false }) {
    const size = pageSize(limit, 100);
    const found = await notesAfter(state, decodeCursor<Place>(cursor, [0, 0, 0, '']), size + 1, all);
    const notes = found.slice(0, size);
    const next = found.length > size && encodeCursor(...placeOf(notes.at(-1)!));
    const total = state.counters.conflicts + (all ? state.counters.settled : 0);
    return { conflicts: await describeConflicts(state, notes), total, ...(next && { next }) };
  },
});
