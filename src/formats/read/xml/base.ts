import type { SaxesTagNS } from 'saxes';
import { resolveAgainst } from '../resolve-against.js';

/** https://www.w3.org/TR/xmlbase/#resolution */
export function baseOf(tag: SaxesTagNS, inherited: string | undefined): string | undefined {
  const declared = tag.attributes['xml:base'];
  return declared ? resolveAgainst(declared.value, inherited) : inherited;
}
