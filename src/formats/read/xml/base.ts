import type { SaxesTagNS } from 'saxes';
import { resolveAgainst } from '../resolve-against.js';
import type { VagueReferences } from '../vague-reference.js';

/** https://www.w3.org/TR/xmlbase/#resolution */
export function baseOf(tag: SaxesTagNS, inherited: string | undefined, vague: VagueReferences): string | undefined {
  const written = tag.attributes['xml:base']?.value;
  if (written === undefined) return inherited;
  const base = resolveAgainst(written, inherited);
  vague.declare(written, base);
  return base;
}
