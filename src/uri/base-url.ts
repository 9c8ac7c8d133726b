import { canonicalize } from './canonical/canonicalize.js';

export const BASE_URL_RULE = 'A base URL is an http or https URL with no user, query or fragment';

/** Canonical, and with no final slash. Undefined if it breaks the rule. Throws `invalid-uri`. */
export function asBaseUrl(uri: string): string | undefined {
  const url = canonicalize(uri).replace(/\/$/, '');
  return /^https?:\/\/[^/?#@]+(?:\/[^?#]*)?$/.test(url) && URL.canParse(url) ? url : undefined;
}
