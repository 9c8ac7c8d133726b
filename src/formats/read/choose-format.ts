import { NAMESPACES } from '../../common/vocabulary.js';
import { FORMATS, READ_FORMATS } from '../media-types.js';
import type { ReadFormat, ReadOptions } from '../types.js';
import { COMPRESSION_EXTENSION } from './input/compression.js';
import { isWholeStatement } from './lines/line-shape.js';
import { JSON_TOKEN } from './parse-json.js';

/** How much of a document is looked at, where its name leaves a choice. */
export const SAMPLE_BYTES = 256 * 1024;

const XML_FORMATS: ReadFormat[] = ['rdfxml', 'alignment'];
export const JSON_FORMATS: ReadFormat[] = ['jsonld', 'prefixes'];

/** In lower case, and without that of a compression. */
export const extensionOf = (name: string): string =>
  /\.(\w+)$/.exec(name.replace(COMPRESSION_EXTENSION, '').toLowerCase())?.[1] ?? '';

/** The formats that a file's extension stands for: none, one, or those that share it. */
export function formatsOfFile(name: string): ReadFormat[] {
  if (/\.sssom\.tsv$/i.test(name.replace(COMPRESSION_EXTENSION, ''))) return ['sssom'];
  const extension = extensionOf(name);
  // Ontologies are saved under this in either syntax.
  if (extension === 'owl') return ['rdfxml', 'turtle'];
  return READ_FORMATS.filter((format) => FORMATS[format].extensions.includes(extension));
}

export interface Sample {
  head: Buffer;
  whole: boolean;
}

/**
 * Picks among formats that share an extension; with no candidates, among those that a nameless stream may have.
 * Undefined for XML or JSON that shows no sign of being data for a registry.
 */
export function chooseFormat(candidates: ReadFormat[], sample: Sample, options: ReadOptions): ReadFormat | undefined {
  // Only ASCII is looked for, so this serves for any encoding that XML may declare.
  const text = sample.head
    .toString('latin1', 0, SAMPLE_BYTES)
    .replaceAll('\0', '')
    .replace(/^[\x80-\xff]+/, '');
  const [first] = candidates.length > 0 ? candidates : streamFormats(text, sample.whole);
  if (first === 'rdfxml') return chooseXml(text);
  if (first === 'jsonld') return chooseJson(text);
  if (first === 'tsv') return isSssom(text, options) ? 'sssom' : 'tsv';
  return first;
}

const TURTLE_ONLY = /^(?:@?(?:prefix|base)\s|(?:<[^>]*>|_:\S+)\s+a\s)|[;,{}[\]]$/i;

function streamFormats(text: string, whole: boolean): ReadFormat[] {
  if (/^\s*<(?:!--|(?:\?xml|!DOCTYPE|rdf:RDF)\s|[\w.:-]+\s+xmlns)/.test(text)) return XML_FORMATS;
  if (/^\s*(?:\[\s*)?\{\s*"/.test(text)) return JSON_FORMATS;
  const lines = text
    .split(/[\r\n]+/)
    .slice(0, whole ? undefined : -1)
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'));
  // A few bad lines do not make a file Turtle.
  const others = lines.filter((line) => !isWholeStatement(line));
  return others.length * 2 <= lines.length && !others.some((line) => TURTLE_ONLY.test(line)) ? ['nquads'] : ['trig'];
}

function chooseXml(text: string): ReadFormat | undefined {
  if (/^\s*(?:#.*[\r\n]\s*)*@?(?:prefix|base)\s/i.test(text)) return 'turtle';
  if (/<(?:[\w.-]+:)?Alignment[\s>]/.test(text) && text.includes('/heterogeneity/alignment')) return 'alignment';
  return text.includes(NAMESPACES.rdf) ? 'rdfxml' : undefined;
}

/** Options that say how to read a table of pairs, which is then not taken for SSSOM. */
export const hasPairOptions = ({ subjectColumn, objectColumn, namespaces, predicate }: ReadOptions): boolean =>
  (subjectColumn ?? objectColumn ?? namespaces ?? predicate) !== undefined;

function isSssom(text: string, options: ReadOptions): boolean {
  if (hasPairOptions(options)) return false;
  return /^"?#\s*curie_map:|^(?=.*\bsubject_id\b)(?=.*\bpredicate_id\b)(?=.*\bobject_id\b)/m.test(text);
}

const NAMESPACE = /^[a-z][\w+.-]*:\S*$/i;

/** Goes by the keys and values of the outermost objects, so that a sample of a large file serves. */
function chooseJson(text: string): ReadFormat | undefined {
  const isList = /^\s*\[/.test(text);
  const keys: string[] = [];
  let namespaces = 0;
  let depth = isList ? -1 : 0;
  for (const [token, string, colon] of text.matchAll(JSON_TOKEN)) {
    if (string === undefined) depth += '[{'.includes(token) ? 1 : -1;
    else if (depth === 1 && colon) keys.push(string);
    else if (depth === 1 && NAMESPACE.test(string)) namespaces++;
  }
  if (keys.length === 0) return /^[\s[\]{}]*$/.test(text) ? 'jsonld' : undefined;
  // A context that fills the sample may have statements after it, which only the JSON-LD reader would keep.
  if (!isList && keys.length === 1 && keys[0] === '@context' && depth === 0) return 'prefixes';
  if (keys.some((key) => key.startsWith('@') || key.includes(':'))) return 'jsonld';
  return (isList ? keys.includes('uri_prefix') : namespaces * 2 > keys.length) ? 'prefixes' : undefined;
}
