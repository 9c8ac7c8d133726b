import { groupBy } from '../../collections/maps.js';
import { count } from '../../common/words.js';
import { parseSlots } from '../../formats/sssom/slots.js';
import { literalValue } from '../../formats/term-text.js';
import { type ConflictNote, isContested } from '../../identity/notes.js';
import { DESCRIBES, REGISTERED, TYPED_DOCUMENT, TYPED_THING, TYPED_WORK } from '../../identity/traits.js';
import { triplesOf, tuplesOf } from '../../store/layout/log-table.js';
import { presentStatements } from '../lookup/statements.js';
import { describeConflicts } from '../review/conflicts.js';
import { guardInWords, presentGuard } from '../review/guards.js';
import type { Link } from '../review/holds.js';
import { rivalsInWords } from '../review/rivals.js';
import type { RegistryState } from '../state/registry-state.js';
import type { QueueItem, QueueSide } from '../types.js';
import { choicesOf } from './choices.js';
import { idOf } from './item-id.js';
import { presentSides } from './present-sides.js';
import type { Case } from './sides.js';

const STATEMENTS_SHOWN = 20;
const REASONS_SHOWN = 3;
const KIND_EVIDENCE = REGISTERED | TYPED_THING | TYPED_DOCUMENT | TYPED_WORK | DESCRIBES;

/** The links between the sides, or the statements that give a URI its kinds. */
export async function statementsOf(state: RegistryState, { question, links }: Case): Promise<Link[]> {
  if (question.type !== 'kind') return links;
  const { meanings, nodes } = state;
  const around = await state.around([question.term], (m) => ((m.subjectTraits | m.objectTraits) & KIND_EVIDENCE) !== 0);
  return triplesOf(around).filter(([subject, object, context]) => {
    const { subjectTraits, objectTraits } = meanings.of(object, context);
    return ((nodes.nodeOf(subject) === question.term ? subjectTraits : objectTraits) & KIND_EVIDENCE) !== 0;
  });
}

async function evidenceOf(state: RegistryState, { question: { note, links }, sideOf }: Case): Promise<string[]> {
  const causesOf = async (notes: ConflictNote[]): Promise<string[]> =>
    (await describeConflicts(state, notes)).map(({ cause }) => cause);
  if (note?.type === 'kind') return causesOf([note]);
  if (note) {
    const between = note.rivals.slice(0, 2) as [number, number];
    return [`The cluster joins ${await rivalsInWords(state, { ...note, between })}.`];
  }
  const shown = links.filter(({ subject, object }) => sideOf(subject) >= 0 && sideOf(object) >= 0);
  const reasons = new Map(shown.map((link) => ['between' in link ? link.between.join() : link.context, link]));
  const evidence: string[] = [];
  for (const link of [...reasons.values()].slice(0, REASONS_SHOWN)) {
    if (link.type === 'candidate') {
      for (const [name, value] of parseSlots(state.statements.context(link.context).slots))
        if (name === 'comment') evidence.push(...literalValue(value).split('\n'));
    } else if (!isContested(link)) evidence.push(...(await causesOf([link])));
    else if (link.reason !== 'guard')
      evidence.push(`The links would join ${await rivalsInWords(state, { ...link, reason: link.reason })}.`);
    else {
      await state.loadNames(link.between);
      const uris = link.between.map((node) => state.nameOf(node)) as [string, string];
      evidence.push(`The links would break a guard: ${guardInWords(presentGuard(state, link.guard!, uris))}.`);
    }
  }
  if (shown.some((link) => 'tied' in link)) evidence.push('Nothing tells which of the links is wrong.');
  return [...new Set(evidence)];
}

function questionOf({ question: { type } }: Case, sides: QueueSide[]): string {
  // Where two sides have one name, only their identifiers tell them apart.
  const areNamesakes = sides[0]!.name === sides[1]?.name;
  const [first, second] = sides.map(({ name, identifiers }) =>
    name === undefined || areNamesakes ? identifiers[0]! : `"${name}"`,
  );
  if (type === 'kind') return `Is ${first} a thing or a document?`;
  if (type === 'cluster') return `Is the cluster of ${first} and ${second} one thing?`;
  if (sides.length === 2) return `Are ${first} and ${second} the same?`;
  return `Which of ${first}, ${second} and ${count(sides.length - 2, 'other')} are the same?`;
}

export async function presentItem(state: RegistryState, found: Case): Promise<QueueItem> {
  const { question, moreSides, sideOf } = found;
  const { type, links } = question;
  const sides = await presentSides(state, found);
  const all = await statementsOf(state, found);
  const pairs = [...groupBy(all, ([subject, object]) => `${subject} ${object}`).values()];
  const numberOf = (term: number): number => (type === 'kind' ? 1 : sideOf(term) + 1);
  const statements: QueueItem['statements'] = [];
  for (const pair of pairs.slice(0, STATEMENTS_SHOWN)) {
    const [from, to] = [numberOf(pair[0]![0]), numberOf(pair[0]![1])];
    for (const statement of await presentStatements(state, tuplesOf(pair))) statements.push({ ...statement, from, to });
  }
  return {
    id: idOf(state, found),
    type,
    question: questionOf(found, sides),
    sides,
    moreSides,
    evidence: await evidenceOf(state, found),
    statements,
    moreStatements: Math.max(0, pairs.length - STATEMENTS_SHOWN),
    ...(type === 'candidate' && { score: state.statements.context(links[0]!.context).confidence }),
    answers: choicesOf(found),
  };
}
