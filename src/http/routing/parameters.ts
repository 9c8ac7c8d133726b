import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { faultsInWords, FAULTS_SHOWN } from '../../common/words.js';
import { Problem } from '../../protocol/problems.js';
import { type Parameters, parseParameters } from '../../protocol/query-string.js';

/** A bare `?dryRun` is true. */
const FLAG_WORDS = new Map([
  ['', true],
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
]);

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** A parameter's text as the type that its field wants. Text that does not convert is left for the schema to refuse. */
function converted(field: z.core.$ZodType, value: Parameters[string]): unknown {
  if (field._zod.def.type === 'string') return value;
  if (field instanceof z.ZodOptional) return converted(field.unwrap(), value);
  if (field instanceof z.ZodArray) {
    if (value === '') return [];
    // The words of a fixed list hold no comma, so commas can separate them.
    const items = field.element instanceof z.ZodEnum ? (String(value).match(/[^,\s]+/g) ?? []) : [value].flat();
    return items.map((item) => converted(field.element, item));
  }
  if (typeof value !== 'string') return value;
  if (field instanceof z.ZodBoolean) return FLAG_WORDS.get(value.toLowerCase()) ?? value;
  if (field instanceof z.ZodNumber) return value.trim() === '' ? value : Number(value);
  return field instanceof z.ZodRecord || field instanceof z.ZodObject ? jsonOrText(value) : value;
}

function plainerMessage({ code, input }: z.core.$ZodRawIssue): string | undefined {
  if (code !== 'invalid_type') return undefined;
  return input === undefined ? 'It is required' : Array.isArray(input) ? 'Give one value, not several' : undefined;
}

/** `part` names what was checked, for the message. */
export function validate<Value>(schema: z.ZodType<Value>, value: unknown, part: string): Value {
  // Options slow every parse down, so only a second one, for the message, has them.
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const faults = schema.safeParse(value, { error: plainerMessage }).error!.issues.slice(0, FAULTS_SHOWN);
  const isTooMany = faults.some((fault) => fault.code === 'too_big' && fault.origin === 'array');
  throw new Problem(
    isTooMany ? 'limit-exceeded' : 'invalid-request',
    `The ${part} is not valid. ${faultsInWords(faults)}`,
  );
}

export type Values = Record<string, unknown>;

export function joined(query: Values, body: Values = {}): Values {
  const clash = Object.keys(query).find((name) => name in body && !isDeepStrictEqual(body[name], query[name]));
  if (clash) throw new Problem('invalid-request', `The query and the body give different values of "${clash}".`);
  return { ...query, ...body };
}

/**
 * Reads a query string by an object schema. A list is a repeated parameter, and an object is JSON. `body` may give
 * more of its fields.
 */
export function readQuery<Query>(schema: z.ZodType<Query>, query: string, body?: unknown): Query {
  const values: Values = parseParameters(query);
  const { shape = {} } = schema as Partial<z.ZodObject>;
  for (const name in values)
    if (Object.hasOwn(shape, name)) values[name] = converted(shape[name], values[name] as Parameters[string]);
  if (body === undefined) return validate(schema, values, 'query');
  return validate(schema, joined(values, validate(z.looseObject({}), body, 'body')), 'request');
}
