import type { Matched, Matcher, RulePattern } from './matcher.js';
import { parseTemplate } from './pattern.js';

/** A page's own parameter may lie among others, but only so many are tried. */
const MOST_PAIRS = 12;

/**
 * Knows a page under a query or a fragment that no pattern has, such as `…/wiki/Q42?uselang=fr#sitelinks`. That is
 * another document than the plain page, about the same thing. A thing's URI with a query is such a page too.
 */
export function compilePageViews(patterns: RulePattern[], matcherOf: (pattern: RulePattern) => Matcher): Matcher {
  const matchersOf = (wanted: (pattern: RulePattern) => boolean): Matcher[] => patterns.filter(wanted).map(matcherOf);
  const pages = matchersOf(({ role }) => role === 'document');
  const pagesOfNames = matchersOf(
    ({ form, rule }) => form?.topic !== undefined && hasFreeText({ pattern: form.topic, rule }),
  );
  const things = matchersOf((pattern) => pattern.role === 'thing' && !hasFreeText(pattern));
  const first = (matchers: Matcher[], uri: string): Matched | undefined => {
    for (const matcher of matchers) {
      const matched = matcher(uri, uri);
      if (matched) return matched;
    }
    return undefined;
  };

  return (uri, canonical) => {
    const pathEnd = uri.search(/[?#]/);
    if (pathEnd < 0) return undefined;
    const [path, tail] = [uri.slice(0, pathEnd), uri.slice(pathEnd)];
    const query = tail.split('#', 1)[0]!;
    const pairs = query === '' ? [] : query.slice(1).split('&', MOST_PAIRS);
    for (const kept of new Set([query, ...pairs.map((pair) => `?${pair}`), ''])) {
      const page = first(pages, path + kept);
      if (page === undefined) continue;
      // `page/Why_Me?` and `page/C#` are not about what `page/Why_Me` and `page/C` are.
      const isName = /^(?:#|\?[^=]*)$/.test(tail) && first(pagesOfNames, path) !== undefined;
      const { rule, rank, role } = page.match;
      if (isName) return { canonical, key: uri, match: { rule, rank, role } };
      const officialPath = page.key.split(/[?#]/, 1)[0]!;
      return { canonical, key: page.key === officialPath + kept ? officialPath + tail : uri, match: page.match };
    }
    const thing = query === '' ? undefined : first(things, path);
    if (thing === undefined) return undefined;
    const { rule, rank, role } = thing.match;
    const match = role === 'thing' ? { rule, rank, role: 'document' as const, topic: thing.key } : thing.match;
    return { canonical, key: /[?#]/.test(thing.key) ? uri : thing.key + tail, match };
  };
}

/** In a name such as DBpedia's, a question mark is as a rule part of the name. */
const hasFreeText = ({ pattern, rule }: Pick<RulePattern, 'pattern' | 'rule'>): boolean =>
  parseTemplate(pattern, rule).slots.some(({ type }) => type === 'path' || type === 'text' || type === 'segment');
