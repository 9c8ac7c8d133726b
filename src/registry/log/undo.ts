import * as z from 'zod';
import { inSlices } from '../../collections/maps.js';
import type { ReadonlyTuples } from '../../collections/tuples.js';
import { ReferentError } from '../../common/errors.js';
import { local } from '../../common/fields.js';
import type { Meaning } from '../../identity/meaning.js';
import { PINNED } from '../../identity/traits.js';
import {
  SETTINGS_TERM,
  type SettingChange,
  type StoredEntry,
  touchedBy,
  type Triple,
  triplesOf,
  tuplesOf,
} from '../../store/layout/log-table.js';
import { pinsAt } from '../curation/prefer.js';
import { writeOperation } from '../operations/define.js';
import { Effects } from '../schemas/effects.js';
import { LogEntry } from '../schemas/log.js';
import { Role } from '../schemas/options.js';
import type { RegistryState } from '../state/registry-state.js';
import { settingsBefore } from '../write/setting-changes.js';
import { write } from '../write/write.js';
import { ENTRIES_PER_READ } from './assertions.js';
import { obstacleIn, presentEntry } from './present-entry.js';

const settingOf = ({ setting, key }: SettingChange): string => `${setting} ${key}`;
const keysOf = (statements: Triple[]): Set<string> => new Set(statements.map((one) => one.join()));

/** The statements that clash with those that an undo would bring back: other pins of a cluster, and replacements in a loop. */
async function clashingWith(state: RegistryState, restored: ReadonlyTuples): Promise<Triple[]> {
  const { meanings, nodes } = state;
  const clashing: Triple[] = [];
  const pins = await meanings.significant(restored, ({ subjectTraits }) => subjectTraits === PINNED);
  for (const term of pins.column(0)) clashing.push(...triplesOf(await pinsAt(state, nodes.nodeOf(term))));
  const isReplacedBy = ({ relation }: Meaning): boolean => relation === 'replaced-by';
  for (const [old, successor] of triplesOf(await meanings.significant(restored, isReplacedBy))) {
    const [reached, onward] = [new Set([nodes.nodeOf(successor)]), [] as Triple[]];
    for (const node of reached) {
      const own = (await state.around([node], isReplacedBy)).filter((subject) => nodes.nodeOf(subject) === node);
      onward.push(...triplesOf(own));
      if (node !== nodes.nodeOf(old)) own.forEach((_, next) => reached.add(nodes.nodeOf(next)));
    }
    if (reached.has(nodes.nodeOf(old))) clashing.push(...onward);
  }
  return clashing;
}

/** The latest write after this one that still stands and touched the same thing, with what that is. */
async function laterWrite(state: RegistryState, entry: StoredEntry): Promise<[StoredEntry, string] | undefined> {
  const { log, statements } = state;
  const written = [...entry.added, ...entry.removed];
  const clashing = await clashingWith(state, tuplesOf(entry.removed));
  const [keys, clashes] = [keysOf(written), keysOf(clashing)];
  const settings = new Set(entry.settings?.map(settingOf));
  // An imported statement must not come back into a source that has since been dropped or replaced.
  const contexts = (await statements.loadContexts(tuplesOf(entry.removed))).map((id) => statements.context(id));
  const sources = new Set(contexts.filter(({ curated }) => !curated).map(({ source }) => source));
  const ids = new Set([
    ...(await log.idsBetween([...written, ...clashing])),
    ...(await log.idsAbout([...sources, ...(entry.settings ? [SETTINGS_TERM] : [])])),
  ]);
  for (const some of inSlices(
    [...ids].filter((id) => id > entry.id).sort((a, b) => b - a),
    ENTRIES_PER_READ,
  )) {
    for (const later of await log.get(some)) {
      // A write and its undo cancel out.
      if (later.undoneBy !== undefined || (later.undoes ?? 0) >= entry.id) continue;
      if (touchedBy(later).some((one) => keys.has(one.join()))) return [later, 'the same statements'];
      if (later.added.some((one) => clashes.has(one.join()))) return [later, 'the same pin or chain of replacements'];
      if (later.settings?.some((change) => settings.has(settingOf(change)))) return [later, 'the same setting'];
      if (later.sources?.cut.some((source) => sources.has(source))) return [later, 'the source of what it removed'];
    }
  }
  return undefined;
}

async function assertUndoable(state: RegistryState, entry: StoredEntry): Promise<void> {
  const refusal = (reason: string, later?: number): ReferentError =>
    new ReferentError('undo-refused', `Write ${entry.id} cannot be undone. ${reason}`, { later });
  const obstacle = obstacleIn(entry);
  if (obstacle) throw refusal(obstacle, entry.undoneBy);
  const [later, what] = (await laterWrite(state, entry)) ?? [];
  if (!later) return;
  const remedy = obstacleIn(later) ? '' : ' Undo that first.';
  throw refusal(`Write ${later.id} (${later.operation}, by ${later.by}) has since touched ${what}.${remedy}`, later.id);
}

export const undo = writeOperation({
  tag: 'Review',
  summary: 'Reverse a curated write or a change of configuration, as a new write',
  description:
    'It is refused with 409 if a later write touched the same statements, and `later` is the id of that write. A change of configuration needs an admin.',
  input: { id: z.int().min(1).describe('The id of an entry of the log'), askedAs: local(Role) },
  result: Effects.extend({
    /** The entry that was reversed, as it stood. */
    undone: LogEntry,
  }),
  slow: true,
  run: (database, input) =>
    write(database, 'undo', input, async (writing) => {
      const { state } = writing;
      if (input.id > state.counters.lastEntry)
        throw new ReferentError('not-found', `The log has no write ${input.id}.`);
      const [entry] = (await state.log.get([input.id])) as [StoredEntry];
      await assertUndoable(state, entry);
      if (entry.settings && input.askedAs === 'curator')
        throw new ReferentError('forbidden', 'Undoing a change of configuration needs an admin.');
      const undone = await presentEntry(state, entry);
      writing.remark({ undoes: entry.id });
      if (entry.settings)
        await writing.reconfigure({ ...state.policy.config, ...settingsBefore(state.policy.config, entry.settings) });
      if (entry.added.length + entry.removed.length > 0)
        await writing.apply({ added: tuplesOf(entry.removed), removed: tuplesOf(entry.added) });
      return { undone, ...(await writing.effects()) };
    }),
});
