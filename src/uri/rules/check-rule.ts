import { ReferentError } from '../../common/errors.js';
import { type AuthorityRule, RULE_FAMILIES } from './authority-rule.js';
import { checkPattern } from './check-pattern.js';
import { canonicalHost } from '../syntax/host.js';
import { maskPassword } from '../syntax/mask-password.js';
import { isStorable } from '../syntax/parse.js';
import { CHECK_DIGITS, CONVERSIONS } from './check-digits.js';
import { parseTemplate, RuleFault, TYPE_CLASSES } from './pattern.js';
import { patternsOf } from './patterns-by-origin.js';
import { isRecord } from '../../common/is-record.js';

type Check = (value: unknown, path: string) => void;

const must =
  (expected: string, test: (value: unknown) => boolean): Check =>
  (value, path) => {
    if (!test(value)) throw new RuleFault(`${path || 'a rule'} must be ${expected}`);
  };

const textLike = (expected: string, form: RegExp): Check =>
  must(expected, (value) => typeof value === 'string' && form.test(value));

const text = textLike('a text that is not empty', /./);

const flag = must('true or false', (value) => typeof value === 'boolean');

const listOf =
  (item: Check): Check =>
  (value, path) => {
    must('a list', Array.isArray)(value, path);
    (value as unknown[]).forEach((element, index) => item(element, `${path}[${index}]`));
  };

const recordOf =
  (checkFor: (field: string) => Check): Check =>
  (value, path) => {
    must('an object', isRecord)(value, path);
    for (const [field, content] of Object.entries(value as object)) {
      if (content !== undefined) checkFor(field)(content, path ? `${path}.${field}` : field);
    }
  };

function objectOf(fields: Record<string, Check>, ...required: string[]): Check {
  const unknownField = must(`left out; the fields are ${Object.keys(fields).join(', ')}`, () => false);
  const known = recordOf((field) => (Object.hasOwn(fields, field) ? fields[field]! : unknownField));
  return (value, path) => {
    known(value, path);
    for (const field of required)
      must(`an object with "${field}"`, () => Object(value)[field] !== undefined)(value, path);
  };
}

const nameIn = (table: object): Check =>
  must(`one of ${Object.keys(table).join(', ')}`, (value) => typeof value === 'string' && Object.hasOwn(table, value));

const placeholderType = nameIn(TYPE_CLASSES);

const isCharacterList = (value: unknown): boolean =>
  typeof value === 'string' &&
  /^(?:\d-\d|[a-z]-[a-z]|[A-Z]-[A-Z]|[\w.~])+-?$/.test(value) &&
  (value.match(/.-./g) ?? []).every((range) => range[0]! <= range[2]!);

const characters = must('letters, digits, ranges and "._~", with "-" last, as in "0-9X-"', isCharacterList);

const replacements = recordOf((replaced) =>
  replaced === '' ? must('free of empty texts', () => false) : textLike('letters, digits and "._~-"', /^[\w.~-]*$/),
);

const placeholderFields = objectOf({
  type: placeholderType,
  characters,
  first: characters,
  except: listOf(text),
  replace: replacements,
  convert: nameIn(CONVERSIONS),
  oneOf: listOf(text),
  length: must('a whole number from 1 to 256', (n) => Number.isInteger(n) && Number(n) >= 1 && Number(n) <= 256),
  ignoreCase: flag,
  namesSpace: flag,
  unescape: textLike("some of the characters !$&'()*+,;=:@/", /^[!$&'()*+,;=:@/]+$/),
});

const placeholder: Check = (value, path) => {
  if (!isRecord(value)) return placeholderType(value, path);
  placeholderFields(value, path);
  const kinds = [value.type, value.characters, (value.oneOf as string[] | undefined)?.[0]].filter(Boolean);
  must('given exactly one of "type", "characters" and "oneOf"', () => kinds.length === 1)(value, path);
};

const host = must(
  'a host in canonical form, such as "example.org"',
  (value) => typeof value === 'string' && /^(?:[^\s/:?#@*]+|\[.+\])$/.test(value) && canonicalHost(value) === value,
);

const formFields = { official: text, others: listOf(text) };
const forms = listOf(objectOf(formFields, 'official'));

const ruleShape = objectOf(
  {
    name: text,
    description: text,
    rarelyDuplicates: flag,
    placeholders: recordOf(() => placeholder),
    things: listOf(
      objectOf(
        { ...formFields, names: nameIn(Object.fromEntries(RULE_FAMILIES.map((name) => [name, name]))) },
        'official',
      ),
    ),
    documents: listOf(objectOf({ ...formFields, topic: text }, 'official')),
    spellings: forms,
    resolvers: forms,
    prefixes: recordOf(() => must('a namespace', (value) => typeof value === 'string' && isStorable(value))),
    anyQueryOrFragment: flag,
    checkDigit: objectOf({ scheme: nameIn(CHECK_DIGITS), of: text }, 'scheme', 'of'),
    namespaces: listOf(text),
    invalid: listOf(text),
    keepQueryOrder: listOf(host),
  },
  'name',
);

export function invalidRule(name: string, cause: string): ReferentError {
  const details = { rule: maskPassword(name), cause: maskPassword(cause) };
  return new ReferentError('invalid-config', `Rule "${details.rule}": ${details.cause}`, details);
}

/** Throws `invalid-config` unless `rule`, the one at `index` of the user's, has the right shape. */
export function checkRuleShape(rule: unknown, index: number): asserts rule is AuthorityRule {
  const name = isRecord(rule) && typeof rule.name === 'string' && rule.name ? rule.name : `number ${index + 1}`;
  naming(name, () => ruleShape(rule, ''));
}

/** Throws `invalid-config` unless every pattern can match, in linear time. `normalize` gives what patterns see. */
export function checkRulePatterns(rule: AuthorityRule, normalize: (uri: string) => string): void {
  naming(rule.name, () => {
    const patterns = patternsOf(rule, 0);
    if (patterns.length === 0 && !rule.keepQueryOrder?.length && !rule.prefixes) {
      throw new RuleFault('it does nothing; give it things, documents, spellings, namespaces or keepQueryOrder');
    }
    if (rule.checkDigit && parseTemplate(rule.checkDigit.of, rule).slots.length === 0) {
      throw new RuleFault('checkDigit.of must name the placeholders of the identifier, as in "{id}"');
    }
    for (const pattern of patterns) checkPattern(pattern, normalize);
  });
}

function naming(name: string, check: () => void): void {
  try {
    check();
  } catch (error) {
    throw error instanceof RuleFault ? invalidRule(name, error.message) : error;
  }
}
