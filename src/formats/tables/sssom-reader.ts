import { invalidInput } from '../limits.js';
import { decodeText } from '../read/decode-text.js';
import type { ReaderContext, Reader } from '../read/reader.js';
import { TableSlots } from '../sssom/table-slots.js';
import type { StatementBatch } from '../types.js';
import { headingKey, isComment } from './cells.js';
import { listColumns } from './columns.js';
import { isNamespace, SSSOM_PREFIXES, type Prefixes } from './identifiers.js';
import { MappingRows, type Columns, type Layout } from './mapping-rows.js';
import type { Row } from './row-parser.js';
import { embeddedYaml, parseMetadata, readSidecar, type SssomMetadata } from './sssom-metadata.js';
import { readTable, SEPARATOR_OF, type Table } from './table.js';

const SLOTS = {
  subject: 'subject_id',
  object: 'object_id',
  predicate: 'predicate_id',
  modifier: 'predicate_modifier',
  confidence: 'confidence',
  agreement: 'reviewer_agreement',
  subjectLabel: 'subject_label',
  objectLabel: 'object_label',
  subjectType: 'subject_type',
  objectType: 'object_type',
} satisfies Partial<Record<keyof Columns, string>>;

const MAX_LISTED_PREFIXES = 20;

/** A literal mapping has a label in place of an id. */
export function isSssomHeader(cells: string[]): boolean {
  const keys = cells.map(headingKey);
  const has = (slot: string): boolean => keys.includes(headingKey(slot));
  return (
    has(SLOTS.predicate) &&
    (has(SLOTS.subject) || has(SLOTS.subjectLabel)) &&
    (has(SLOTS.object) || has(SLOTS.objectLabel))
  );
}

/** https://mapping-commons.github.io/sssom/spec-formats-tsv/ */
export const readSssom: Reader = (bytes, context) => {
  const evidence = (rows: string[][]): number => Number(rows.some(isSssomHeader));
  const options = { name: context.name, separator: SEPARATOR_OF.tsv, evidence };
  return readTable(decodeText(bytes, context.name), options, (table) => readSssomTable(table, context));
};

export async function* readSssomTable(table: Table, context: ReaderContext): AsyncGenerator<StatementBatch> {
  const headerRow = table.sample.find(({ cells }) => !isComment(cells) && isSssomHeader(cells));
  const other = table.sample.find(({ cells }) => !isComment(cells));
  if (!headerRow && (other || table.sampleIsPartial)) {
    const found = other ? `. The columns are ${listColumns([...other.cells.keys()], other.cells)}` : '';
    throw invalidInput(table.name, other?.line, `no header names subject_id, predicate_id and object_id${found}.`);
  }
  const above = table.sample.filter(({ line }) => line < (headerRow?.line ?? Infinity));
  const metadata = await findMetadata(table, above, context);
  const { prefixes, borrowed } = declarePrefixes(metadata, context);
  if (!headerRow) return;

  const slots = new TableSlots(headerRow.cells, metadata, prefixes);
  yield* new MappingRows(table, findLayout(table.name, headerRow), prefixes, metadata, context, slots).batches();
  if (borrowed.size > 0) {
    const listed = [...borrowed].slice(0, MAX_LISTED_PREFIXES).join(', ');
    context.hooks.notice(
      `${table.name}: the curie_map has no namespace for ${listed}${borrowed.size > MAX_LISTED_PREFIXES ? ' and more' : ''}, so the registry's prefixes were used.`,
    );
  }
}

function findLayout(name: string, headerRow: Row): Layout {
  const keys = headerRow.cells.map(headingKey);
  // A missing id column reads as empty cells, which only a literal mapping may have.
  const columns: Columns = { subject: -1, object: -1 };
  for (const [role, slot] of Object.entries(SLOTS)) {
    const index = keys.indexOf(headingKey(slot));
    if (index !== keys.lastIndexOf(headingKey(slot)))
      throw invalidInput(name, headerRow.line, `${slot} is there twice.`);
    if (index >= 0) columns[role as Exclude<keyof Columns, 'verdicts'>] = index;
  }
  return { ...columns, headerRow, firstLine: headerRow.line + 1, width: keys.length };
}

/** Embedded metadata describes this very table, so it outranks an option that may be given for many. */
async function findMetadata(table: Table, above: Row[], { options, path }: ReaderContext): Promise<SssomMetadata> {
  const comments = above.filter(({ cells }) => isComment(cells));
  const embedded = parseMetadata(embeddedYaml(comments, table.separator), table.name);
  if (embedded.prefixes.length > 0) return embedded;
  if (options.metadata !== undefined) return parseMetadata(options.metadata, `the metadata for ${table.name}`);
  const sidecar = path === undefined ? undefined : await readSidecar(path);
  return sidecar ? parseMetadata(sidecar.yaml, sidecar.name) : embedded;
}

/** `borrowed` fills with the prefixes that only the registry knew. */
function declarePrefixes(
  metadata: SssomMetadata,
  { name, hooks }: ReaderContext,
): { prefixes: Prefixes; borrowed: Set<string> } {
  const exact = new Map(SSSOM_PREFIXES);
  /** Undefined where two prefixes differ only in case, and disagree. */
  const folded = new Map<string, string | undefined>(SSSOM_PREFIXES);
  const unusable = new Set<string>();
  for (const [prefix, namespace] of metadata.prefixes) {
    const key = prefix.toLowerCase();
    const builtIn = SSSOM_PREFIXES.get(prefix);
    if (builtIn !== undefined && builtIn !== namespace) {
      hooks.notice(`${name}: SSSOM fixes the prefix "${prefix}" as ${builtIn}, so its curie_map entry was not used.`);
    } else if (!isNamespace(namespace)) {
      unusable.add(key);
    } else if ((exact.get(prefix) ?? namespace) !== namespace) {
      throw invalidInput(name, undefined, `the curie_map gives the prefix "${prefix}" two namespaces. Keep one.`);
    } else {
      exact.set(prefix, namespace);
      folded.set(key, folded.has(key) && folded.get(key) !== namespace ? undefined : namespace);
      hooks.prefix(prefix, namespace, name);
    }
  }

  const borrowed = new Set<string>();
  const expand = (prefix: string, curie: string): string | undefined => {
    const namespace = exact.get(prefix) ?? folded.get(prefix.toLowerCase());
    if (namespace !== undefined) return namespace + curie.slice(prefix.length + 1);
    if (folded.has(prefix.toLowerCase())) return undefined;
    if (prefix === 'urn' || prefix === 'mailto') return curie;
    const uri = hooks.expand(curie);
    if (uri === curie) return undefined;
    borrowed.add(prefix);
    return uri;
  };
  const explain = (prefix: string): string => {
    const key = prefix.toLowerCase();
    if (folded.has(key)) return `The prefix "${prefix}" matches several in the curie_map. Write it in the same case.`;
    if (unusable.has(key)) return `The curie_map's namespace for the prefix "${prefix}" is not a URI.`;
    return `The prefix "${prefix}" is not declared. Add it to the curie_map, or give the table's metadata file.`;
  };
  return { prefixes: { expand, explain }, borrowed };
}
