import { isEmptyReference, isRootedReference } from '../vague-reference.js';

// Expansion would spoil or drop some of what a document says. That goes through it in disguise.

const MARK = 'x-stand-in-7c1d-';
/** The processor gives only what a reference resolves to. These fragments show how it was written. */
const EMPTY = `#${MARK}empty`;
const ROOTED = `#${MARK}rooted`;
const STAND_INS = new RegExp(`${ROOTED}|${EMPTY}-(hash)?-|${MARK}(\\d+)-|${MARK}bare:(?://none/)?`, 'g');
/** It takes an IRI for a relative one if it has white space, even of a kind that IRIs allow. */
const SPACED_IRI = /^[^\s:]*:\S*\s/;
/** It drops such a word where an IRI belongs. */
const LIKE_A_KEYWORD = /^@(?!json$)[a-z]+$/i;

/** It ignores the context of a term for `@nest`. So the term becomes this property, whose values are merged later. */
export const NEST = `${MARK}nest:property`;

/** With no base, a relative datatype would end the read. Under this one it comes through, to be rejected. */
export const STAND_IN_BASE = `${MARK}bare://none/`;

const BEFORE_A_COLON = new RegExp(`^${STAND_IN_BASE}(?=[^/?#]*:)`);

/** It would give up the document at a triple term. As this, only the statements that have one are rejected. */
export const TRIPLE_TERM = `${MARK}bare:(a-triple-term)`;

/** The same for a number or the like where an IRI belongs. */
export const standInForNonIri = (value: unknown): string =>
  `${MARK}bare:${typeof value === 'object' ? '(not-a-string)' : String(value)}`;

const standInForCharacter = (character: string): string => `${MARK}${character.charCodeAt(0)}-`;

/** It takes a default port out of a base. */
export const standInForBase = (base: string): string =>
  base.replace(/^([^/?#]*\/\/[^/?#]*):(?=80|443)/, (_, start: string) => start + standInForCharacter(':'));

/** `isValue` is false for a key, a type, a language and all of a context. */
export function standInFor(text: string, isValue: boolean): string {
  if (isValue && isEmptyReference(text)) return `${EMPTY}-${text && 'hash'}-`;
  if (isValue && isRootedReference(text)) return text + ROOTED;
  if (isValue && LIKE_A_KEYWORD.test(text)) return `${MARK}bare:${text}`;
  return SPACED_IRI.test(text) ? text.replace(/\s/g, standInForCharacter) : text;
}

/** An expanded string without its stand-ins. */
export function original(expanded: string): string {
  if (!expanded.includes(MARK)) return expanded;
  // Without the base, `/a:b` would look like an IRI of the scheme `a`.
  const relative = expanded.replace(BEFORE_A_COLON, './');
  return relative.replace(STAND_INS, (_, hash, code) => (code ? String.fromCharCode(Number(code)) : hash ? '#' : ''));
}

/** A reference like the one that was written, if that was empty or rooted. */
export function vagueFormOf(expanded: string): string | undefined {
  if (!expanded.includes(MARK)) return undefined;
  return expanded.includes(EMPTY) ? '' : expanded.includes(ROOTED) ? '/' : undefined;
}
