import type { HeldNote } from '../../identity/notes.js';
import { isHold } from '../../identity/verdict.js';
import type { View } from '../index/view.js';

export type Link = [subject: number, object: number, context: number];

/** Why a significant link does not merge: undefined if it does, and null if it is no link at all. */
export function holdOn(view: View, ...[subject, object, context]: Link): HeldNote['reason'] | undefined | null {
  const verdict = view.meanings.verdictOf(subject, object, context);
  if (verdict !== 'merges') return isHold(verdict) ? verdict : null;
  return view.nodes.clusterOf(subject) === view.nodes.clusterOf(object) ? undefined : 'guard';
}

/** The note of a significant link, if it is held. */
export function heldNoteOf(view: View, ...[subject, object, context]: Link): HeldNote | undefined {
  const reason = holdOn(view, subject, object, context);
  return reason ? { type: 'held', reason, subject, object, context, other: view.nodes.nodeOf(object) } : undefined;
}
