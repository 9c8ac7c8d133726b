import { sortedDistinct } from '../../collections/int-list.js';
import type { HeldNote } from '../../identity/notes.js';
import { type Hold, isHold } from '../../identity/verdict.js';
import type { Triple } from '../../store/layout/log-table.js';
import type { RegistryState } from '../state/registry-state.js';

export type Link = Triple;

/** Why a significant link does not merge: undefined if it does, and null if it is no link at all. */
export function holdOn(
  state: RegistryState,
  ...[subject, object, context]: Link
): Hold | 'contested' | undefined | null {
  const verdict = state.meanings.verdictOf(subject, object, context);
  if (verdict !== 'merges') return isHold(verdict) ? verdict : null;
  return state.nodes.clusterOf(subject) === state.nodes.clusterOf(object) ? undefined : 'contested';
}

/** In step with these significant links: the note of each one that is held. */
export async function heldNotesOf(state: RegistryState, links: Link[]): Promise<(HeldNote | undefined)[]> {
  const { nodes, clusters } = state;
  // Why a link is contested depends on all the links around it, so it is read from its subject's cluster.
  const keys = links
    .filter((link) => holdOn(state, ...link) === 'contested')
    .map(([subject]) => nodes.clusterOf(subject));
  const stored = new Map<string, HeldNote>();
  for (const { notes } of await clusters.loadNoted(Array.from(sortedDistinct(keys))))
    await state.pace.forEach(notes, (note) => {
      if (note.type === 'held') stored.set([note.subject, note.object, note.context].join(), note);
    });
  return links.map((link) => {
    const [subject, object, context] = link;
    const reason = holdOn(state, ...link);
    if (reason === 'contested') return stored.get(link.join());
    return reason ? { type: 'held', reason, subject, object, context, other: nodes.nodeOf(object) } : undefined;
  });
}
