/**
 * Every table that maps a key to a row. Creation, upgrades, checksums, `copy` and `check` all follow this list.
 *
 * A row is `text` with no NUL in it, or `bytes`, or one of the `blocks` of a `TupleSet`.
 * A table holds `data`, which only a backup can bring back, or part of the `index`, which a rebuild makes anew.
 */
const DECLARATIONS = {
  meta: ['text', 'data'],
  terms: ['bytes', 'data'],
  subjects: ['blocks', 'data'],
  changes: ['bytes', 'data'],
  history: ['blocks', 'data'],
  moves: ['blocks', 'data'],
  moved: ['blocks', 'data'],
  tombstones: ['text', 'data'],
  log: ['text', 'data'],
  log_terms: ['blocks', 'data'],
  objects: ['blocks', 'index'],
  contexts: ['blocks', 'index'],
  facets: ['blocks', 'index'],
  counts: ['text', 'index'],
  nodes: ['bytes', 'index'],
  clusters: ['bytes', 'index'],
  members: ['bytes', 'index'],
  guards: ['text', 'index'],
  conflicts: ['text', 'index'],
  implied: ['blocks', 'index'],
  implied_objects: ['blocks', 'index'],
  queue: ['blocks', 'index'],
  queued: ['blocks', 'index'],
  words: ['blocks', 'index'],
} as const satisfies Record<string, [rows: 'text' | 'bytes' | 'blocks', holds: 'data' | 'index']>;

export type Table = keyof typeof DECLARATIONS;
type Declared<Word> = { [T in Table]: Word extends (typeof DECLARATIONS)[T][number] ? T : never }[Table];
export type TextTable = Declared<'text'>;
export type BinaryTable = Exclude<Table, TextTable>;
/** With the two indexes that have calls of their own. */
export type AnyTable = Table | 'names' | 'spellings';

export const TABLES = Object.keys(DECLARATIONS) as Table[];
const declared = <Word extends (typeof DECLARATIONS)[Table][number]>(word: Word): Declared<Word>[] =>
  TABLES.filter((table) => DECLARATIONS[table].some((said) => said === word)) as Declared<Word>[];

export const DATA_TABLES: Table[] = declared('data');
export const INDEX_TABLES: AnyTable[] = [...declared('index'), 'names', 'spellings'];
export const ALL_TABLES: AnyTable[] = [...DATA_TABLES, ...INDEX_TABLES];

export const isKeyedTable = (table: AnyTable): table is Table => table in DECLARATIONS;
export const isTextTable = (table: Table): boolean => DECLARATIONS[table][0] === 'text';
export const isBlockTable = (table: AnyTable): table is Declared<'blocks'> =>
  isKeyedTable(table) && DECLARATIONS[table][0] === 'blocks';

export const LAST_KEY = Number.MAX_SAFE_INTEGER;

/** A table of blocks starts with this row, which spans every key, so that a table with no rows is known to be damaged. */
export const EMPTY_BLOCK: [key: number, data: Uint8Array] = [LAST_KEY, Uint8Array.of(0, 0)];
