import * as z from 'zod';
import { ReferentError } from '../../common/errors.js';
import { flag, named } from '../../common/fields.js';
import { isDamage } from '../../store/damage.js';
import { type AnyTable, DATA_TABLES, INDEX_TABLES, isKeyedTable } from '../../store/tables.js';
import { writeOperation } from '../operations/define.js';
import { Stats } from '../schemas/review.js';
import { MemoryBudget, refuseIfTooLarge } from '../state/memory.js';
import type { RegistryState } from '../state/registry-state.js';
import { wholeTable } from '../state/whole-table.js';
import { write } from '../write/write.js';
import { compareWithRebuild } from './compare-index.js';
import { statsOf } from './stats.js';

const LOST_SPACE = "the file's list of free pages: not in order";

/** What is wrong, if reading ends in `storage-damaged`. */
async function faultIn(reading: Promise<unknown>): Promise<string | undefined> {
  try {
    return void (await reading);
  } catch (error) {
    if (!isDamage(error)) throw error;
    return String(error.details.fault ?? (error.cause as Error | undefined)?.message ?? error.message);
  }
}

async function readThrough(state: RegistryState, table: AnyTable): Promise<void> {
  if (!isKeyedTable(table)) return state.tables.inspect(table);
  for (const rows = wholeTable(state, table); !(await rows.next()).done;);
}

/** Reads each table in a snapshot of its own, since PostgreSQL ends a transaction that meets a damaged page. */
async function damageIn(read: Reading, tables: AnyTable[]): Promise<Map<AnyTable, string>> {
  const found = new Map<AnyTable, string>();
  for (const table of tables) {
    const fault = await faultIn(read((state) => readThrough(state, table)));
    if (fault) found.set(table, `${table}: ${fault}`);
  }
  return found;
}

type Reading = <T>(action: (state: RegistryState) => Promise<T> | T) => Promise<T>;

export const check = writeOperation({
  tag: 'Operation',
  summary: 'Verify every table, recompute the index from the statements, and compare',
  input: { rebuild: flag('Replace the index with the recomputed one. Refused if the data is damaged') },
  result: named(
    'CheckResult',
    z.object({
      /** Whether the data is whole, and the index is now what the statements give. */
      ok: z.boolean(),
      /** All that was found wrong. */
      problems: z.array(z.string()),
      /** Those of the problems that lie in the data, which only a backup mends. */
      damagedData: z.array(z.string()),
      rebuilt: z.boolean(),
      /** As the statements give them, if they can be read. */
      stats: Stats,
    }),
  ),
  slow: true,
  async run(database, options) {
    const read: Reading = (action) => database.read(action, options.signal);
    const damagedData = [...(await damageIn(read, DATA_TABLES)).values()];
    if (damagedData.length > 0 && options.rebuild) {
      throw new ReferentError(
        'storage-damaged',
        `The index was not rebuilt, because the data is damaged (${damagedData.join('; ')}). Restore a backup.`,
        { damagedData },
      );
    }
    const broken = await damageIn(read, INDEX_TABLES);
    const problems = [...damagedData, ...broken.values()];
    const hasLostSpace = problems.length === 0 && (await faultIn(read(({ tables }) => tables.inspect())));
    if (hasLostSpace) problems.push(LOST_SPACE);
    // Damage that is already known would only be found again.
    const compared =
      problems.length > 0
        ? { problems, stats: await read(statsOf) }
        : await read((state) => compareWithRebuild(state, new MemoryBudget(database.memory), options.signal)).catch(
            refuseIfTooLarge,
          );
    const rebuilt = options.rebuild === true && !options.dryRun;
    if (rebuilt) {
      if (hasLostSpace) await database.store.reclaim();
      compared.stats = await write(database, 'rebuild', { ...options, bulk: true }, async (writing) => {
        await writing.discard([...broken.keys()]);
        await writing.reindex();
        return statsOf(writing.state);
      });
      if (broken.size > 0) await database.store.reclaim();
    }
    return { ok: rebuilt || compared.problems.length === 0, ...compared, damagedData, rebuilt };
  },
});
