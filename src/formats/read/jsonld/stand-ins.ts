import { isEmptyReference } from '../empty-reference.js';

// Expansion would spoil or drop some of what a document says. That goes through it in disguise.

const MARK = 'x-stand-in-7c1d-';
/** The processor gives only what an empty reference resolves to. */
const EMPTY = `#${MARK}empty`;
const STAND_INS = new RegExp(`${EMPTY}-(hash)?-|${MARK}(\\d+)-|${MARK}bare:(?://none/)?`, 'g');
/** It takes an IRI for a relative one if it has white space, even of a kind that IRIs allow. */
const SPACED_IRI = /^[^\s:]*:\S*\s/;
/** It drops such a word where an IRI belongs. */
const LIKE_A_KEYWORD = /^@(?!json$)[a-z]+$/i;
const DEFINITION_KEY = /^@(?:id|type|container|context|language|direction|index|nest|prefix|protected|reverse)$/;

/** It ignores the context of a term for `@nest`. So the term becomes this property, whose values are merged later. */
export const NEST = `${MARK}nest:property`;

/** With no base, a relative datatype would end the read. Under this one it comes through, to be rejected. */
export const STAND_IN_BASE = `${MARK}bare://none/`;

/** `isValue` is false for a key, a type, a language and all of a context. */
export function standInFor(text: string, isValue: boolean): string {
  if (isValue && isEmptyReference(text)) return `${EMPTY}-${text && 'hash'}-`;
  if (isValue && LIKE_A_KEYWORD.test(text)) return `${MARK}bare:${text}`;
  return SPACED_IRI.test(text) ? text.replace(/\s/g, (space) => `${MARK}${space.charCodeAt(0)}-`) : text;
}

/** Published contexts put comments in their definitions, which the processor refuses. */
export function adaptDefinition(definition: Record<string, unknown>): void {
  for (const key in definition) if (!DEFINITION_KEY.test(key)) delete definition[key];
  if (definition['@id'] === '@nest' && '@context' in definition) definition['@id'] = NEST;
}

/** An expanded string without its stand-ins. */
export function original(expanded: string): string {
  if (!expanded.includes(MARK)) return expanded;
  return expanded.replace(STAND_INS, (_, hash, code) => (code ? String.fromCharCode(Number(code)) : hash ? '#' : ''));
}

export const wasEmpty = (expanded: string): boolean => expanded.includes(EMPTY);
