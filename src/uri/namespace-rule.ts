import type { AuthorityRule } from './authority-rule.js';
import { applySteps, canonicalSteps } from './canonicalize.js';
import { parseAbsolute } from './parse.js';
import { escapePattern } from './pattern.js';
import { STANDARD_RULES } from './standard-rules.js';

/** Stands for the identifier while a namespace is normalised, since sorting a query can move it. */
const STAND_IN = '0-local-identifier-0';

/** A rule that makes the `others` spellings of the `official` namespace. Throws `invalid-uri`. */
export function namespaceRule(official: string, others: readonly string[]): AuthorityRule {
  const target = patternFor(official);
  // One namespace may lie inside another, so the longest is tried first. The official one takes its turn among them.
  const patterns = [...new Set([target, ...others.map(patternFor)])].sort((a, b) => b.length - a.length);
  return {
    name: `namespace ${[official, ...others].join(' = ')}`,
    description: `A spelling of the namespace ${official}`,
    placeholders: { id: 'text' },
    spellings: [{ official: target, others: patterns }],
  };
}

function patternFor(namespace: string): string {
  const normal = applySteps([...canonicalSteps(new Set()), ...STANDARD_RULES], parseAbsolute(namespace + STAND_IN));
  return escapePattern(normal).replace(STAND_IN, '{id}');
}
