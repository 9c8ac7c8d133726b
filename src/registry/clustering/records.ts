import { IntList, sortedDistinct } from '../../collections/int-list.js';
import { pushTo } from '../../collections/maps.js';
import type { ReadonlyTuples } from '../../collections/tuples.js';
import { isLiteral, literalTag, literalValue } from '../../formats/term-text.js';
import type { Meaning } from '../../identity/meaning.js';
import type { Label } from '../../identity/merging/component.js';
import { isNoName, labelOf, labelsOfParts, type NamePart } from '../../identity/merging/labels.js';
import { FAMILIES, IS_RESOURCE, LABELLED, REGISTERED_THING } from '../../identity/traits.js';
import type { NodeTable } from '../../store/layout/node-table.js';
import type { Difference } from '../../store/layout/tuple-set.js';
import type { RegistryState } from '../state/registry-state.js';
import { isLabel } from '../terms/index.js';
import { witnessesIn } from './witnesses.js';

const describes = ({ subjectTraits }: Meaning): boolean => (subjectTraits & (REGISTERED_THING | FAMILIES)) !== 0;
const names = (meaning: Meaning): boolean => isLabel(meaning) || meaning.namePart !== undefined;

/** The statements among these that give a label or a part of a name, and whose ends are loaded. */
async function labelling(state: RegistryState, statements: ReadonlyTuples): Promise<ReadonlyTuples> {
  const labels = await state.meanings.select(statements, names);
  await state.nodes.loadEnds(labels);
  return labels.filter((_subject, object) => !(state.nodes.traitsOf(object) & IS_RESOURCE));
}

const labellingOf = async (state: RegistryState, nodes: ArrayLike<number>): Promise<ReadonlyTuples> =>
  labelling(state, await state.statements.withSubjects(sortedDistinct(await state.nodes.loadSpellings(nodes))));

/** Keeps the trait `LABELLED` up to date. It gives the stored nodes whose labels, types or registration have changed. */
export async function updateRecords(
  state: RegistryState,
  { added, removed }: Difference,
  traits: Pick<NodeTable, 'setTraits'>,
): Promise<Int32Array> {
  const { nodes, meanings } = state;
  const [lost, gained] = [await labelling(state, removed), await labelling(state, added)];
  const doubted = sortedDistinct(lost.column(0).map((subject) => nodes.nodeOf(subject)));
  for (const node of doubted) traits.setTraits(node, nodes.traitsOf(node) & ~LABELLED);
  for (const labels of doubted.length > 0 ? [gained, await labellingOf(state, doubted)] : [gained])
    labels.forEach((subject) => traits.setTraits(nodes.nodeOf(subject), nodes.nodeTraitsOf(subject) | LABELLED));

  const changed = new IntList();
  for (const list of [lost, gained, await meanings.select(added, describes), await meanings.select(removed, describes)])
    list.forEach((subject) => nodes.nodeOf(subject) < nodes.firstFresh && changed.push(nodes.nodeOf(subject)));
  return sortedDistinct(changed.values());
}

/** The labels of these nodes, ready for comparing. */
export async function loadLabels(
  state: RegistryState,
  nodes: number[],
  witnessOf = witnessesIn(state),
): Promise<Map<number, Label[]>> {
  const labels = new Map<number, Label[]>();
  if (nodes.length === 0) return labels;
  const statements = await labellingOf(state, nodes);
  await state.terms.load(statements.column(1));
  const parts = new Map<number, NamePart[]>();
  statements.forEach((subject, object, context) => {
    const literal = state.terms.text(object);
    if (!isLiteral(literal) || isNoName(literalValue(literal))) return;
    const [node, text, { language }] = [state.nodes.nodeOf(subject), literalValue(literal), literalTag(literal)];
    const [source, { isAlternative, namePart }] = [witnessOf(context), state.meanings.ofContext(context)];
    if (namePart) pushTo(parts, node, { part: namePart, text, language, source });
    else pushTo(labels, node, labelOf(text, language, source, isAlternative));
  });
  for (const [node, own] of parts) {
    const whole = labels.get(node) ?? [];
    if (whole.every(({ isAlternative }) => isAlternative)) labels.set(node, whole.concat(labelsOfParts(own)));
  }
  return labels;
}
