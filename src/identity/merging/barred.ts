import type { Claim, Component, Ruling } from './component.js';
import { guardBetween, guardedRivals } from './evidence/guards.js';
import { Parts } from './graph.js';
import { Screen } from './screen.js';

/**
 * A link is barred if a guard names both its ends, and is then held whatever the other links are. Where holding those
 * keeps every guard and nothing can be inferred, this gives what `settle` would, and weighs no link. There is then
 * nothing in doubt either. Otherwise it gives undefined.
 */
export function settleByBars({ members, claims }: Component, careful: boolean): Map<Claim, Ruling> | undefined {
  if (members.every(({ guards }) => guards.length === 0)) return undefined;
  const screen = new Screen();
  screen.begin();
  for (const { space, labels, personhood } of members) {
    screen.add(space, 1, Math.min(labels.length, 1));
    screen.addPersonhood(personhood);
  }
  if (careful && screen.mayHold(claims.length - members.length + 1)) return undefined;

  const rulings = new Map<Claim, Ruling>();
  const clusters = new Parts(members.length);
  for (const claim of claims) {
    const { subject, object } = claim;
    const bar = guardBetween(members, Math.min(subject, object), Math.max(subject, object));
    if (bar) rulings.set(claim, bar);
    else clusters.join(subject, object);
  }
  const areApart = (rivals: number[]): boolean =>
    new Set(rivals.map((one) => clusters.rootOf(one))).size === rivals.length;
  return guardedRivals(members).every((guard) => areApart(guard.members)) ? rulings : undefined;
}
