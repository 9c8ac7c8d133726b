import { maskPassword, RESERVED_SCHEMES } from '../../uri/index.js';
import { NAMESPACES } from '../../common/vocabulary.js';
import { SEMAPV, SSSOM } from '../sssom/slots.js';
import { withoutBrackets } from './cells.js';

/** SSSOM's built-in prefixes, which a file need not declare and may not change. */
export const SSSOM_PREFIXES: ReadonlyMap<string, string> = new Map([
  ['linkml', 'https://w3id.org/linkml/'],
  ['owl', NAMESPACES.owl],
  ['rdf', NAMESPACES.rdf],
  ['rdfs', NAMESPACES.rdfs],
  ['semapv', SEMAPV],
  ['skos', NAMESPACES.skos],
  ['sssom', SSSOM],
  ['xsd', NAMESPACES.xsd],
]);

const SEVERAL_URIS = /[,;|]\s*https?:\/\//i;

/** Why a row is rejected. No Error: a file may have a million such rows, and a stack trace is slow to take. */
export class RowProblem {
  constructor(readonly reason: string) {}
}

/** How a table's CURIEs become URIs. */
export interface Prefixes {
  /** The URI for a CURIE, or undefined. */
  expand(prefix: string, curie: string): string | undefined;
  /** What is wrong with a prefix that does not expand, and what to do. */
  explain(prefix: string): string;
}

/** The start of a URI, and without a password, since prefixes are stored. */
export const isNamespace = (text: string): boolean =>
  /^[a-z][a-z\d+.-]*:[^\s<>"]*$/i.test(text) && maskPassword(text) === text;

/** False for text that a batch would take for a blank node or a literal. The batch checks the rest of a URI. */
export const startsAsUri = (text: string): boolean => /^[a-z]/i.test(text);

export const isReservedScheme = (prefix: string): boolean => RESERVED_SCHEMES.has(prefix.toLowerCase());

/** Whether a URI needs no angle brackets in a table of pairs, whatever prefixes are known. */
export function readsAsItself(uri: string): boolean {
  const colon = uri.indexOf(':');
  const isUri = uri.startsWith('//', colon + 1) || isReservedScheme(uri.slice(0, colon));
  return isUri && !SEVERAL_URIS.test(uri) && !/\s$/.test(uri);
}

/** The URI that a cell's text stands for, not yet validated. Angle brackets mark a URI to be taken as it is. */
export function uriOfCell(text: string, role: string, prefixes: Prefixes): string | RowProblem {
  if (text === '') return new RowProblem(`The ${role} is empty.`);
  const bare = withoutBrackets(text);
  const colon = text.indexOf(':');
  const isUri = bare !== text || text.startsWith('//', colon + 1);
  if (colon < 1 || (isUri && !startsAsUri(bare))) return new RowProblem(`The ${role} is neither a URI nor a CURIE.`);
  if (bare !== text) return bare;
  if (isUri) {
    return SEVERAL_URIS.test(text)
      ? new RowProblem(`The ${role} holds several URIs. Give each its own row, or put a single URI in angle brackets.`)
      : text;
  }
  // Such cells come from a template with no value, and would join every row that has one.
  if (colon === text.length - 1) return new RowProblem(`The ${role} is a prefix with nothing after it.`);
  const prefix = text.slice(0, colon);
  const again = text.indexOf(`${prefix}:`, colon);
  if (again > 0 && /[,;|]\s*$/.test(text.slice(0, again)) && !isReservedScheme(prefix))
    return new RowProblem(`The ${role} holds several CURIEs. Give each its own row.`);
  return prefixes.expand(prefix, text) ?? new RowProblem(prefixes.explain(prefix.slice(0, 60)));
}
