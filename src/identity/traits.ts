import { type Identity, NULL_WORDS } from '../uri/index.js';

export const KINDS = ['unknown', 'thing', 'document', 'ambiguous'] as const;
export type Kind = (typeof KINDS)[number];

// What is known of a term, as bits. A node is a URI with all its variants, and its first term holds what they share.
export const IS_URI = 1;
/** A blank node, or with `IS_URI` a hash URI. Every bit is taken, so see `isBlankNode` and `isHashUri`. */
export const BLANK_OR_HASH = 1 << 1;
export const IS_CANONICAL = 1 << 2;
export const IS_OFFICIAL = 1 << 3;
export const RULE_THING = 1 << 4;
export const RULE_DOCUMENT = 1 << 5;
/** Its identifier is missing, or looks so. Every bit is taken, so see `lacksIdentifier` and `mayBePlaceholder`. */
const RULE_NAMESPACE = 1 << 6;
const RULE_RANK_SHIFT = 7;
export const RULE_RANKS = 1 << 10;

export const REGISTERED_THING = 1 << 17;
export const REGISTERED_DOCUMENT = 1 << 18;
/** By its types, it is a thing that may be a person, or something else. A type such as `foaf:Agent` gives both. */
export const MAY_BE_PERSON = 1 << 19;
export const MAY_BE_OTHER = 1 << 26;
export const TYPED_THING = MAY_BE_PERSON | MAY_BE_OTHER;
export const TYPED_DOCUMENT = 1 << 20;
/** It has a page, or is some page's topic. That suggests a thing, but a document can be described too. */
export const DESCRIBED = 1 << 21;
export const DESCRIBES = 1 << 22;
export const RETIRED = 1 << 23;
/** A curator pinned it. This bit is on that one spelling, and not on its node. */
export const PINNED = 1 << 24;
/** It is the `schema:url` of a blank document. */
export const STANDS_IN = 1 << 25;

/** The rule knows more than the kind. Every bit is taken, so see `hasTopic` for a page and `isRuledWork` for a thing. */
const RULE_DETAIL = 1 << 27;
/** An imported link maps it to another namespace, or another namespace to it. See `preference.ts`. */
export const LINK_SUBJECT = 1 << 28;
export const LINK_OBJECT = 1 << 29;
/** A book, an article or the like, by its type. It is a thing, though it may be about others. */
export const TYPED_WORK = 1 << 31;

/** It has a label, so it may be a publisher's record. */
export const LABELLED = 1 << 30;

export const IS_RESOURCE = IS_URI | BLANK_OR_HASH;
export const REGISTERED = REGISTERED_THING | REGISTERED_DOCUMENT;
/** The bits that follow from a node's own statements. */
export const EVIDENCE = ((PINNED << 1) - REGISTERED_THING) | LINK_SUBJECT | LINK_OBJECT | TYPED_THING | TYPED_WORK;

export const isBlankNode = (traits: number): boolean => (traits & IS_RESOURCE) === BLANK_OR_HASH;
export const isHashUri = (traits: number): boolean => (traits & IS_RESOURCE) === IS_RESOURCE;

const RULE_TRAITS = {
  thing: RULE_THING,
  document: RULE_DOCUMENT,
  namespace: RULE_NAMESPACE,
  invalid: RULE_NAMESPACE,
  spelling: 0,
};

/** After a separator, or after a code such as `EFO_`. */
const NULL_WORD = `(?:[/#=:]|/[A-Z]{2,}_)(?:${NULL_WORDS.join('|')})(?:/|\\.html)?`;
/** R writes a missing value so. It is also Namibia, Naples and sodium, so it counts only where a record's id belongs. */
const R_ENDING = /(?:\/(?:entry|entity|id|item|record|person|people|author|gene)s?\/|\/[A-Z]{2,}_|id=|:)NA(?:#|$)/;
const LIST_OF_CODES = /countr|3166|iso|continent|region|code|ligand/i;
/** `?id=`, `/-`, `urn:issn:`, `{id}`, `[object Object]` and `0000-0000`. */
const UNFILLED = /\?\w*(?:id|Id|ID)=|[/:=]-|^urn:.*:|%7B\w+%7D|%5Bobject%20Object%5D|[/:=]0{4,}(?:-0{4,})+/.source;
const NULL_ENDING = new RegExp(`(?:${NULL_WORD}|${UNFILLED})(?:#|$)`);
/** Longer than any usual such ending. */
const ENDING_LENGTH = 40;
const LAST_CHARACTERS = NULL_WORDS.map((word) => word.at(-1)).join('') + '/=:-D';

/** This runs for every URI of an import, so most are passed over by their last characters. */
function endsInNullWord(key: string, hasFragment: boolean): boolean {
  if (!hasFragment && !LAST_CHARACTERS.includes(key.at(-1)!) && !key.endsWith('0000')) return false;
  const end = hasFragment ? key : key.slice(-ENDING_LENGTH);
  return NULL_ENDING.test(end) || (R_ENDING.test(end) && !LIST_OF_CODES.test(key));
}

export function traitsOfUri(spelling: string, { canonical, key, match }: Identity): number {
  const hasFragment = spelling.includes('#');
  let traits = IS_URI | (canonical === spelling ? IS_CANONICAL : 0) | (hasFragment ? BLANK_OR_HASH : 0);
  if (endsInNullWord(key, hasFragment)) {
    if (match?.role === 'thing') traits |= RULE_NAMESPACE;
    else if (!match || match.role === 'spelling') traits |= RULE_NAMESPACE | RULE_DETAIL;
  }
  if (!match) return traits;
  // A rule that only joins spellings, as an alias does, makes nothing an authority.
  const rank = match.role === 'spelling' ? 0 : Math.min(match.rank + 1, RULE_RANKS - 2);
  const ruled =
    RULE_TRAITS[match.role] | (match.topic !== undefined || match.isWork ? RULE_DETAIL : 0) | (rank << RULE_RANK_SHIFT);
  return traits | ruled | (canonical === key ? IS_OFFICIAL : 0);
}

/** It is an authority's page, and the rule knows which thing it is about. */
export const hasTopic = (traits: number): boolean => (traits & RULE_DETAIL) !== 0 && (traits & RULE_DOCUMENT) !== 0;

const IDENTIFIER_BITS = RULE_NAMESPACE | RULE_THING | RULE_DETAIL;

/** It is a bare namespace, or has something else than a valid identifier after one. */
export const lacksIdentifier = (traits: number): boolean => (traits & IDENTIFIER_BITS) === RULE_NAMESPACE;

/** It ends in a word such as `None`, which may or may not be a real name. */
export const isNullNamed = (traits: number): boolean => (traits & RULE_NAMESPACE) !== 0 && !lacksIdentifier(traits);

/** It ends in such a word, and neither a rule nor a curator says that it names something. */
export const mayBePlaceholder = (traits: number): boolean =>
  isNullNamed(traits) && !(traits & (RULE_THING | REGISTERED));

/** It is a DOI, an ISBN or the like. */
export const isRuledWork = (traits: number): boolean => (traits & RULE_DETAIL) !== 0 && (traits & RULE_THING) !== 0;

/** From 1, or 0 where no authority's rule matches. */
export function ruleRankOf(traits: number): number {
  return (traits >>> RULE_RANK_SHIFT) & (RULE_RANKS - 1);
}

/** A node's own kind, before its cluster has a say. */
export function kindOf(traits: number): Kind {
  if (traits & REGISTERED_THING) return traits & REGISTERED_DOCUMENT ? 'ambiguous' : 'thing';
  if (traits & REGISTERED_DOCUMENT) return 'document';
  if (traits & RULE_THING) return 'thing';
  if (traits & RULE_DOCUMENT) return 'document';
  // A blank article with a topic is how a web page describes itself, as Wikipedia's do.
  const mayHaveTopic = traits & TYPED_WORK && (traits & TYPED_THING || !isBlankNode(traits));
  if (traits & (TYPED_DOCUMENT | STANDS_IN | (mayHaveTopic ? 0 : DESCRIBES)))
    return traits & TYPED_THING ? 'ambiguous' : 'document';
  return traits & (TYPED_THING | TYPED_WORK | DESCRIBED) ? 'thing' : 'unknown';
}

export type KindConflict = 'ambiguous-kind' | 'type-disagrees';

export function kindConflictOf(traits: number): KindConflict | undefined {
  if (kindOf(traits) === 'ambiguous') return 'ambiguous-kind';
  if (traits & REGISTERED) return undefined;
  const disagrees = traits & RULE_THING ? traits & TYPED_DOCUMENT : traits & RULE_DOCUMENT && traits & TYPED_THING;
  return disagrees ? 'type-disagrees' : undefined;
}

/** Whether a cluster's summary can take in this change of a member, and need not be made anew. */
export function onlyAddsToCluster(before: number, after: number): boolean {
  const [was, is] = [kindOf(before), kindOf(after)];
  return (
    (was === is || (was === 'unknown' && is === 'thing')) &&
    kindConflictOf(before) === kindConflictOf(after) &&
    (before & RETIRED) === (after & RETIRED)
  );
}
