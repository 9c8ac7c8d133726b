import type { Identity } from '../uri/index.js';
import { RULE_FAMILIES, type RuleFamily } from '../uri/rules/authority-rule.js';
import { endsInNullWord } from './null-endings.js';

export const KINDS = ['unknown', 'thing', 'document', 'ambiguous'] as const;
export type Kind = (typeof KINDS)[number];

// What is known of a term, as bits. A node is a URI with all its variants, and its first term holds what they share.
export const IS_URI = 1;
export const IS_BLANK = 1 << 1;
export const IS_HASH_URI = 1 << 2;
export const IS_CANONICAL = 1 << 3;
export const IS_OFFICIAL = 1 << 4;
export const RULE_THING = 1 << 5;
export const RULE_DOCUMENT = 1 << 6;
/** It is an authority's page, and the rule knows which thing it is about. */
const RULE_TOPIC = 1 << 7;
/** It is a bare namespace, or has something else than a valid identifier after one. */
const NO_IDENTIFIER = 1 << 8;
/** It ends in a word such as `None`, which may or may not be a real name. */
export const NULL_NAMED = 1 << 9;
/** Three bits for what the rule says that it names: a place in `RULE_FAMILIES`, from 1. */
const RULE_FAMILY_SHIFT = 10;

/** It has a label or a part of a name, so it may be a publisher's record. */
export const LABELLED = 1 << 13;

export const REGISTERED_THING = 1 << 14;
export const REGISTERED_DOCUMENT = 1 << 15;
export const TYPED_THING = 1 << 16;
/** A book, an article or the like, by its type. It is a thing, though it may be about others. */
export const TYPED_WORK = 1 << 17;
/** A web page, an image or the like, by its type. */
export const TYPED_PAGE = 1 << 18;
/** It is a `foaf:Document`, as every book and article is in BIBO. */
export const TYPED_ANY_DOCUMENT = 1 << 19;
/** It has a page, or is some page's topic. That suggests a thing, but a document can be described too. */
export const DESCRIBED = 1 << 20;
export const DESCRIBES = 1 << 21;
export const RETIRED = 1 << 22;
/** A curator pinned it. This bit is on that one spelling, and not on its node. */
export const PINNED = 1 << 23;
/** An imported link maps it to another namespace, or another namespace to it. See `preference.ts`. */
export const LINK_SUBJECT = 1 << 24;
export const LINK_OBJECT = 1 << 25;

// The families that its types allow. Organisations and places are one, since a museum or a country is both.
export const PERSON = 1 << 26;
export const ORGANISATION_OR_PLACE = 1 << 27;
export const EVENT = 1 << 28;
/** A product, or a whole work such as a book. */
export const ARTEFACT = 1 << 29;
/** An article or a chapter. */
export const PIECE = 1 << 30;

/** It is the `schema:url` of a blank document. */
export const STANDS_IN = 1 << 31;

export const IS_RESOURCE = IS_URI | IS_BLANK;
export const REGISTERED = REGISTERED_THING | REGISTERED_DOCUMENT;
export const TYPED_DOCUMENT = TYPED_PAGE | TYPED_ANY_DOCUMENT;
export const ANY_WORK = ARTEFACT | PIECE;
export const FAMILIES = PERSON | ORGANISATION_OR_PLACE | EVENT | ARTEFACT | PIECE;
/** The bits that follow from a node's own statements, labels aside. */
export const EVIDENCE = ~(REGISTERED_THING - 1) & ~STANDS_IN;

export const isBlankNode = (traits: number): boolean => (traits & IS_BLANK) !== 0;
export const isHashUri = (traits: number): boolean => (traits & IS_HASH_URI) !== 0;
export const lacksIdentifier = (traits: number): boolean => (traits & NO_IDENTIFIER) !== 0;
export const hasTopic = (traits: number): boolean => (traits & RULE_TOPIC) !== 0;

const RULE_TRAITS = {
  thing: RULE_THING,
  document: RULE_DOCUMENT,
  namespace: NO_IDENTIFIER,
  invalid: NO_IDENTIFIER,
  spelling: 0,
};

export const FAMILIES_OF: Record<RuleFamily, number> = {
  person: PERSON,
  organisation: ORGANISATION_OR_PLACE,
  place: ORGANISATION_OR_PLACE,
  work: ANY_WORK,
  book: ARTEFACT,
};
const RULED_FAMILIES = [0, ...RULE_FAMILIES.map((family) => FAMILIES_OF[family])];

export function traitsOfUri(spelling: string, { canonical, key, match }: Identity): number {
  const hasFragment = spelling.includes('#');
  let traits = IS_URI | (canonical === spelling ? IS_CANONICAL : 0) | (hasFragment ? IS_HASH_URI : 0);
  if (match) {
    traits |= RULE_TRAITS[match.role] | (canonical === key ? IS_OFFICIAL : 0);
    if (match.topic !== undefined) traits |= RULE_TOPIC;
    if (match.names) traits |= (RULE_FAMILIES.indexOf(match.names) + 1) << RULE_FAMILY_SHIFT;
  }
  return !(traits & (RULE_DOCUMENT | NO_IDENTIFIER)) && endsInNullWord(key, hasFragment) ? traits | NULL_NAMED : traits;
}

/** It ends in a word such as `None`, and neither a rule nor a curator says that it names something. Anything fits a DOI. */
export const mayBePlaceholder = (traits: number): boolean =>
  (traits & (NULL_NAMED | REGISTERED)) === NULL_NAMED && (!(traits & RULE_THING) || isRuledWork(traits));

export const ruledFamiliesOf = (traits: number): number => RULED_FAMILIES[(traits >>> RULE_FAMILY_SHIFT) & 7]!;

/** It is a DOI, an ISBN or the like. */
export const isRuledWork = (traits: number): boolean => (ruledFamiliesOf(traits) & ARTEFACT) !== 0;

/** The families that it may be of, by its types and its rule, or 0 where nothing is known. */
export function familiesOf(traits: number): number {
  const ruled = ruledFamiliesOf(traits);
  return traits & ruled || (traits & FAMILIES) | ruled;
}

/** A node's own kind, before its cluster has a say. */
export function kindOf(traits: number): Kind {
  if (traits & REGISTERED_THING) return traits & REGISTERED_DOCUMENT ? 'ambiguous' : 'thing';
  if (traits & REGISTERED_DOCUMENT) return 'document';
  if (traits & RULE_THING) return 'thing';
  if (traits & RULE_DOCUMENT) return 'document';
  // A blank article with a topic is how a web page describes itself, as Wikipedia's do.
  const mayHaveTopic = traits & TYPED_WORK && (traits & TYPED_THING || !isBlankNode(traits));
  if (isTypedAsDocument(traits) || traits & (STANDS_IN | (mayHaveTopic ? 0 : DESCRIBES)))
    return traits & TYPED_THING ? 'ambiguous' : 'document';
  return traits & (TYPED_THING | TYPED_WORK | DESCRIBED) ? 'thing' : 'unknown';
}

/** A book or a paper is a thing, though some vocabularies count it among the documents. */
export function isTypedAsDocument(traits: number): boolean {
  if (!(traits & TYPED_ANY_DOCUMENT)) return (traits & TYPED_PAGE) !== 0;
  const isPublication = (traits & TYPED_WORK && traits & TYPED_THING) || isRuledWork(traits);
  return !isPublication || (traits & (TYPED_PAGE | (FAMILIES & ~ANY_WORK))) !== 0;
}

export type KindConflict = 'ambiguous-kind' | 'type-disagrees';

export function kindConflictOf(traits: number): KindConflict | undefined {
  if (kindOf(traits) === 'ambiguous') return 'ambiguous-kind';
  if (traits & REGISTERED) return undefined;
  const disagrees = traits & RULE_THING ? isTypedAsDocument(traits) : traits & RULE_DOCUMENT && traits & TYPED_THING;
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
