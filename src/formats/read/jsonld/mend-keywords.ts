import { isRecord } from '../../../common/is-record.js';
import type { Contexts } from './contexts.js';
import { standInForNonIri } from './stand-ins.js';

/** The processor's codes for the errors that `mendKeywords` may cure. */
export const KEYWORD_ERRORS = ['invalid @id value', 'invalid type value', 'colliding keywords'];

const asString = (value: unknown): string => (typeof value === 'string' ? value : standInForNonIri(value));

/**
 * Web pages often have an id or a type that is no string, or an `id` beside their `@id`, and the processor gives up
 * there. Afterwards a null is no value, and any other such value costs only its statements. `onDropped` gets each
 * second key for an id that said something else.
 */
export function mendKeywords(value: unknown, contexts: Contexts, onDropped: (key: string) => void): void {
  if (Array.isArray(value)) for (const item of value) mendKeywords(item, contexts, onDropped);
  if (!isRecord(value)) return;
  const id = value['@id'];
  for (const [key, inner] of Object.entries(value)) {
    const keyword = contexts.keywordOf(key);
    const given = [inner].flat().filter((item) => item !== null);
    if (!keyword) {
      if (key !== '@context' && !contexts.holdsLiteral(key)) mendKeywords(inner, contexts, onDropped);
    } else if (given.length === 0) delete value[key];
    else if (keyword === '@type') value[key] = given.length > 1 ? given.map(asString) : asString(given[0]);
    else if (key === '@id' || typeof id !== 'string') value[key] = asString(inner);
    else {
      if (inner !== id) onDropped(key);
      delete value[key];
    }
  }
}
