import type { AuthorityRule } from './authority-rule.js';
import { detached } from './identifier-space.js';
import { Inheritance } from './inheritance.js';
import { type Amend, KnownNamespaces, type NamespaceTables } from './known-namespaces.js';
import { compileMatcher, isResolver } from './matcher.js';
import type { Matched, Matcher, RulePattern } from './matcher.js';
import { compilePageViews } from './page-views.js';
import { originOf } from './pattern.js';
import { PatternsByOrigin } from './patterns-by-origin.js';

/** All that bears on the URIs of one scheme and host. */
interface Site {
  patterns: RulePattern[];
  matchers: Matcher[];
  /** The user's patterns come before this one. */
  firstBuiltIn: number;
  pageViews: Matcher | undefined;
  amend: Amend;
  /** A user's rule or a URI synonym applies here, so what a built-in rule gives may change again. */
  isCustomised: boolean;
}

/** Most hosts of a crawl are this one. */
const UNKNOWN_SITE: Site = {
  patterns: [],
  matchers: [],
  firstBuiltIn: 0,
  pageViews: undefined,
  amend: (_uri, _canonical, ruled) => ruled,
  isCustomised: false,
};

/** Data can name any number of hosts, so the memory of them is bounded. */
const MOST_ORIGINS = 10_000;

/** Finds the first pattern that matches a URI, trying only those for its scheme and host. */
export class RuleIndex {
  private readonly patterns: PatternsByOrigin;
  private readonly known: KnownNamespaces;
  private readonly inheritance: Inheritance;
  private sites = new Map<string, Site>();
  /** One pattern can be that of thousands of hosts. */
  private readonly compiled = new Map<RulePattern, Matcher>();
  private lastOrigin: string | undefined;
  private lastSite = UNKNOWN_SITE;

  constructor(
    rules: readonly AuthorityRule[],
    private readonly userRuleCount: number,
    tables: NamespaceTables,
  ) {
    this.patterns = new PatternsByOrigin(rules);
    this.known = new KnownNamespaces(tables, rules, (uri) => firstMatch(this.siteAt(originOf(uri)), uri, uri));
    this.inheritance = new Inheritance(rules, {
      thingsAt: (origin) =>
        this.patterns.at(origin).filter(({ rank, role }) => rank >= userRuleCount && role === 'thing'),
      match: (uri) => {
        const site = this.siteAt(originOf(uri));
        return firstMatch(site, uri, uri, site.firstBuiltIn)?.match;
      },
    });
  }

  /** `uri` is under the standards' normalisations, and `origin` is its origin. */
  match(uri: string, origin: string, canonical: string): Matched | undefined {
    const site = this.siteAt(origin);
    let matched = firstMatch(site, uri, canonical);
    if (matched?.match.role === 'thing' && !site.isCustomised) return matched;
    if (matched?.key === uri && matched.match.rank < this.userRuleCount) matched = this.inheritance.apply(matched);
    return site.amend(uri, canonical, matched);
  }

  siteAt(origin: string): Site {
    // An import names its URIs in order, and comparing is quicker than hashing.
    if (this.lastOrigin === origin) return this.lastSite;
    let site = this.sites.get(origin);
    if (!site) {
      if (this.sites.size === MOST_ORIGINS) this.sites = new Map();
      this.sites.set(detached(origin), (site = this.collect(origin)));
    }
    this.lastOrigin = origin;
    return (this.lastSite = site);
  }

  private readonly matcherOf = (pattern: RulePattern): Matcher => {
    if (!this.compiled.has(pattern)) this.compiled.set(pattern, this.compile(pattern));
    return this.compiled.get(pattern)!;
  };

  private compile(pattern: RulePattern): Matcher {
    const matcher = compileMatcher(pattern, this.known.expand);
    if (!isResolver(pattern)) return matcher;
    // A CURIE of an authority's thing is a spelling of that thing, in one step.
    return (uri, canonical) => {
      const expanded = matcher(uri, canonical);
      if (expanded === undefined || expanded.key === uri) return expanded;
      const { patterns, matchers } = this.siteAt(originOf(expanded.key));
      for (let at = 0; at < patterns.length; at++) {
        const thing = patterns[at]!.role === 'thing' ? matchers[at]!(expanded.key, canonical) : undefined;
        if (thing) return thing;
      }
      return expanded;
    };
  }

  private collect(origin: string): Site {
    const patterns = this.patterns.at(origin);
    if (patterns.length === 0 && !this.known.hasAnyAt(origin)) return UNKNOWN_SITE;
    const { matcherOf } = this;
    // Most URIs of a host match one of its first patterns, so the others are compiled when they are reached.
    const matchers: Matcher[] = patterns.map(
      (pattern, at) => (uri, canonical) => (matchers[at] = matcherOf(pattern))(uri, canonical),
    );
    const viewed = patterns.filter(({ rule }) => rule.anyQueryOrFragment);
    const { amend, hasSynonyms } = this.known.compile(detached(origin));
    const firstBuiltIn = patterns.filter(({ rank }) => rank < this.userRuleCount).length;
    const site: Site = {
      patterns,
      matchers,
      firstBuiltIn,
      pageViews:
        viewed.length === 0
          ? undefined
          : (uri, canonical) => (site.pageViews = compilePageViews(viewed, matcherOf))(uri, canonical),
      amend,
      isCustomised: firstBuiltIn > 0 || hasSynonyms,
    };
    return site;
  }
}

function firstMatch({ matchers, pageViews }: Site, uri: string, canonical: string, from = 0): Matched | undefined {
  let officialSpelling: Matched | undefined;
  let finishedRank = -1;
  for (let at = from; at < matchers.length; at++) {
    const matched = matchers[at]!(uri, canonical);
    if (matched === undefined || matched.match.rank === finishedRank) continue;
    // A rule that only respells leaves its official spelling to later rules, which may know the kind.
    if (matched.match.role !== 'spelling' || matched.key !== uri) return matched;
    officialSpelling ??= matched;
    finishedRank = matched.match.rank;
  }
  return pageViews?.(uri, canonical) ?? officialSpelling;
}
