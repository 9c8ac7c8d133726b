import { ReferentError } from '../../common/errors.js';
import { isStorable } from '../../uri/index.js';
import { withoutBrackets } from './cells.js';
import { RowProblem, uriOfCell, type Prefixes } from './identifiers.js';

/** What people and programs write for "no value". Taken for an identifier, it would join every row that has it. */
const PLACEHOLDER =
  /^(?:[-–—?._/*]*|\((?:null|blank|none|empty)\)|-9{2,}|#?n[./]?a\.?|k\. ?a\.|n\.d\.|nan|<na>|null|\\n|nil|none|no|false|unknown|undefined|missing|not found|no match|tbd|todo|#[a-z/0]+[!?])$/i;
/** A spreadsheet's error in another language, such as `#NV`, `#N/D` or `#¡REF!`. */
const TRANSLATED_ERROR = /^#[\p{Lu}/¡¿!?.]+$/u;
/** A spreadsheet rounds or groups a long number, and pandas writes a column with gaps as fractions. */
const CHANGED_NUMBER = /^(?:\d+(?:[.,]\d+)?e\+\d+|\d+\.0|\d{1,3}(?:[.,\s']\d{3}){2,}|[０-９]+)$/i;
/** An ISNI is printed in four groups, and written in a URI without the spaces. */
const PRINTED_ISNI = /^(?:\d{4}\s){3}\d{3}[\dX]$/i;
const SEVERAL = /^[a-z]*\d[\w-]*(?:\s*[,;|]\s*[a-z]*\d[\w-]*)+$/i;
/** In `C#`, `C#_minor` and `Why_Me?` these are part of the name. In `579885#this` a fragment is meant. */
const ENDS_PATH = /\?(?![\w.-]+=)|#(?![a-z]|_$)/gi;

export const isPlaceholder = (text: string): boolean => PLACEHOLDER.test(text) || TRANSLATED_ERROR.test(text);

export const isChangedNumber = (text: string): boolean => CHANGED_NUMBER.test(text);

/** As a subject it is more likely the first of a publisher's own numbers. */
export const isNumberForNone = (text: string): boolean => /^(?:0+|-1)(?:\.0)?$/.test(text);

/** The namespace that a prefix (`wd`, `wd:`) or the start of a URI stands for. */
export function namespaceCalled(text: string, prefixes: Prefixes): string {
  const start = text.includes(':') ? text : `${text}:`;
  const uri = uriOfCell(`${start}1`, 'namespace', prefixes);
  if (typeof uri === 'string' && isStorable(uri)) return uri.slice(0, -1);
  const reason = uri instanceof RowProblem ? uri.reason : 'It must be a prefix, or the start of a URI.';
  throw new ReferentError('invalid-argument', `--namespace: ${reason}`);
}

/** People copy `GO_0008150` from a URI, for a namespace that ends in `GO_`. */
function withoutCode(text: string, namespace: string): string {
  const code = namespace.endsWith('_') ? namespace.slice(namespace.search(/[^/#]*$/)) : '';
  return text.length > code.length && text.startsWith(code) ? text.slice(code.length) : text;
}

/** The URI for a cell in a column of bare identifiers. Such a column may hold some URIs and CURIEs too. */
export function uriInNamespace(text: string, namespace: string, role: string, prefixes: Prefixes): string | RowProblem {
  const uri = uriOfCell(text, role, prefixes);
  if (typeof uri === 'string' || withoutBrackets(text) !== text || /:\/\/|:$/.test(text)) return uri;
  if (PRINTED_ISNI.test(text)) return namespace + text.replace(/\s/g, '');
  if (isChangedNumber(text)) {
    return new RowProblem(`The ${role} was saved as a number, which may have changed it. Save the column as text.`);
  }
  return SEVERAL.test(text)
    ? new RowProblem(`The ${role} holds several identifiers. Give each its own row.`)
    : namespace + withoutCode(text, namespace).replace(ENDS_PATH, encodeURIComponent);
}
