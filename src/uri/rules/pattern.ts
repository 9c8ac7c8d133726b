import type { AuthorityRule, Placeholder, PlaceholderType } from './authority-rule.js';

export type Slot = Placeholder & {
  name: string;
  /** Characters that are taken out of its class. */
  without?: string;
};

/** A pattern without optional parts. `literals` surround `slots`, so there is one more of them. */
export interface Template {
  literals: string[];
  slots: Slot[];
}

/** A fault in a rule, before the rule's name is added. */
export class RuleFault extends Error {}

export const TYPE_CLASSES: Record<PlaceholderType, string> = {
  digits: '0-9',
  alphanumeric: 'A-Za-z0-9',
  label: 'a-z0-9-',
  segment: '^/?#',
  path: '^?#',
  value: '^&#',
  text: '^',
};

/** V8 refuses the regular expression of one a few times as long. */
const LONGEST_PATTERN = 10_000;
const MOST_OPTIONAL_PARTS = 6;
const OPTIONAL_PART_OR_TEXT = /\[((?:\\.|[^\\[\]])+)\]|(?:\\.|[^\\[\]])+/gy;
const SLOT_OR_TEXT = /\{(\w+)\}|\\(.)|[^\\{}]+/gy;

function tokenize(pattern: string, token: RegExp, fault: string): RegExpExecArray[] {
  if (pattern.length > LONGEST_PATTERN) throw new RuleFault(`a pattern has more than ${LONGEST_PATTERN} characters`);
  const tokens = [];
  let end = 0;
  for (let found; (found = token.exec(pattern)); end = token.lastIndex) tokens.push(found);
  if (end < pattern.length) throw new RuleFault(`${fault} in ${pattern}`);
  return tokens;
}

/** The pattern with and without each optional part. */
export function expandOptionalParts(pattern: string): string[] {
  let expansions = [''];
  for (const [text, optional] of tokenize(pattern, OPTIONAL_PART_OR_TEXT, 'a bracket is unmatched, empty or nested')) {
    const extended = expansions.map((start) => start + (optional ?? text));
    expansions = optional === undefined ? extended : expansions.concat(extended);
    if (expansions.length > 2 ** MOST_OPTIONAL_PARTS) {
      throw new RuleFault(`there are more than ${MOST_OPTIONAL_PARTS} optional parts in ${pattern}`);
    }
  }
  return expansions;
}

/** The official spelling is in lower case, and must match too. */
function withLowerCase(placeholder: Placeholder): Placeholder {
  const { ignoreCase, characters, first, oneOf } = placeholder;
  if (!ignoreCase) return placeholder;
  const widened = (some?: string): string | undefined => some && some.replace(/-$/, '').toLowerCase() + some;
  const words = oneOf && [...new Set([...oneOf, ...oneOf.map((word) => word.toLowerCase())])];
  return { ...placeholder, characters: widened(characters), first: widened(first), oneOf: words };
}

export function parseTemplate(pattern: string, { placeholders = {} }: AuthorityRule): Template {
  const literals = [''];
  const slots: Slot[] = [];
  for (const [text, name, escaped] of tokenize(pattern, SLOT_OR_TEXT, 'a placeholder is not of the form {name}')) {
    if (name === undefined) {
      literals[slots.length] += escaped ?? text;
      continue;
    }
    if (!Object.hasOwn(placeholders, name)) throw new RuleFault(`{${name}} is not declared in "placeholders"`);
    const placeholder = placeholders[name]!;
    slots.push(typeof placeholder === 'string' ? { name, type: placeholder } : { name, ...withLowerCase(placeholder) });
    literals.push('');
  }
  return { literals, slots };
}

/** Text as a pattern that matches just that text. */
export const escapePattern = (text: string): string => text.replace(/[\\[\]{}]/g, '\\$&');

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

const characterClass = ({ type, characters }: Placeholder): string => `[${characters ?? TYPE_CLASSES[type!]}]`;

export const accepts = (slot: Slot, character: string): boolean =>
  slot.oneOf?.some((word) => word.includes(character)) ?? new RegExp(characterClass(slot)).test(character);

function slotSource(slot: Slot): string {
  const { oneOf, first, except, length, without = '' } = slot;
  const anyOf = (words: readonly string[]): string => words.map(escapeRegExp).join('|');
  if (oneOf)
    return anyOf(oneOf.filter((word) => ![...without].some((character) => word.includes(character)))) || '(?!)';
  return (
    (first ? `(?=[${first}])` : '') +
    (except?.length ? `(?!(?:${anyOf(except)})(?!${characterClass(slot)}))` : '') +
    classWithout(characterClass(slot), without) +
    (length === undefined ? '+' : `{${length}}`)
  );
}

export const ASCII = Array.from({ length: 94 }, (_, i) => String.fromCharCode(0x21 + i));
const inClass = (characters: string[]): string => characters.join('').replace(/[\\\]^-]/g, '\\$&');

function classWithout(whole: string, without: string): string {
  if (without === '') return whole;
  if (whole.startsWith('[^')) return `${whole.slice(0, -1)}${inClass([...without])}]`;
  const accepted = new RegExp(whole);
  return `[${inClass(ASCII.filter((character) => accepted.test(character) && !without.includes(character)))}]`;
}

function exampleValue(slot: Slot): string {
  if (slot.oneOf) return slot.oneOf[0]!;
  return ((slot.first ?? slot.characters)?.[0] ?? '1').repeat(slot.length ?? 1);
}

export const exampleOf = ({ literals, slots }: Template): string => fill(literals, slots.map(exampleValue));

export const exampleFor = ({ pattern, rule }: { pattern: string; rule: AuthorityRule }): string =>
  exampleOf(parseTemplate(pattern, rule));

/** Captures each slot, in order. */
export function sourceOf({ literals, slots }: Template): string {
  const groups = slots.map((slot) => `(${slotSource(slot)})`);
  return fill(literals.map(escapeRegExp), groups);
}

export const toRegExp = (template: Template): RegExp => new RegExp(`^${sourceOf(template)}$`);

export const fill = (literals: string[], values: string[]): string =>
  literals.map((literal, index) => literal + (values[index] ?? '')).join('');

/** The scheme and authority of a URI or a pattern. */
export const originOf = (uri: string): string => /^[^:]*:?(?:\/\/[^/?#]*)?/.exec(uri)![0];
