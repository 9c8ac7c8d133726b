import type { ConflictNote } from '../identity/notes.js';
import { OWL } from '../vocabulary.js';
import { conflictNotes, describeConflicts } from './conflicts.js';
import type { Database } from './database.js';
import { Staging } from './index/staging.js';
import { REPAIR_SOURCE } from './sources.js';
import type { Effects, WriteOptions } from './types.js';
import { write } from './write.js';

/** For each held link to an authority's page, adds the link to the page's thing. Dropping the source undoes them all. */
export function repair(
  database: Database,
  options: WriteOptions = {},
): Promise<Effects & { source: string; added: number }> {
  return write(database, 'repair', options, async (writing) => {
    const { writer } = writing;
    const notes: ConflictNote[] = [];
    for await (const [note] of conflictNotes(writer))
      if (note.type === 'held' && note.reason === 'document-link') notes.push(note);
    const staging = new Staging().begin(REPAIR_SOURCE);
    for (const { meant, predicate = OWL.sameAs, confidence = 1 } of await describeConflicts(writer, notes)) {
      if (meant) staging.add(meant.subject, predicate, meant.object, { confidence, disputed: false });
    }
    const { added } = await writing.apply({ added: await staging.store(writer) });
    return { source: REPAIR_SOURCE, added: added.length, ...(await writing.effects()) };
  });
}
