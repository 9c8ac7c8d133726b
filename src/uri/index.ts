export type {
  AuthorityRule,
  DocumentForm,
  Form,
  Placeholder,
  PlaceholderType,
  ThingForm,
} from './rules/authority-rule.js';
export { BUILT_IN_RULES } from './rules/built-in-rules.js';
export { canonicalize } from './canonical/canonicalize.js';
export type { PartName, PartSpan } from './syntax/components.js';
export { maskPassword } from './syntax/mask-password.js';
export { NULL_WORDS } from './authorities/forms.js';
export { resolverOrigins } from './rules/patterns-by-origin.js';
export { namespaceRule } from './rules/namespace-rule.js';
export { assertStorable, documentOf, isStorable, parseUri, uriSpans, type ParsedUri } from './syntax/parse.js';
export { MAX_URI_LENGTH } from './syntax/plain-uri.js';
export { DEFAULT_PREFIXES, RESERVED_SCHEMES, createPrefixMap, type PrefixMap } from './prefix-map.js';
export { resolveReference } from './syntax/resolve-reference.js';
export { unregisteredScheme } from './syntax/schemes.js';
export type { Identity, RuleMatch, UriRules } from './rules/rule-types.js';
export { similarityForm } from './canonical/similarity.js';
export { createUriRules, type UriRuleOptions } from './rules/uri-rules.js';
