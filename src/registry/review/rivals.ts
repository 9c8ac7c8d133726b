import { sortedDistinct } from '../../collections/int-list.js';
import { compareText } from '../../collections/maps.js';
import { count } from '../../common/words.js';
import { isBlank } from '../../formats/term-text.js';
import type { InferredReason, Objection } from '../../identity/merging/component.js';
import { A_PERSON, personhoodOf } from '../../identity/merging/evidence/rival-types.js';
import type { ContestedNote } from '../../identity/notes.js';
import { spaceOf } from '../../identity/spaces.js';
import { FAMILIES, ruledFamiliesOf } from '../../identity/traits.js';
import { labelAmong } from '../lookup/labels.js';
import type { RegistryState } from '../state/registry-state.js';
import type { Conflict } from '../types.js';
import { type GuardFinder, guardInWords, presentGuard } from './guards.js';

export type Advice = Pick<Conflict, 'cause' | 'remedy' | 'guard' | 'rivals' | 'tied'>;

interface Rival {
  uri: string;
  node: number;
}

const REMEDY = 'Remove the link if it is wrong. If it is right, link the two yourself, which overrides this.';
const TIED_REMEDY = 'Remove the links that are wrong, or link the ends of a right one yourself.';
const BLANK_REMEDY = 'Answer its question in the queue, or correct the source: a blank node cannot be linked by name.';
const GUARD_REMEDY = 'Remove the link if it is wrong, or else the guard or the other link at fault.';

const TYPE_REMEDY = 'If a type is wrong, correct it in its source.';

/** What says which family a rival is of: its rule, or else a type with its source. */
async function typeInWords(state: RegistryState, { uri, node }: Rival): Promise<string> {
  const { policy, meanings, nodes, terms } = state;
  if (ruledFamiliesOf(nodes.traitsOf(node))) {
    const { names, rule } = policy.rules.identify(uri).match!;
    return `${rule} identifies only ${names}s`;
  }
  const stated = await state.statements.withSubjects(sortedDistinct(await nodes.loadSpellings([node])));
  const typings = await meanings.select(stated, ({ subjectTraits }) => (subjectTraits & FAMILIES) !== 0);
  await terms.load(typings.column(1));
  const shortened = (type: string): string => policy.prefixMap.compact(type) ?? type;
  return typings
    .map((_, type, context) => `${shortened(terms.text(type))} in ${meanings.sourceOf(context)}`)
    .sort()[0]!;
}

/** What each kind of evidence says of the two rivals. Each completes "It would join …". */
const EVIDENCE: Record<
  InferredReason,
  (state: RegistryState, rivals: Rival[], note: { namespaces?: number }) => Promise<string>
> = {
  async 'rival-types'(state, rivals) {
    const isInOrder = personhoodOf(state.nodes.traitsOf(rivals[0]!.node)) === A_PERSON;
    const [person, other] = (isInOrder ? rivals : rivals.toReversed()) as [Rival, Rival];
    return `${person.uri}, which is a person (${await typeInWords(state, person)}), and ${other.uri}, which is not (${await typeInWords(state, other)})`;
  },
  async 'rival-records'(state, rivals) {
    const named = async ({ uri, node }: Rival): Promise<string> => {
      const name = await labelAmong(state, [node]);
      return name === undefined ? uri : `${uri} (${JSON.stringify(name)})`;
    };
    const [first, second] = [await named(rivals[0]!), await named(rivals[1]!)];
    return `${first} and ${second}, which are two records of one publisher with different names`;
  },
  async 'rival-identifiers'({ policy }, [first, second]) {
    const namespace = spaceOf(policy.rules.identify(first!.uri))!.replace('*', '…');
    return `${first!.uri} and ${second!.uri}, and ${namespace} rarely has two identifiers for one thing`;
  },
  async 'rival-communities'(_state, [first, second], { namespaces }) {
    const differences = `different identifiers in ${count(namespaces!, 'namespace')}`;
    return `well-linked groups of URIs that have ${differences}, such as ${first!.uri} and ${second!.uri}`;
  },
};

async function rivalsAt(state: RegistryState, between: [number, number]): Promise<Rival[]> {
  await state.loadNames(between);
  return between.map((node) => ({ node, uri: state.nameOf(node) })).sort((a, b) => compareText(a.uri, b.uri));
}

/** Two rivals, and why they seem to be different things. */
export const rivalsInWords = async (
  state: RegistryState,
  found: Objection & { reason: InferredReason },
): Promise<string> => EVIDENCE[found.reason](state, await rivalsAt(state, found.between), found);

/** Why a link gave way to a guard or to other evidence, and what a curator can do about it. */
export async function adviseOnContested(
  state: RegistryState,
  note: ContestedNote,
  guards: GuardFinder,
): Promise<Advice> {
  const rivals = await rivalsAt(state, note.between);
  const uris = rivals.map(({ uri }) => uri) as [string, string];
  const { reason, tied } = note;
  const subject = tied ? `It is one of ${count(tied, 'equally strong link')} that together` : 'It';
  const ending = tied ? ' Nothing tells which of them is wrong, so all are held.' : '';
  const facts = { rivals: uris, ...(tied && { tied }) };
  if (reason !== 'guard') {
    const cause = `${subject} would join ${await EVIDENCE[reason](state, rivals, note)}.${ending}`;
    const hasBlankEnd = [note.subject, note.object].some((end) => isBlank(state.terms.text(end)));
    const remedy = hasBlankEnd ? BLANK_REMEDY : tied ? TIED_REMEDY : REMEDY;
    return { ...facts, cause, remedy: reason === 'rival-types' ? `${remedy} ${TYPE_REMEDY}` : remedy };
  }
  const guard = (await guards.between(note.subject, note.object))[0] ?? presentGuard(state, note.guard!, uris);
  const cause = `${subject} would break a guard: ${guardInWords(guard)}.${ending}`;
  return { ...facts, guard, cause, remedy: tied ? `${TIED_REMEDY} Or remove the guard.` : GUARD_REMEDY };
}
