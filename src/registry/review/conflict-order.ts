import { Least } from '../../collections/least.js';
import { compareText } from '../../collections/maps.js';
import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import { type ConflictNote, isOpenConflict } from '../../identity/notes.js';
import { parseNotes, subjectsIn } from '../../store/layout/long-notes.js';
import { missingRow } from '../../store/layout/pages.js';
import { scanAll } from '../../store/scan-all.js';
import type { RegistryState } from '../state/registry-state.js';
import { Remembered } from '../state/remembered.js';

const MAX_STEP = 4096;

/** What a conflict is about. It stays the same through other writes and a rebuild, as its cluster's key does not. */
export type Place = [subject: number, object: number, context: number, detail: string];

export function placeOf(note: ConflictNote): Place {
  if (note.type === 'kind') return [note.node, 0, 0, note.reason];
  return note.type === 'held'
    ? [note.subject, note.object, note.context, '']
    : [note.subject, note.object, 0, note.guard];
}

interface Placed {
  place: Place;
  note?: ConflictNote;
}

const comparePlaces = ({ place: a }: Placed, { place: b }: Placed): number =>
  a[0] - b[0] || a[1] - b[1] || a[2] - b[2] || compareText(a[3], b[3]);

const knownSubjects = new Remembered<ReadonlyTuples>();

/** (subject, cluster, 0), sorted. Conflicts are stored by cluster, so a lasting order takes a pass over them all. */
async function readSubjects(state: RegistryState): Promise<ReadonlyTuples> {
  const subjects = new Tuples();
  for await (const rows of scanAll(state.tables, 'conflicts'))
    await state.pace.forEach(subjectsIn(rows), ([subject, key]) => subjects.push(subject, key, 0));
  return subjects.sort();
}

/** The first `count` conflicts after a place, and with `all` the settled ones too. */
export async function notesAfter(
  state: RegistryState,
  place: Place,
  count: number,
  all: boolean,
): Promise<ConflictNote[]> {
  const subjects = knownSubjects.get(state) ?? knownSubjects.set(state, await readSubjects(state));
  const first = new Least<Placed>(count, comparePlaces, { place });
  const read = new Set<number>();
  let at = subjects.firstAtLeast(place[0]);
  for (let step = count; at < subjects.length; step *= 2) {
    const keys: number[] = [];
    for (const end = Math.min(at + Math.min(step, MAX_STEP), subjects.length); at < end; at++)
      if (read.size < read.add(subjects.at(at, 1)).size) keys.push(subjects.at(at, 1));
    for (const [i, text] of (await state.tables.get('conflicts', keys)).entries()) {
      if (text === undefined) throw missingRow('conflicts', keys[i]!);
      const notes = (await parseNotes(text, () => state.pace.pause())) as ConflictNote[];
      await state.pace.forEach(notes, (note) => {
        if (all || isOpenConflict(note)) first.add({ place: placeOf(note), note });
      });
    }
    const last = first.sorted()[count - 1];
    if (last && at < subjects.length && last.place[0] < subjects.at(at, 0)) break;
  }
  return first.sorted().map(({ note }) => note!);
}
