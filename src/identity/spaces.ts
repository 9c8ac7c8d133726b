import type { Identity } from '../uri/index.js';

/** A file that each record has in a folder of its own, such as `ann/foaf.rdf#me` or `ann/profile/card#me`. */
const OWN_FILE = /\/(?:foaf(?:\.\w+)?#\w+|(?:profile\/)?(?:index|card|profile|about)(?:\.\w+)?#(?:me|this|i|person))$/
  .source;
/** One that is not the last, and does not look like an identifier. */
const FOLDER = `/(?![^/?#]*\\d{3})[A-Za-z][^/?#]*(?=/[^/?#])(?!${OWN_FILE})`;
/** Such as `GO_` or `mesh:`, before a number. */
const CODE = /\/(?:[A-Z]{2}[A-Za-z]*_(?=\d{4,}$)|[A-Za-z][\w.]*:(?=[A-Z]{0,3}\d+$))/.source;
const HIERARCHICAL = new RegExp(`^[a-z][\\w+.-]*://(?:www\\.)?([^/?#]+)((?:${FOLDER})*)(${CODE})?`);
const OPAQUE = /^(?:urn:)?[a-z][\w+.-]*:/;
/** These are addresses, and nobody keeps a record for each. */
const NO_ISSUER = new Set(['mailto:', 'tel:', 'file:', 'tag:']);

/** Who issued an identifier that no rule knows, as far as its URI shows: `nomisma.org/id` or `urn:isbn:`. */
export function apparentSpaceOf(uri: string): string | undefined {
  const parts = HIERARCHICAL.exec(uri);
  if (parts) return parts[1]! + parts[2]! + (parts[3] ?? '');
  const scheme = OPAQUE.exec(uri)?.[0];
  return scheme === undefined || NO_ISSUER.has(scheme) ? undefined : scheme;
}

/** The name of a URI's identifier space. It is the same for all variants. */
export const spaceOf = ({ key, match }: Identity): string | undefined => match?.space ?? apparentSpaceOf(key);

/** A node's space is stored as one number: 0 for none, else a hash of its name, and one bit for its authority's habit. */
export const spaceCode = (hash: number, rarelyDuplicates: boolean): number =>
  (hash & 0x3ffffffe || 2) | Number(rarelyDuplicates);

export const rarelyDuplicates = (space: number): boolean => (space & 1) === 1;

/** Blank nodes are weighed as one space, so that two of them can be rival records. No `spaceCode` is this high. */
export const BLANK_SPACE = 2 ** 30;

/** Whether somebody issues the identifiers of this space, and so would seldom give one thing two. */
export const isIssued = (space: number): boolean => space !== 0 && space !== BLANK_SPACE;
