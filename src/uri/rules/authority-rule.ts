import type { CHECK_DIGITS, CONVERSIONS } from './check-digits.js';

/**
 * What one authority's URIs mean, as plain JSON. A pattern is a whole URI in which `{name}` is a placeholder, `[text]`
 * is optional, and a backslash makes the next character literal. See docs/uris.md.
 */
export interface AuthorityRule {
  name: string;
  description?: string;
  /** The authority seldom gives one thing two identifiers in one identifier space. */
  rarelyDuplicates?: boolean;
  placeholders?: Record<string, PlaceholderType | Placeholder>;
  things?: ThingForm[];
  documents?: DocumentForm[];
  /** Variants that say nothing of kind. Later rules still apply to the official spelling. */
  spellings?: Form[];
  /** Spellings of a CURIE, each with two placeholders: the prefix, then the identifier. A known prefix is expanded. */
  resolvers?: Form[];
  /** What resolvers call this authority's namespaces. */
  prefixes?: Record<string, string>;
  /** Its pages stay pages under any query or fragment, and a thing's URI with a query is a page about it. */
  anyQueryOrFragment?: boolean;
  /** `of` is the identifier, written with placeholders. A URI that has them all and fails the check is invalid. */
  checkDigit?: { scheme: keyof typeof CHECK_DIGITS; of: string };
  /** Patterns for what lies in the identifier space and is no identifier. They are tried last. */
  invalid?: string[];
  /** Patterns for what a template leaves when the identifier is missing. */
  namespaces?: string[];
  /** Hosts on which the order of a query matters. */
  keepQueryOrder?: string[];
}

/** The spellings of one URI. */
export interface Form {
  /** A pattern with no optional parts. */
  official: string;
  /** Each has every placeholder of `official`. Any further placeholder does not matter. */
  others?: string[];
}

/** A `work` may be a book, an article or anything else that is published. */
export const RULE_FAMILIES = ['person', 'organisation', 'place', 'work', 'book'] as const;
export type RuleFamily = (typeof RULE_FAMILIES)[number];

export interface ThingForm extends Form {
  /** What every such URI names. It counts as a type, so a person is not made one with their paper. */
  names?: RuleFamily;
}

export interface DocumentForm extends Form {
  /** The pattern of the thing that the document is about. */
  topic?: string;
}

export type PlaceholderType = 'digits' | 'alphanumeric' | 'label' | 'segment' | 'path' | 'value' | 'text';

/** It has exactly one of `type`, `characters` and `oneOf`. */
export interface Placeholder {
  type?: PlaceholderType;
  /** Letters, digits, ranges of them and `._~`, with `-` last: `0-9X-`. */
  characters?: string;
  oneOf?: readonly string[];
  /** The characters that a value may start with, written like `characters`. */
  first?: string;
  /** Values that do not match. */
  except?: readonly string[];
  /** An exact number of characters. Otherwise, one or more. */
  length?: number;
  /** ASCII case does not matter, and the official spelling is in lower case. */
  ignoreCase?: boolean;
  /** Reserved characters that mean the same escaped or plain. The official spelling has them plain. */
  unescape?: string;
  /** Texts that the official spelling replaces, each with what it has instead. */
  replace?: Record<string, string>;
  convert?: keyof typeof CONVERSIONS;
  /** Each value is an identifier space of its own, as each OBO ontology is. It comes before the identifier. */
  namesSpace?: boolean;
}
