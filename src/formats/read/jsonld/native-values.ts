import { XSD } from '../../../common/vocabulary.js';

/** The text of a JSON value under a datatype: https://www.w3.org/TR/json-ld11-api/#object-to-rdf-conversion */
export function lexicalForm(value: string | number | boolean, datatype: string | undefined): string {
  const isDouble = typeof value === 'number' && (value % 1 !== 0 || Math.abs(value) >= 1e21 || datatype === XSD.double);
  if (!isDouble) return String(value);
  const [mantissa = '', exponent] = value.toExponential().split('e');
  return `${mantissa.includes('.') ? mantissa : `${mantissa}.0`}E${Number(exponent)}`;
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
