import { ReferentError } from '../../errors.js';
import { assertStorable } from '../../uri/index.js';
import type { View } from '../index/view.js';

/** A URI or CURIE that a user typed, as a URI that may be stored. */
export function storableUri(view: View, value: string): string {
  if (typeof value !== 'string') throw new ReferentError('invalid-uri', `A URI is a string, not ${typeof value}.`);
  const uri = view.settings.expand(value);
  assertStorable(uri);
  return uri;
}
