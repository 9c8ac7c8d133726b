import type { AuthorityRule, DocumentForm, ThingForm } from './authority-rule.js';
import { decodeOnly, lowerCaseOutsideEscapes } from '../syntax/escapes.js';
import { CONVERSIONS, passesCheck } from './check-digits.js';
import { compileMatch } from './identifier-space.js';
import { parseTemplate, toRegExp } from './pattern.js';
import type { Slot, Template } from './pattern.js';
import type { Identity, RuleMatch } from './rule-types.js';

/** One pattern of a rule, without optional parts. */
export interface RulePattern {
  rule: AuthorityRule;
  rank: number;
  role: RuleMatch['role'];
  pattern: string;
  /** Absent for a bare namespace or an invalid identifier, which are not respelled. */
  form?: DocumentForm & ThingForm;
}

/** What one pattern makes of a URI: `key` is its official spelling. */
export type Matched = Required<Identity>;
export type Matcher = (uri: string, canonical: string) => Matched | undefined;

/** Gives the URI that a resolver's CURIE stands for, or else `official` of its shortest form. */
export type ExpandCurie = (prefix: string, id: string, official: (prefix: string, id: string) => string) => string;

type Speller = (values: string[]) => string;

export const isResolver = ({ rule, form }: RulePattern): boolean => !!form && !!rule.resolvers?.includes(form);

export function compileMatcher(rulePattern: RulePattern, expand: ExpandCurie): Matcher {
  const { rule, rank, role, pattern, form } = rulePattern;
  const template = parseTemplate(pattern, rule);
  const regExp = toRegExp(template);
  const official = form ? parseTemplate(form.official, rule) : template;
  const matchOf = compileMatch(
    rule,
    { rule: rule.name, rank, role, ...(form?.names && { names: form.names }) },
    official,
  );
  const result = (canonical: string, key: string): Matched => ({ canonical, key, match: matchOf(key) });
  const recognise: Matcher = (uri, canonical) => (regExp.test(uri) ? result(canonical, uri) : undefined);
  if (form === undefined) return recognise;

  const resolves = isResolver(rulePattern);
  const spell = resolves ? compileResolver(official, template, expand) : compileSpeller(official, template);
  const spellTopic = form.topic === undefined ? undefined : compileSpeller(parseTemplate(form.topic, rule), template);
  const isValid = compileCheck(rule, template);
  const invalid: RuleMatch = Object.freeze({ rule: rule.name, rank, role: 'invalid' });
  const respell: Matcher = (uri, canonical) => {
    const values = regExp.exec(uri);
    if (values === null) return undefined;
    const spelled = spell(values);
    const key = spelled === uri ? uri : spelled;
    if (isValid && !isValid(values)) return { canonical, key, match: invalid };
    if (!spellTopic) return result(canonical, key);
    return { canonical, key, match: { rule: rule.name, rank, role, topic: spellTopic(values) } };
  };

  // Capturing costs as much again as matching, and most spellings differ from the official one only in how they start.
  const start = template.literals[0]!;
  const officialStart = official.literals[0]!;
  const sameEnd = JSON.stringify(endOf(template)) === JSON.stringify(endOf(official));
  if (!sameEnd || spellTopic || isValid || resolves || template.slots.some((slot) => slot.ignoreCase || slot.convert))
    return respell;
  const replaceStart: Matcher = (uri, canonical) =>
    regExp.test(uri) ? result(canonical, officialStart + uri.slice(start.length)) : undefined;
  const quick = start === officialStart ? recognise : replaceStart;
  if (!template.slots.some((slot) => slot.unescape || slot.replace)) return quick;
  const isAsOfficial = toRegExp({ ...template, slots: template.slots.map(withoutRespelling) });
  return (uri, canonical) => {
    if (!isAsOfficial.test(uri)) return respell(uri, canonical);
    return result(canonical, start === officialStart ? uri : officialStart + uri.slice(start.length));
  };
}

const endOf = ({ literals, slots }: Template): Template => ({ literals: literals.slice(1), slots });

/** The slot for the values that `unescape` and `replace` cannot change. */
const withoutRespelling = (slot: Slot): Slot => ({
  ...slot,
  without: [slot.unescape ? '%' : '', ...Object.keys(slot.replace ?? {}).map((text) => text[0])].join(''),
});

/** Fills `target` with the values captured by `source`. */
function compileSpeller({ literals, slots }: Template, source: Template): Speller {
  const groups = slots.map(({ name }) => 1 + source.slots.findIndex((slot) => slot.name === name));
  const changes = slots.map(compileOfficialValue);
  return (values) => {
    let uri = literals[0]!;
    for (let i = 0; i < slots.length; i++) uri += changes[i]!(values[groups[i]!]!) + literals[i + 1]!;
    return uri;
  };
}

function compileOfficialValue({ unescape, ignoreCase, replace = {}, convert }: Slot): (value: string) => string {
  const replacements = Object.entries(replace);
  return (captured) => {
    let value = unescape === undefined ? captured : decodeOnly(captured, unescape);
    if (ignoreCase) value = lowerCaseOutsideEscapes(value);
    for (const [text, replacement] of replacements)
      if (value.includes(text)) value = value.split(text).join(replacement);
    return convert ? CONVERSIONS[convert](value) : value;
  };
}

function compileResolver(official: Template, source: Template, expand: ExpandCurie): Speller {
  const [prefix, id] = official.slots.map((slot) => compileSpeller({ literals: ['', ''], slots: [slot] }, source));
  const [before, between, after] = official.literals;
  const spellOfficial = (prefix: string, id: string): string => before + prefix + between + id + after;
  return (values) => expand(prefix!(values), id!(values), spellOfficial);
}

/** Undefined unless the pattern holds all that the rule's check digit covers. */
function compileCheck(rule: AuthorityRule, source: Template): ((values: string[]) => boolean) | undefined {
  if (!rule.checkDigit) return undefined;
  const { scheme, of } = rule.checkDigit;
  const covered = parseTemplate(of, rule);
  if (!covered.slots.every(({ name }) => source.slots.some((slot) => slot.name === name))) return undefined;
  const spell = compileSpeller(covered, source);
  return (values) => passesCheck(scheme, spell(values));
}
