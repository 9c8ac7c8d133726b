import type { Config } from '../../identity/config.js';
import { type AuthorityRule, BUILT_IN_RULES } from '../../uri/index.js';
import { invalidRule } from '../../uri/rules/check-rule.js';
import type { Policy } from '../state/policy.js';

/** How regular expressions, routers and `printf` refer to a value. */
const FOREIGN_PLACEHOLDER = /\$\d|%s|\*|(?<=\/):[a-z]+/;

function faultIn(official: string, others: string[], policy: Policy): string | undefined {
  const foreign = official.includes('{') ? undefined : FOREIGN_PLACEHOLDER.exec(official)?.[0];
  if (foreign && others.some((other) => other.includes('{')))
    return `every identifier would become the one URI ${official}; write {name} in place of ${foreign}`;
  const expanded = policy.expand(official);
  return expanded === official ? undefined : `a pattern is no CURIE; write ${expanded} in place of ${official}`;
}

/** These are almost surely slips. A rule that is stored already is let be, so that its registry stays usable. */
export function checkNewRules(stored: readonly AuthorityRule[], policy: Policy): void {
  const known = new Set(stored.map((rule) => JSON.stringify(rule)));
  for (const rule of policy.config.rules.filter((rule) => !known.has(JSON.stringify(rule)))) {
    for (const { official, others = [] } of [rule.things, rule.documents, rule.spellings].flatMap(
      (forms) => forms ?? [],
    )) {
      const fault = faultIn(official, others, policy);
      if (fault) throw invalidRule(rule.name, fault);
    }
  }
}

/** A rule that is removed need no longer be turned off. */
export function stillDisabled(stored: readonly AuthorityRule[], { rules, disabledRules }: Config): string[] {
  const isIn = (some: readonly AuthorityRule[], name: string): boolean => some.some((rule) => rule?.name === name);
  return disabledRules.filter((name) => !isIn(stored, name) || isIn(rules, name) || isIn(BUILT_IN_RULES, name));
}
