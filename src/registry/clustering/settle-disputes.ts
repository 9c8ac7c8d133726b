import { inSlices } from '../../collections/maps.js';
import { release } from '../../collections/release.js';
import { Tuples } from '../../collections/tuples.js';
import { isChained } from '../../formats/sssom/slots.js';
import { settleByBars } from '../../identity/merging/barred.js';
import type { Claim, Label, Member } from '../../identity/merging/component.js';
import { findDoubts } from '../../identity/merging/doubts.js';
import { personhoodOf } from '../../identity/merging/evidence/rival-types.js';
import { settle, type Shape, shapeOf } from '../../identity/merging/settle.js';
import { noteContested } from '../../identity/notes.js';
import { priorityOf } from '../../identity/source-priority.js';
import { rarelyDuplicates } from '../../identity/spaces.js';
import { LABELLED, REGISTERED_THING, ruledFamiliesOf } from '../../identity/traits.js';
import { expectHeap } from '../state/memory.js';
import type { RegistryState } from '../state/registry-state.js';
import { liveSpaceOf } from './censuses.js';
import { loadLabels } from './records.js';
import type { Region } from './region.js';
import { type Witnesses, witnessesIn } from './witnesses.js';

/** The labels of so many sets are read at once. */
const SETS_PER_READ = 4096;
/** For each member and each link of a set, while `settle` runs. */
const HEAP_TO_WEIGH_ONE = 600;
const NONE: never[] = [];

type Weight = Omit<Claim, 'subject' | 'object'>;

/** Joins each disputed set again by the links that are not held, and notes those that are. All their slots are open. */
export async function settleDisputes(state: RegistryState, region: Region, disputed: Int32Array[]): Promise<void> {
  const { nodes } = state;
  const { sets } = region;
  // By slot: its place in its set. By root: 1 more than the row of its set's last link.
  const places = new Int32Array(sets.size).fill(-1);
  const lastLink = new Int32Array(sets.size);
  for (const slots of disputed) slots.forEach((slot, place) => (places[slot] = place));
  const links = new Tuples();
  /** In step with `links`: the places of its ends, and 1 more than the row of its set's link before. */
  const chained = new Tuples();
  for (const list of region.links) {
    list.forEach((subject, object, context) => {
      const slot = region.findSlot(subject);
      if (places[slot]! < 0) return;
      const root = sets.rootOf(slot);
      links.push(subject, object, context);
      chained.push(places[slot]!, places[region.findSlot(object)]!, lastLink[root]!);
      lastLink[root] = links.length;
    });
  }

  const witnessOf = witnessesIn(state);
  const weightOf = weighContexts(state, witnessOf);
  const careful = state.policy.config.merging === 'careful';
  const settleSet = (slots: Int32Array, labels: Map<number, Label[]>): void => {
    let linkCount = 0;
    for (let row = lastLink[slots[0]!]! - 1; row >= 0; row = chained.at(row, 2) - 1) linkCount++;
    expectHeap((slots.length + linkCount) * HEAP_TO_WEIGH_ONE);
    const members: Member[] = [];
    for (const slot of slots) {
      const guards = region.notes.get(slot)?.flatMap((note) => (note.type === 'guard' ? [note.guard] : [])) ?? NONE;
      members.push(memberOf(state, region.termAt(slot), labels, guards));
    }
    const [rows, claims]: [number[], Claim[]] = [[], []];
    for (let row = lastLink[slots[0]!]! - 1; row >= 0; row = chained.at(row, 2) - 1) {
      const { source, curated, priority, confidence, derived } = weightOf(links.at(row, 2));
      rows.push(row);
      claims.push({
        subject: chained.at(row, 0),
        object: chained.at(row, 1),
        source,
        curated,
        priority,
        confidence,
        derived,
      });
    }
    const component = { members, claims };
    let shape: Shape | undefined;
    const rulings = settleByBars(component, careful) ?? settle(component, careful, (shape = shapeOf(component)));
    const nodeAt = (place: number): number => region.termAt(slots[place]!);
    if (rulings.size > 0) for (const slot of slots) sets.separate(slot);
    claims.forEach((claim, at) => {
      const ruling = rulings.get(claim);
      if (!ruling) return void sets.join(slots[claim.subject]!, slots[claim.object]!);
      const row = rows[at]!;
      const subject = { term: links.at(row, 0), node: nodeAt(claim.subject) };
      const object = { term: links.at(row, 1), node: nodeAt(claim.object) };
      noteContested(
        { subject, object, context: links.at(row, 2), curated: claim.curated },
        ruling,
        nodeAt,
        region.addNote,
      );
    });
    for (const doubt of careful && shape ? findDoubts(members, shape, (place) => sets.rootOf(slots[place]!)) : NONE)
      region.addNote(nodeAt(doubt.rivals[0]!), { type: 'doubt', ...doubt, rivals: doubt.rivals.map(nodeAt) });
  };
  for (const some of inSlices(disputed, SETS_PER_READ)) {
    const labelled: number[] = [];
    for (const slots of some)
      for (const slot of slots) if (nodes.traitsOf(region.termAt(slot)) & LABELLED) labelled.push(region.termAt(slot));
    const labels = await loadLabels(state, labelled, witnessOf);
    for (const slots of some) settleSet(slots, labels);
  }
  release(places, lastLink);
}

export function memberOf(state: RegistryState, node: number, labels: Map<number, Label[]>, guards: string[]): Member {
  const [space, traits] = [liveSpaceOf(state, node), state.nodes.traitsOf(node)];
  return {
    space,
    rarelyDuplicated: rarelyDuplicates(space),
    personhood: personhoodOf(traits),
    hasRuledFamily: ruledFamiliesOf(traits) !== 0,
    registered: (traits & REGISTERED_THING) !== 0,
    labels: labels.get(node) ?? NONE,
    guards,
  };
}

/** Millions of links have a handful of contexts, so each is weighed once. */
export function weighContexts(
  { statements, meanings, policy }: RegistryState,
  witnessOf: Witnesses,
): (context: number) => Weight {
  const weights = new Map<number, Weight>();
  return (context) => {
    let weight = weights.get(context);
    if (!weight) {
      const { curated, confidence, slots } = statements.context(context);
      const priority = priorityOf(meanings.storedSourceOf(context), policy.config.sourcePriority);
      weights.set(
        context,
        (weight = { source: witnessOf(context), curated, confidence, priority, derived: isChained(slots) }),
      );
    }
    return weight;
  };
}
