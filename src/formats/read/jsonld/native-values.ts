import { compareText } from '../../../collections/maps.js';
import { isRecord } from '../../../common/is-record.js';
import { XSD } from '../../../common/vocabulary.js';
import { original } from './stand-ins.js';

export type Scalar = string | number | boolean;

const isDouble = (value: number): boolean => value % 1 !== 0 || Math.abs(value) >= 1e21;

/** The datatype of a JSON value that is given none. */
export function datatypeOf(value: Scalar): string | undefined {
  if (typeof value === 'number') return isDouble(value) ? XSD.double : XSD.integer;
  return typeof value === 'boolean' ? XSD.boolean : undefined;
}

/** The text of a JSON value under a datatype: https://www.w3.org/TR/json-ld11-api/#object-to-rdf-conversion */
export function lexicalForm(value: Scalar, datatype: string | undefined): string {
  if (typeof value !== 'number' || !(isDouble(value) || datatype === XSD.double)) return String(value);
  if (!Number.isFinite(value)) return value > 0 ? 'INF' : '-INF';
  const [mantissa = '', exponent] = value.toExponential().split('e');
  return `${mantissa.includes('.') ? mantissa : `${mantissa}.0`}E${Number(exponent)}`;
}

/** The text of a JSON literal, by RFC 8785. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join()}]`;
  if (!isRecord(value)) return JSON.stringify(typeof value === 'string' ? original(value) : value);
  const keys = Object.keys(value).sort((a, b) => compareText(original(a), original(b)));
  return `{${keys.map((key) => `${canonicalJson(key)}:${canonicalJson(value[key])}`).join()}}`;
}

const LONG_INTEGER =
  /("@type"\s*:\s*"[^"@]*"\s*,\s*)?("@value"\s*:\s*)(-?\d{16,})(?![.\deE])(\s*,\s*"@type"\s*:\s*"[^@])?/g;

/** JSON's parser rounds an integer past 2^53. Beside its `@type`, as rdflib writes one, a string means the same. */
export const withLongIntegersQuoted = (json: string): string =>
  json.replace(LONG_INTEGER, (whole, before = '', key, digits, after = '') =>
    before || after ? `${before}${key}"${digits}"${after}` : whole,
  );

/** From 10^21 on, JSON-LD makes a number a double, which is expected to be rounded. */
export const mayBeRounded = (value: unknown): boolean =>
  typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) < 1e21;
