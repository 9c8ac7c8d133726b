import { Tuples } from '../../collections/tuples.js';
import { ownSettingsOf } from '../../identity/own-settings.js';
import { checkedTransaction } from '../../store/checked-store.js';
import type { BackendTransaction, Transaction } from '../../store/contract.js';
import { damagedTable, isDamage } from '../../store/damage.js';
import { RowReader } from '../../store/layout/row-bytes.js';
import { type Block, encodeBlock, readTuples } from '../../store/layout/tuple-block.js';
import { scanAll } from '../../store/scan-all.js';
import { DATA_TABLES, INDEX_TABLES, LAST_KEY } from '../../store/tables.js';
import { CONFIG_KEY, type Counters, STATE_KEY } from '../state/counters.js';
import { parseMeta } from '../state/database.js';
import type { StoredConfig } from '../state/stored-config.js';
import { FORMAT_2_DEFAULTS } from './format-2-defaults.js';

/** The last five are what the rebuild reads of the old index. It clears the rest unread. */
const UNCHANGED = ['meta', 'terms', 'changes', 'nodes', 'clusters', 'members', 'guards', 'conflicts'] as const;

/** A page of terms starts with 65 numbers of two bytes, or of four in a long page. The text after them has no NUL. */
const hasZeroedText = (page: Uint8Array): boolean => page.includes(0, 65 * (page.length > 0xffff ? 4 : 2));

const FIRST_COUNT_OF_A_CONTEXT = 3 * 2 ** 32;
const NOTE_START = Buffer.from('"type":');

/** The counters that the rebuild plans its memory by, as far as the old index tells. */
async function countLoad(stored: Transaction): Promise<Pick<Counters, 'contexts' | 'notes'>> {
  let [contexts, notes] = [0, 0];
  for await (const { length } of scanAll(stored, 'counts', FIRST_COUNT_OF_A_CONTEXT)) contexts += length;
  for (const table of ['clusters', 'guards', 'conflicts'] as const)
    for await (const rows of scanAll(stored, table)) {
      const bytes = Buffer.concat(rows.map(([, row]) => (row instanceof Uint8Array ? row : Buffer.from(String(row)))));
      for (let at = 0; (at = bytes.indexOf(NOTE_START, at) + 1) > 0;) notes++;
    }
  return { contexts, notes };
}

async function isIndexSound(stored: Transaction): Promise<boolean> {
  try {
    for (const table of INDEX_TABLES) await stored.inspect(table);
    return true;
  } catch (error) {
    if (!isDamage(error)) throw error;
    return false;
  }
}

/** Makes each block say where its keys start, and gives the number of tuples. */
async function linkBlocks(stored: Transaction, checked: Transaction, table: 'subjects' | 'history'): Promise<number> {
  let [firstKey, count] = [0, 0];
  const link = ([key, bytes]: Block): Block => {
    const tuples = readTuples(new RowReader(bytes));
    // Zeroed bytes read as a tuple repeated, and must not be given a checksum.
    const distinct = tuples.copy().sort().length;
    if (distinct !== tuples.length) throw damagedTable(table, `row ${key} cannot be read`);
    const block: Block = [key, encodeBlock(firstKey, tuples, 0, tuples.length)];
    [firstKey, count] = [key + 1, count + distinct];
    return block;
  };
  for await (const blocks of scanAll(stored, table)) await checked.put(table, blocks.map(link));
  if (firstKey <= LAST_KEY) await checked.put(table, [[LAST_KEY, encodeBlock(firstKey, new Tuples(), 0, 0)]]);
  return count;
}

/** Format 3 gives rows checksums, links the blocks of a table, and stores only the user's own settings. */
export async function fromFormat2(stored: BackendTransaction): Promise<void> {
  const checked = checkedTransaction(stored);
  for (const table of DATA_TABLES) await stored.inspect(table);
  if (!(await isIndexSound(stored))) for (const table of INDEX_TABLES) await stored.discard(table);
  const [counters, config] = await stored.get('meta', [STATE_KEY, CONFIG_KEY]);
  const load = await countLoad(stored);
  for (const table of UNCHANGED)
    for await (const rows of scanAll(stored, table)) {
      const zeroed = table === 'terms' && (rows as Block[]).find(([, page]) => hasZeroedText(page));
      if (zeroed) throw damagedTable(table, `row ${zeroed[0]} cannot be read`);
      await checked.put(table, rows);
    }
  await linkBlocks(stored, checked, 'history');
  const [found, expected] = [await linkBlocks(stored, checked, 'subjects'), parseMeta<Counters>(counters)?.statements];
  if (found !== (expected ?? 0)) throw damagedTable('subjects', `it holds ${found} of ${expected} statements`);
  if (counters !== undefined)
    await checked.put('meta', [[STATE_KEY, JSON.stringify({ ...parseMeta<Counters>(counters), ...load })]]);
  if (config === undefined) return;
  const own = ownSettingsOf(parseMeta<object>(config)!, FORMAT_2_DEFAULTS);
  const converted: StoredConfig = { release: '0.1.0', fingerprint: '', own };
  await checked.put('meta', [[CONFIG_KEY, JSON.stringify(converted)]]);
}
