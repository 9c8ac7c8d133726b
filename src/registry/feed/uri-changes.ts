import { sortedDistinct } from '../../collections/int-list.js';
import { ReferentError } from '../../common/errors.js';
import { FIRST_TERM } from '../../store/layout/term-pages.js';
import { IS_URI } from '../../identity/traits.js';
import { mayBeErased } from '../compact/erase-terms.js';
import { clustersOf } from '../lookup/locate.js';
import type { RegistryState } from '../state/registry-state.js';
import type { UriChange } from '../types.js';

/** A state of the registry, now or in the past. */
export interface Moment {
  version: number;
  /** Terms from this one on did not exist yet. */
  endOfTerms: number;
}

export async function momentAt(state: RegistryState, version: number): Promise<Moment> {
  if (version === 0) return { version, endOfTerms: FIRST_TERM };
  return { version, endOfTerms: (await state.moves.firstTermAfter(version)) ?? state.terms.nextId };
}

/** A term to look at, and the version of the write that moved it. A term that is new since then has the version 0. */
export type Position = [version: number, term: number];

/** Up to `count` terms that may have moved between two moments, from a position on: first the moved ones, then the new ones. */
async function candidates(
  state: RegistryState,
  since: Moment,
  until: Moment,
  count: number,
  [version, term]: Position,
): Promise<Position[]> {
  const positions: Position[] = [];
  if (version !== 0) {
    for await (const rows of state.moves.byVersion.between(version, until.version, term)) {
      rows.forEach((at, moved) => moved < since.endOfTerms && positions.length < count && positions.push([at, moved]));
      if (positions.length === count) break;
    }
  }
  let fresh = Math.max(version === 0 ? term : 0, since.endOfTerms);
  while (fresh < until.endOfTerms && positions.length < count) positions.push([0, fresh++]);
  return positions;
}

/**
 * The URIs whose preferred URI differs between two moments, from among the next `count` terms that may have moved.
 * Later writes do not change the answer, so its pages add up to one list.
 */
export async function uriChangesBetween(
  state: RegistryState,
  since: Moment,
  until: Moment,
  count: number,
  start: Position,
): Promise<{ uris: UriChange[]; next?: Position }> {
  const positions = await candidates(state, since, until, count + 1, start);
  const next = positions.length > count ? positions.pop() : undefined;
  return { uris: await compare(state, since, until, positions), next };
}

async function compare(
  state: RegistryState,
  since: Moment,
  until: Moment,
  positions: Position[],
): Promise<UriChange[]> {
  const { nodes, terms } = state;
  const asked = positions.map(([, term]) => term);
  await nodes.loadNodes(asked);
  const spellings = sortedDistinct(await nodes.loadSpellings(asked.map((term) => nodes.nodeOf(term))));
  const moves = await state.moves.of(spellings, since.version);
  const previous = moves.column(2).filter((term) => term !== 0);
  await nodes.loadNodes(previous);
  await terms.load([...spellings, ...previous]);
  const inUse = Array.from(spellings).filter((term) => nodes.usesOf(term) > 0 && nodes.traitsOf(term) & IS_URI);
  const current = new Map((await clustersOf(state, inUse)).map((cluster, i) => [inUse[i]!, cluster!.preferred]));

  const firstMoveAfter = (term: number, version: number): [version: number, previous: number] | undefined => {
    for (let row = moves.firstAtLeast(term); row < moves.length && moves.at(row, 0) === term; row++)
      if (moves.at(row, 1) > version) return [moves.at(row, 1), moves.at(row, 2)];
    return undefined;
  };
  const preferredAt = (term: number, { version, endOfTerms }: Moment): string | null => {
    if (term >= endOfTerms) return null;
    const [movedAt = 0, was] = firstMoveAfter(term, version) ?? [];
    if (was === undefined) return current.get(term) ?? null;
    if (was !== 0 && [term, was].some((one) => mayBeErased(state, one, movedAt))) throw erasedSince();
    return was === 0 ? null : state.canonicalOf(was);
  };

  const changes: UriChange[] = [];
  await state.pace.forEach(positions, ([version, term]) => {
    if (version !== 0 && firstMoveAfter(term, since.version)![0] !== version) return;
    const uri = state.canonicalOf(term);
    // Spellings with one canonical form are one URI. It is listed with the first of them that changed.
    let [first, from, to]: [number, string | null, string | null] = [Infinity, null, null];
    for (const other of nodes.spellingsOf(nodes.nodeOf(term))) {
      if (other !== term && state.canonicalOf(other) !== uri) continue;
      const [was, is] = [preferredAt(other, since), preferredAt(other, until)];
      if (was !== is) first = Math.min(first, other);
      from ||= was;
      to ||= is;
    }
    if (first === term && from !== to) changes.push({ uri, from, to });
  });
  return changes;
}

export const startAgain = (why: string): ReferentError =>
  new ReferentError(
    'gone',
    `The URIs that changed since that cursor cannot be listed: ${why}. Start again from an export.`,
  );

const erasedSince = (): ReferentError => startAgain('"compact" has erased some of them');
