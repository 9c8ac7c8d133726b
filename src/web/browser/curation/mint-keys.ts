import type { Fields } from '../../components/controls.js';
import { site } from '../dom.js';

// Until a minting is known to have succeeded, every attempt with that label carries one key, from any tab. So a retry
// of one whose answer was lost finds the first URI.

const KEY_BYTES = 16;

const placeOf = ({ label = '' }: Fields): string => `referent-mint-key:${site.root}:${label}`;

const newKey = (): string => crypto.getRandomValues(new Uint8Array(KEY_BYTES)).join('-');

/** A write must carry the key of its preview, which starts no attempt and so stores nothing. */
let unsent = newKey();

export function mintKeyFor(fields: Fields, isPreview: boolean): string {
  const key = localStorage.getItem(placeOf(fields)) ?? unsent;
  if (isPreview) return key;
  localStorage.setItem(placeOf(fields), key);
  unsent = newKey();
  return key;
}

export const forgetMintKey = (fields: Fields): void => localStorage.removeItem(placeOf(fields));
