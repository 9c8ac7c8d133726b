import { createHash } from 'node:crypto';
import { groupBy } from '../../collections/maps.js';
import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import { REFERENT } from '../../common/vocabulary.js';
import { parseSlots, valueOf } from '../../formats/sssom/slots.js';
import { isLiteral, literalText, literalValue } from '../../formats/term-text.js';
import { isDismissal } from '../../identity/meaning.js';
import { statementsMeaning } from '../lookup/statements-by-predicate.js';
import type { RegistryState } from '../state/registry-state.js';
import { findTerms } from '../terms/index.js';
import type { Question } from './questions.js';

// A dismissal is a curated statement that lists a mark for each piece of evidence that the curator saw.

export const markOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 8);

export async function loadLinks(state: RegistryState, questions: Question[]): Promise<void> {
  const links = new Tuples();
  for (const question of questions)
    for (const { subject, object, context } of question.links) links.push(subject, object, context);
  await state.meanings.load(links);
}

/** Needs `loadLinks`. A link counts once for each source, whatever else a new release of that source says about it. */
export function marksOf({ statements }: RegistryState, { links, note }: Question): string[] {
  const pieces = links.map(({ type, subject, object, context }) => {
    const { source, slots } = statements.context(context);
    return `${type} ${subject} ${object} ${source} ${type === 'candidate' ? valueOf(parseSlots(slots), 'other') : ''}`;
  });
  if (note) for (const node of note.type === 'kind' ? [note.node] : note.rivals) pieces.push(`${note.reason} ${node}`);
  return [...new Set(pieces.map(markOf))].sort();
}

export const dismissalOf = (state: RegistryState, question: Question): string =>
  literalText(marksOf(state, question).join(' '));

/** Those of these questions that a curator has dismissed, and that have no evidence that is new since. */
export async function dismissedAmong(state: RegistryState, questions: Question[]): Promise<Set<Question>> {
  const { statements, terms } = state;
  if (questions.length === 0 || !(await findTerms(state, [REFERENT.dismissed]))[0]) return new Set();
  const stated = await statements.withSubjects(questions.map(({ term }) => term));
  const dismissals = await state.meanings.select(stated, isDismissal);
  await terms.load(dismissals.column(1));
  const byTerm = groupBy(questions, ({ term }) => term);
  const dismissed = new Set<Question>();
  for (const term of new Set(dismissals.column(0))) {
    const texts = dismissals.startingWith(term).map((_term, object) => terms.text(object));
    const seen = new Set(texts.filter(isLiteral).flatMap((text) => literalValue(text).split(' ')));
    await loadLinks(state, byTerm.get(term)!);
    for (const question of byTerm.get(term)!)
      if (marksOf(state, question).every((mark) => seen.has(mark))) dismissed.add(question);
  }
  return dismissed;
}

/** Those whose URI no other statement mentions. Their questions are gone, and they would keep the URI from being erased. */
export async function strayDismissals(state: RegistryState): Promise<ReadonlyTuples> {
  const dismissals = (await statementsMeaning(state, isDismissal)).sort();
  const { nodes } = state;
  await nodes.loadEnds(dismissals);
  await nodes.loadSpellings(dismissals.column(0).map((term) => nodes.nodeOf(term)));
  const isStray = (term: number): boolean => nodes.usesOf(term) === dismissals.startingWith(term).length;
  return dismissals.filter((term) => nodes.spellingsOf(nodes.nodeOf(term)).every(isStray));
}
