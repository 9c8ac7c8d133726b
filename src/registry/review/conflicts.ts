import { Triples } from '../../collections/triples.js';
import type { ConflictNote, HeldNote, KindNote, VariantsNote } from '../../identity/notes.js';
import { IS_URI, kindOf, RULE_DOCUMENT, RULE_NAMESPACE } from '../../identity/traits.js';
import { scanAll } from '../../store/scan-all.js';
import { decodeCursor, encodeCursor, pageSize } from '../cursors.js';
import { GuardFinder, guardInWords, presentGuard } from './guards.js';
import { findNodes } from '../index/dictionary.js';
import type { View } from '../index/view.js';
import { clustersOf } from '../lookup/locate.js';
import type { Conflict, PageOptions } from '../types.js';
import { isBlank } from '../../formats/term-text.js';

type Advice = Pick<Conflict, 'cause' | 'remedy' | 'guard' | 'meant'>;

const CHOOSE_A_KIND = 'as a thing or as a document';

export async function describeConflicts(view: View, notes: ConflictNote[]): Promise<Conflict[]> {
  const held = new Triples();
  const terms = notes.flatMap((note) => (note.type === 'kind' ? [note.node] : [note.subject, note.object]));
  for (const note of notes) if (note.type === 'held') held.push(note.subject, note.object, note.context);
  await view.nodes.loadNodes(terms);
  await view.loadNames(terms.map((term) => view.nodes.nodeOf(term)));
  await view.meanings.load(held);
  const guards = new GuardFinder(view);
  const conflicts: Conflict[] = [];
  for (const note of notes) {
    if (note.type === 'held') conflicts.push(await describeHeld(view, note, guards));
    else conflicts.push(note.type === 'kind' ? describeKind(view, note) : describeVariants(view, note));
  }
  return conflicts;
}

function describeKind(view: View, { reason, node }: KindNote): Conflict {
  const subject = view.nameOf(node);
  const [ruled, typed] = view.nodes.traitsOf(node) & RULE_DOCUMENT ? ['document', 'thing'] : ['thing', 'document'];
  const cause =
    reason === 'ambiguous-kind'
      ? `${subject} is said to be both a thing and a document, so it merges with nothing.`
      : `${subject} is a ${ruled} by an authority rule, but is typed as a ${typed}.`;
  return { type: 'kind', reason, subject, cause, remedy: `Register it ${CHOOSE_A_KIND}, or correct the data.` };
}

function describeVariants(view: View, note: VariantsNote): Conflict {
  const [subject, object] = [view.terms.text(note.subject), view.terms.text(note.object)];
  const rule = view.settings.rules.variantRules(subject, object).join(', ');
  const guard = presentGuard(view, note.guard, [subject, object]);
  const cause = `${guardInWords(guard)}, but they are variants by the rule ${rule}.`;
  const remedy = 'Add the rule to disabledRules in the configuration, or remove the guard.';
  return { type: 'guard-between-variants', reason: 'variants', subject, object, guard, rule, cause, remedy };
}

async function describeHeld(view: View, note: HeldNote, guards: GuardFinder): Promise<Conflict> {
  const { terms } = view;
  const { predicate, confidence, curated } = view.statements.context(note.context);
  return {
    type: 'held-link',
    reason: note.reason,
    subject: terms.text(note.subject),
    predicate: terms.text(predicate),
    object: terms.text(note.object),
    source: view.meanings.sourceOf(note.context),
    confidence,
    curated,
    ...(await adviseOnHeld(view, note, guards)),
  };
}

async function adviseOnHeld(view: View, note: HeldNote, guards: GuardFinder): Promise<Advice> {
  const { nodes, terms } = view;
  const endWhere = (test: (traits: number) => unknown): string =>
    terms.text(test(nodes.nodeTraitsOf(note.subject)) ? note.subject : note.object);
  switch (note.reason) {
    case 'disputed':
      return { cause: 'Its reviewers did not agree with it.', remedy: 'Link the two yourself if it is right.' };
    case 'low-confidence': {
      const { confidence } = view.statements.context(note.context);
      return {
        cause: `Its confidence of ${confidence} is below the minimum of ${view.settings.config.minConfidence}.`,
        remedy: 'Link the two yourself if it is right, or lower minConfidence in the configuration.',
      };
    }
    case 'bare-namespace':
      return {
        cause: `${endWhere((traits) => traits & RULE_NAMESPACE)} is an authority's bare namespace, with no identifier.`,
        remedy: 'Fill in the identifier, or remove the link.',
      };
    case 'ambiguous-end':
      return {
        cause: `${endWhere((traits) => kindOf(traits) === 'ambiguous')} is said to be both a thing and a document.`,
        remedy: `Register it ${CHOOSE_A_KIND}.`,
      };
    case 'document-link':
      return adviseOnDocument(view, note);
    case 'guard': {
      const [guard] = await guards.between(note.subject, note.object);
      const cause = `It would break a guard: ${guardInWords(guard!)}.`;
      return { guard, cause, remedy: 'Remove the link if it is wrong, or else the guard or the other link at fault.' };
    }
  }
}

async function adviseOnDocument(view: View, { subject, object }: HeldNote): Promise<Advice> {
  const { nodes, terms } = view;
  const [page, other] = kindOf(nodes.nodeTraitsOf(subject)) === 'document' ? [subject, object] : [object, subject];
  const [pageText, otherText] = [terms.text(page), terms.text(other)];
  const [cluster] = await clustersOf(view, [other]);
  if (cluster!.kind !== 'thing' && !(nodes.nodeTraitsOf(page) & RULE_DOCUMENT)) {
    return {
      cause: `${pageText} is a document, and ${otherText} is not known to be one.`,
      remedy: isBlank(otherText)
        ? 'If both name the same document, type the blank node as foaf:Document in its source.'
        : `If both name the same document, register ${otherText} as a document.`,
    };
  }
  const cause = `${pageText} is a document: a page about ${otherText}, and not the thing itself.`;
  const topic = nodes.traitsOf(page) & IS_URI ? view.settings.rules.identify(pageText).match?.topic : undefined;
  if (topic === undefined || topic === view.keyOf(other)) {
    return { cause, remedy: 'Say so with foaf:page or foaf:homepage. A stored link is read that way.' };
  }
  const [thing] = await findNodes(view, [topic]);
  const isRepaired = thing && nodes.clusterOf(thing) === cluster!.key;
  return {
    cause,
    remedy: isRepaired
      ? `It is already the same as the page's thing, ${topic}. Remove this link, or leave it to be read as a page about it.`
      : `Link to the page's thing, ${topic}. For a stored link, repairing the conflicts does that.`,
    meant: page === object ? { subject: otherText, object: topic } : { subject: topic, object: otherText },
  };
}

/** The stored notes in a stable order, each with the cursor that starts at it. */
export async function* conflictNotes(view: View, cursor?: string): AsyncGenerator<[ConflictNote, number, number]> {
  const [firstKey, skipped] = decodeCursor<[number, number]>(cursor, [0, 0]);
  for await (const rows of scanAll(view.tables, 'conflicts', firstKey)) {
    for (const [key, text] of rows) {
      const notes = JSON.parse(text) as ConflictNote[];
      for (let i = key === firstKey ? skipped : 0; i < notes.length; i++) yield [notes[i]!, key, i];
    }
  }
}

export interface ConflictPage {
  conflicts: Conflict[];
  total: number;
  next?: string;
}

export async function listConflicts(view: View, { cursor, limit }: PageOptions = {}): Promise<ConflictPage> {
  const size = pageSize(limit, 100);
  const notes: ConflictNote[] = [];
  let next: string | undefined;
  for await (const [note, key, place] of conflictNotes(view, cursor)) {
    if (notes.length === size) next = encodeCursor(key, place);
    if (next) break;
    notes.push(note);
  }
  return { conflicts: await describeConflicts(view, notes), total: view.state.conflicts, ...(next && { next }) };
}
