import type { Note } from '../../identity/notes.js';
import { damaged } from './pages.js';

/** JSON up to this long is parsed in about a millisecond. */
export const PIECE_LENGTH = 128 * 1024;
/** It lies between two notes and nowhere else, since a quote inside a string is escaped. */
const BORDER = '},{"type":"';

export type Pause = () => Promise<void>;

export function parseRow<Value>(json: string): Value {
  try {
    return JSON.parse(json) as Value;
  } catch (cause) {
    throw damaged("A row of the registry's clusters cannot be read", cause);
  }
}

/** Parses an object whose list `notes` may hold megabytes, such as a homepage of 100,000 things has, in pieces. */
export async function parseWithNotes<Value extends { notes?: Note[] }>(json: string, pause: Pause): Promise<Value> {
  const whole = {} as Value;
  const notes: Note[] = [];
  for (let from = 0, to = 0; to >= 0; from = to + 2) {
    to = json.indexOf(BORDER, from + PIECE_LENGTH);
    const piece = parseRow<Value>(
      (from > 0 ? '{"notes":[' : '') + (to < 0 ? json.slice(from) : `${json.slice(from, to)}}]}`),
    );
    for (const note of piece.notes ?? []) notes.push(note);
    Object.assign(whole, piece);
    if (to >= 0) await pause();
  }
  return whole.notes ? { ...whole, notes } : whole;
}

export const parseNotes = async (list: string, pause: Pause): Promise<Note[]> =>
  list.length <= PIECE_LENGTH
    ? parseRow(list)
    : (await parseWithNotes<{ notes: Note[] }>(`{"notes":${list}}`, pause)).notes;

/** For each note in these rows of `conflicts`, without parsing it: its subject, or else its node, and the key of its row. */
export function* subjectsIn(rows: readonly [key: number, list: string][]): Generator<[subject: number, key: number]> {
  const field = /"(?:subject|node)":(\d+)/g;
  for (const [key, list] of rows) for (let found; (found = field.exec(list));) yield [Number(found[1]), key];
}
