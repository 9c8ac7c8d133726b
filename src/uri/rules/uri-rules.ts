import { ReferentError, unlessRefused } from '../../common/errors.js';
import type { AuthorityRule } from './authority-rule.js';
import { BUILT_IN_RULES } from './built-in-rules.js';
import { applySteps, canonicalSteps } from '../canonical/canonicalize.js';
import type { Step } from '../canonical/canonicalize.js';
import { checkRulePatterns, checkRuleShape, invalidRule } from './check-rule.js';
import { recompose } from '../syntax/components.js';
import { type NamespaceTables, PREFIXES, URI_SYNONYMS } from './known-namespaces.js';
import type { Matched } from './matcher.js';
import { isStorable, parseAbsolute } from '../syntax/parse.js';
import { exampleFor, originOf } from './pattern.js';
import { isNormalWebUri } from '../syntax/plain-uri.js';
import { RuleIndex } from './rule-index.js';
import type { Identity, UriRules } from './rule-types.js';
import { settle } from './settle.js';
import { STANDARD_RULES } from '../canonical/standard-rules.js';

export interface UriRuleOptions extends NamespaceTables {
  /** The user's rules. They are tried in order, before the built-in ones. */
  rules?: readonly AuthorityRule[];
  /** Names of standard, built-in or user's rules. */
  disabledRules?: readonly string[];
}

type Trace = ReturnType<UriRules['trace']>;

/** Throws `invalid-config` for a malformed rule or an unknown name. */
export function createUriRules(options: UriRuleOptions = {}): UriRules {
  const { rules = [], disabledRules = [] } = options;
  checkOptions(rules, disabledRules);
  const isActive = ({ name }: { name: string }): boolean => !disabledRules.includes(name);
  const active = new ActiveRules(
    STANDARD_RULES.filter(isActive),
    rules.filter(isActive),
    BUILT_IN_RULES.filter(isActive),
    options,
  );
  for (const rule of rules.filter(isActive)) checkRulePatterns(rule, (uri) => active.normalize(uri));
  return {
    identify: (uri) => active.identify(uri),
    variantRules: (a, b) => active.variantRules(a, b),
    joinNamespaces: (a, b) => active.joinNamespaces(a, b),
    trace: (uri) => active.trace(uri),
  };
}

function checkOptions(rules: readonly unknown[], disabledRules: readonly string[]): void {
  if (!Array.isArray(rules) || !Array.isArray(disabledRules)) {
    throw new ReferentError('invalid-config', '"rules" and "disabledRules" must be lists');
  }
  const names = new Set(STANDARD_RULES.map((rule) => rule.name));
  rules.forEach((rule, index) => {
    checkRuleShape(rule, index);
    if (names.has(rule.name)) throw invalidRule(rule.name, 'another rule has this name; choose a new one');
    names.add(rule.name);
  });
  // A user's rule may share a built-in rule's name, or each new built-in rule could lock somebody out of a registry.
  for (const { name } of BUILT_IN_RULES) names.add(name);
  for (const name of disabledRules) {
    if (names.has(name)) continue;
    throw invalidRule(String(name), `there is no such rule to turn off; the rules are ${[...names].join(', ')}`);
  }
}

class ActiveRules implements UriRules {
  private readonly authorities: AuthorityRule[];
  private readonly canonicalSteps: Step[];
  private readonly userRuleCount: number;
  private readonly isCustomised: boolean;
  private builtIndex: RuleIndex | undefined;

  constructor(
    private readonly standardSteps: Step[],
    userRules: AuthorityRule[],
    builtInRules: AuthorityRule[],
    private readonly tables: NamespaceTables,
  ) {
    this.authorities = [...userRules, ...builtInRules];
    this.canonicalSteps = canonicalSteps(new Set(this.authorities.flatMap((rule) => rule.keepQueryOrder ?? [])));
    this.userRuleCount = userRules.length;
    this.isCustomised = userRules.length > 0 || Object.keys(tables.uriSynonyms ?? {}).length > 0;
  }

  private get index(): RuleIndex {
    return (this.builtIndex ??= new RuleIndex(this.authorities, this.userRuleCount, this.tables));
  }

  identify(uri: string): Identity {
    if (isNormalWebUri(uri)) {
      return this.applyAuthorities(uri, uri.slice(0, uri.indexOf('/', 'https://'.length)), uri);
    }
    const components = parseAbsolute(uri);
    const canonical = orSame(applySteps(this.canonicalSteps, components), uri);
    const normal = orSame(applySteps(this.standardSteps, components), canonical);
    return this.applyAuthorities(normal, originOf(normal), canonical);
  }

  trace(uri: string): Trace {
    const trace: Trace = [];
    const components = parseAbsolute(uri);
    let current = uri;
    for (const { name, description, apply } of [...this.canonicalSteps, ...this.standardSteps]) {
      apply(components);
      const result = recompose(components);
      if (result !== current) trace.push({ rule: name, description, result });
      current = result;
    }
    for (const { key, match } of settle(current, (next) => this.respell(next)).steps) {
      const { name, description = `The official spelling under the rule "${name}"` } =
        this.authorities[match.rank] ?? (match.rule === PREFIXES.name ? PREFIXES : URI_SYNONYMS);
      trace.push({ rule: name, description, result: key });
    }
    return trace;
  }

  variantRules(a: string, b: string): string[] {
    const [traceA, traceB] = [this.trace(a), this.trace(b)];
    const formsA = [a, ...traceA.map((step) => step.result)];
    const formsB = [b, ...traceB.map((step) => step.result)];
    // What happens after the two have become one plays no part.
    const meeting = formsA.findIndex((form) => formsB.includes(form));
    if (meeting < 0) return [];
    const steps = [...traceA.slice(0, meeting), ...traceB.slice(0, formsB.indexOf(formsA[meeting]!))];
    return [...new Set(steps.map((step) => step.rule))];
  }

  joinNamespaces(a: string, b: string): boolean {
    const thingAt = (uri: string): string | undefined => {
      if (!isStorable(uri)) return undefined;
      const { key, match } = this.identify(uri);
      return match?.topic ?? key;
    };
    // A rule may take only identifiers of some shape, so its own examples are tried.
    const examplesIn = (namespace: string): string[] =>
      this.index
        .siteAt(originOf(namespace))
        .patterns.map((pattern) => (pattern.form ? exampleFor(pattern) : ''))
        .flatMap((example) => (example.startsWith(namespace) ? [example.slice(namespace.length)] : []));
    const joins = (id: string): boolean => (thingAt(a + id) ?? a) === (thingAt(b + id) ?? b);
    return joins('1') || [...examplesIn(a), ...examplesIn(b)].some(joins);
  }

  /** The URI as patterns see it. */
  normalize(uri: string): string {
    return isNormalWebUri(uri) ? uri : applySteps([...this.canonicalSteps, ...this.standardSteps], parseAbsolute(uri));
  }

  private applyAuthorities(normal: string, origin: string, canonical: string): Identity {
    const matched = this.index.match(normal, origin, canonical);
    if (matched === undefined) return { canonical, key: normal };
    if (matched.key === normal && matched.match.topic === undefined) return matched;
    if (this.isFinal(matched)) return matched;

    const respell = (uri: string): Matched | undefined => this.respell(uri);
    const { key, match } = settle(normal, respell);
    if (match?.topic === undefined) return match ? { canonical, key, match } : { canonical, key };
    const topic = this.normalizeIfStorable(match.topic);
    return { canonical, key, match: { ...match, topic: topic && settle(topic, respell).key } };
  }

  /** Built-in rules that know a kind reach the key in one step, unless they uncover a dot segment. */
  private isFinal({ key, match }: Matched): boolean {
    if (match.role === 'spelling' || match.rank < this.userRuleCount || key.includes('/.')) return false;
    const isCustomisedAt = (uri: string | undefined): boolean =>
      uri !== undefined && this.index.siteAt(originOf(uri)).isCustomised;
    return !this.isCustomised || !(isCustomisedAt(key) || isCustomisedAt(match.topic));
  }

  private respell(uri: string): Matched | undefined {
    const matched = this.index.match(uri, originOf(uri), uri);
    if (matched === undefined || matched.key === uri) return matched;
    const key = this.normalizeIfStorable(matched.key);
    return key === undefined ? undefined : { ...matched, key };
  }

  /** A user's rule can move text to a part of the URI where it is not allowed. */
  private normalizeIfStorable(uri: string): string | undefined {
    return unlessRefused(
      () => this.normalize(uri),
      () => undefined,
    );
  }
}

/** Callers keep these strings by the million, so an unchanged one is shared. */
const orSame = (result: string, original: string): string => (result === original ? original : result);
