import { readFile } from 'node:fs/promises';
import { type Document, isMap, isScalar, isSeq, parseDocument, type YAMLMap } from 'yaml';
import { invalidInput, limitExceeded, mebibytes } from '../limits.js';
import { COMPRESSION_EXTENSION } from '../read/input/compression.js';
import { cellText } from './cells.js';
import type { Row } from './row-parser.js';

const MAX_METADATA_LENGTH = 1024 * 1024;

/** What a table says of its mapping set. */
export interface SssomMetadata {
  prefixes: [prefix: string, namespace: string][];
  /** Set-wide values, for rows without their own. */
  subjectType?: string;
  objectType?: string;
  /** All but the prefixes and the definitions of extensions. */
  slots: [name: string, values: string[]][];
  extensions: Map<string, { property: string; typeHint: string }>;
}

/** The YAML in a table's leading `#` rows, line for line, without the padding that a spreadsheet adds. */
export function embeddedYaml(comments: Row[], separator: string): string {
  const lines: string[] = [];
  for (const { cells, line } of comments) {
    const last = cells.findLastIndex((cell) => cell !== '');
    lines[line - 1] = cells
      .slice(0, last + 1)
      .join(separator)
      .slice(1);
  }
  return lines.join('\n');
}

/** For `x.sssom.tsv`, compressed or not: `x.sssom.yml`, `x.sssom.yaml`, `x.yml` or `x.yaml`. */
export async function readSidecar(path: string): Promise<{ name: string; yaml: string } | undefined> {
  const stem = path.replace(COMPRESSION_EXTENSION, '').replace(/(?:\.sssom)?(?:\.\w+)?$/i, '');
  for (const name of ['.sssom.yml', '.sssom.yaml', '.yml', '.yaml'].map((extension) => stem + extension)) {
    try {
      return { name, yaml: await readFile(name, 'utf8') };
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      // ENOTDIR: the table is an entry of an archive.
      if (code !== 'ENOENT' && code !== 'ENOTDIR') throw invalidInput(name, undefined, `cannot be read: ${message}.`);
    }
  }
  return undefined;
}

/** The parser makes an error for every fault, and their stacks would take most of its time on a file that is not YAML. */
function parseYaml(yaml: string): Document.Parsed {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    // Failsafe keeps `1.10` and `NO` as text. The check for unique keys takes quadratic time, and the caller has its own.
    return parseDocument(yaml, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false });
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

export function parseMetadata(yaml: string, name: string): SssomMetadata {
  if (yaml.length > MAX_METADATA_LENGTH) {
    throw limitExceeded(name, 1, `the metadata is over the limit of ${mebibytes(MAX_METADATA_LENGTH)}.`);
  }
  const lineAt = (offset = 0): number => yaml.slice(0, offset).split('\n').length;
  const { contents, errors } = parseYaml(yaml);
  const [error] = errors;
  if (error) throw invalidInput(name, lineAt(error.pos[0]), `the SSSOM metadata is not valid YAML: ${error.message}.`);
  if (!isMap(contents)) return { prefixes: [], slots: [], extensions: new Map() };

  const curieMap = slot(contents, 'curie_map');
  if (!isMap(curieMap) && textOf(curieMap) !== '') {
    throw invalidInput(name, lineAt(yaml.search(/curie_map/i)), 'curie_map must list each prefix with its namespace.');
  }
  return {
    prefixes: isMap(curieMap) ? curieMap.items.map(({ key, value }) => [textOf(key), textOf(value)]) : [],
    subjectType: textOf(slot(contents, 'subject_type')),
    objectType: textOf(slot(contents, 'object_type')),
    slots: contents.items
      .filter(({ key }) => !/^(?:curie_map|extension_definitions)$/i.test(textOf(key)))
      .map(({ key, value }) => [textOf(key), itemsOf(value).map(textOf)]),
    extensions: new Map(
      itemsOf(slot(contents, 'extension_definitions'))
        .filter(isMap)
        .map((one) => [
          textOf(slot(one, 'slot_name')),
          { property: textOf(slot(one, 'property')), typeHint: textOf(slot(one, 'type_hint')) },
        ]),
    ),
  };
}

const slot = (map: YAMLMap, name: string): unknown =>
  map.items.find(({ key }) => textOf(key).toLowerCase() === name)?.value;

const itemsOf = (node: unknown): unknown[] => (isSeq(node) ? node.items : [node]);

const textOf = (node: unknown): string => cellText(String((isScalar(node) ? node.value : node) ?? ''));
