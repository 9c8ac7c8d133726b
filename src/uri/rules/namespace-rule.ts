import type { AuthorityRule } from './authority-rule.js';
import { BUILT_IN_RULES } from './built-in-rules.js';
import { applySteps, canonicalSteps } from '../canonical/canonicalize.js';
import { isNormalWebUri } from '../syntax/plain-uri.js';
import { isStorable, parseAbsolute } from '../syntax/parse.js';
import { escapePattern } from './pattern.js';
import { patternsOf } from './patterns-by-origin.js';
import { STANDARD_RULES } from '../canonical/standard-rules.js';

/** Stands for the identifier while a namespace is normalised, since sorting a query can move it. */
const STAND_IN = '0-local-identifier-0';

/** How the name of such a rule starts. */
export const ALIAS_NAME = 'namespace ';

/** A rule that makes namespaces spellings of one, which is as a rule the first. Throws `invalid-uri`. */
export function namespaceRule(first: string, rest: readonly string[]): AuthorityRule {
  const official = officialAmong(first, rest);
  const others = official === first ? rest : [first, ...rest.filter((other) => other !== official)];
  const target = patternFor(official);
  // One namespace may lie inside another, so the longest is tried first. The official one takes its turn among them.
  const patterns = [...new Set([target, ...others.map(patternFor)])].sort((a, b) => b.length - a.length);
  return {
    name: ALIAS_NAME + [official, ...others].join(' = '),
    description: `A spelling of the namespace ${official}`,
    placeholders: { id: 'text' },
    spellings: [{ official: target, others: patterns }],
  };
}

/** An authority's pages give way to its things, or the rule would turn every one of the things into a document. */
function officialAmong(first: string, rest: readonly string[]): string {
  const patterns = BUILT_IN_RULES.flatMap(patternsOf);
  const holds = (namespace: string, wanted: string): boolean =>
    patterns.some(({ role, pattern }) => role === wanted && pattern.startsWith(escapePattern(namespace)));
  const holdsOnlyPages = holds(first, 'document') && !holds(first, 'thing');
  return (holdsOnlyPages && rest.find((other) => holds(other, 'thing'))) || first;
}

const patternFor = (namespace: string): string => escapePattern(withStandIn(namespace)).replace(STAND_IN, '{id}');

const withStandIn = (namespace: string): string =>
  applySteps([...canonicalSteps(new Set()), ...STANDARD_RULES], parseAbsolute(namespace + STAND_IN));

/** What comes before and after an identifier of the namespace, as patterns see it. Undefined if it can have none. */
export function aroundIdentifier(namespace: string): [before: string, after: string] | undefined {
  if (isNormalWebUri(namespace)) return [namespace, ''];
  const parts = isStorable(namespace + STAND_IN) ? withStandIn(namespace).split(STAND_IN) : [];
  return parts.length === 2 ? [parts[0]!, parts[1]!] : undefined;
}
