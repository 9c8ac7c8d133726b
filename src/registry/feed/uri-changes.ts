import { sortedDistinct } from '../../collections/int-list.js';
import { ReferentError } from '../../common/errors.js';
import { ERASED, FIRST_TERM } from '../../store/layout/term-pages.js';
import { isUriText } from '../../formats/term-text.js';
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

/** The terms that may have moved between two moments, from a position on: first the moved ones, then the new ones. */
async function* candidates(
  state: RegistryState,
  since: Moment,
  until: Moment,
  [version, term]: Position,
): AsyncGenerator<Position> {
  if (version !== 0) {
    for await (const rows of state.moves.byVersion.between(version, until.version, term))
      yield* rows.map((at, moved): Position => [at, moved]).filter(([, moved]) => moved < since.endOfTerms);
  }
  for (let fresh = Math.max(version === 0 ? term : 0, since.endOfTerms); fresh < until.endOfTerms; fresh++)
    yield [0, fresh];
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
  const positions: Position[] = [];
  for await (const position of candidates(state, since, until, start)) {
    if (positions.length === count) return { uris: await compare(state, since, until, positions), next: position };
    positions.push(position);
  }
  return { uris: await compare(state, since, until, positions) };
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
  await nodes.load(previous);
  await terms.load([...spellings, ...previous]);
  const inUse = Array.from(spellings).filter((term) => nodes.usesOf(term) > 0 && isUriText(terms.text(term)));
  const current = new Map((await clustersOf(state, inUse)).map((cluster, i) => [inUse[i]!, cluster!.preferred]));

  const firstMoveAfter = (term: number, version: number): [version: number, previous: number] | undefined =>
    moves
      .startingWith(term)
      .map((_term, at, was): [number, number] => [at, was])
      .find(([at]) => at > version);
  const preferredAt = (term: number, { version, endOfTerms }: Moment): string | null => {
    if (term >= endOfTerms) return null;
    const [, was] = firstMoveAfter(term, version) ?? [];
    if (was === undefined) return current.get(term) ?? null;
    if (was !== 0 && [term, was].some((one) => terms.text(one) === ERASED)) throw erasedSince();
    return was === 0 ? null : state.canonicalOf(was);
  };

  return positions.flatMap(([version, term]) => {
    if (version !== 0 && firstMoveAfter(term, since.version)![0] !== version) return [];
    const uri = state.canonicalOf(term);
    // Spellings with one canonical form are one URI. It is listed with the first of them that changed.
    const alike = nodes.spellingsOf(nodes.nodeOf(term)).filter((other) => state.canonicalOf(other) === uri);
    const changed = alike.filter((other) => preferredAt(other, since) !== preferredAt(other, until));
    if (Math.min(...changed) !== term) return [];
    const [from, to] = [since, until].map(
      (moment) => alike.map((other) => preferredAt(other, moment)).find(Boolean) ?? null,
    );
    return from === to ? [] : [{ uri, from: from!, to: to! }];
  });
}

export const startAgain = (why: string): ReferentError =>
  new ReferentError(
    'gone',
    `The URIs that changed since that cursor cannot be listed: ${why}. Start again from an export.`,
  );

const erasedSince = (): ReferentError => startAgain('"compact" has erased some of them');
