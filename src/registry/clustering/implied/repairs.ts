import { sortedDistinct } from '../../../collections/int-list.js';
import { joined, type ReadonlyTuples } from '../../../collections/tuples.js';
import { REPAIR_SOURCE } from '../../../identity/page-links.js';
import type { Difference } from '../../../store/layout/tuple-set.js';
import type { RegistryState } from '../../state/registry-state.js';

const claimsIn =
  ({ statements }: RegistryState) =>
  (subject: number, object: number, context: number): string =>
    `${subject} ${statements.context(context).predicate} ${object}`;

/**
 * The statements that `repair` wrote for links and guards with pages that are now gone, sorted. `implied` is a change
 * that the implied table does not hold yet.
 */
export async function outlivedRepairs(state: RegistryState, implied: Difference): Promise<ReadonlyTuples> {
  const { statements, meanings } = state;
  const lost = await meanings.select(implied.removed, (meaning) => meaning.viaPage !== undefined);
  if (lost.length === 0) return lost;
  const claimOf = claimsIn(state);
  const standing = (await state.implied.mentioning(sortedDistinct(lost.column(0)))).copy().sort();
  const remaining = await meanings.select(
    joined(standing.without(lost), implied.added),
    ({ viaPage }) => viaPage !== undefined,
  );
  const unfounded = new Set(lost.map(claimOf));
  remaining.forEach((...statement) => unfounded.delete(claimOf(...statement)));
  const between = await statements.bySubject.withPairs(lost);
  await meanings.load(between);
  return between.filter(
    (subject, object, context) =>
      meanings.sourceOf(context) === REPAIR_SOURCE && unfounded.has(claimOf(subject, object, context)),
  );
}

/** Those of these repairs that no stored link to a page implies. */
export async function unfoundedAmong(state: RegistryState, repairs: ReadonlyTuples): Promise<ReadonlyTuples> {
  const { meanings } = state;
  const standing = await state.implied.mentioning(sortedDistinct(repairs.column(0)));
  const grounds = await meanings.select(standing, ({ viaPage }) => viaPage !== undefined);
  await meanings.load(repairs);
  const claimOf = claimsIn(state);
  const founded = new Set(grounds.map(claimOf));
  return repairs.filter((...repair) => !founded.has(claimOf(...repair)));
}
