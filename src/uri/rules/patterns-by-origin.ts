import { groupBy } from '../../collections/maps.js';
import type { AuthorityRule, DocumentForm } from './authority-rule.js';
import { BUILT_IN_RULES } from './built-in-rules.js';
import type { RulePattern } from './matcher.js';
import { expandOptionalParts, originOf } from './pattern.js';
import type { RuleMatch } from './rule-types.js';

/** A pattern that still has its optional parts. */
type WrittenPattern = RulePattern & { isOfficial?: boolean };

function writtenPatternsOf(rule: AuthorityRule, rank: number): WrittenPattern[] {
  const ofForms = (role: RuleMatch['role'], forms: DocumentForm[] = []): WrittenPattern[] =>
    forms.flatMap((form) =>
      [form.official, ...(form.others ?? [])].map((pattern, at) => ({
        rule,
        rank,
        role,
        pattern,
        form,
        isOfficial: at === 0,
      })),
    );
  const ofPatterns = (role: RuleMatch['role'], patterns: string[] = []): RulePattern[] =>
    patterns.map((pattern) => ({ rule, rank, role, pattern }));
  return [
    ...ofForms('thing', rule.things),
    ...ofForms('document', rule.documents),
    ...ofForms('spelling', rule.spellings),
    ...ofForms('spelling', rule.resolvers),
    ...ofPatterns('namespace', rule.namespaces),
    ...ofPatterns('invalid', rule.invalid),
  ];
}

function expand({ isOfficial, ...written }: WrittenPattern): RulePattern[] {
  // Where the official pattern is among the others, it takes its turn there.
  if (isOfficial && written.form!.others?.flatMap(expandOptionalParts).includes(written.pattern)) return [];
  return expandOptionalParts(written.pattern).map((pattern) => ({ ...written, pattern }));
}

/** Every pattern of a rule, in the order in which they are tried. */
export const patternsOf = (rule: AuthorityRule, rank: number): RulePattern[] =>
  writtenPatternsOf(rule, rank).flatMap(expand);

/** How the URIs start whose meaning depends on the known prefixes: the origins of resolvers, up to any placeholder. */
export const resolverOrigins = (userRules: readonly AuthorityRule[]): string[] =>
  [...userRules, ...BUILT_IN_RULES]
    .flatMap(({ name, resolvers }) => patternsOf({ name, resolvers }, 0))
    .map(({ pattern }) => originOf(pattern).replaceAll('\\', '').split('{', 1)[0]!);

/** What an origin ends with if it fits the pattern, and whether a placeholder comes before that. */
function originEndOf(pattern: string): [end: string, isSuffix: boolean] {
  const origin = originOf(pattern).replaceAll('\\', '');
  const start = origin.lastIndexOf('}') + 1;
  return [origin.slice(start), start > 0];
}

const HOST_END = /^[\w[\]]+:\/\/(?:[^/?#]*[\]}])?([\w.-]*)\//;
const OPAQUE_SCHEME = /^[a-z]+:(?=[\w{]|$)/;

/** Plain text that ends every origin of a written pattern. Where in doubt it is empty, which fits any origin. */
const originEndIn = (pattern: string): string => HOST_END.exec(pattern)?.[1] ?? OPAQUE_SCHEME.exec(pattern)?.[0] ?? '';

/** Enough of an origin's end to tell most hosts from those that have patterns. */
const TAIL_LENGTH = 6;

/** Finds the patterns for a scheme and host. A command needs those of a few hosts, so only they are expanded. */
export class PatternsByOrigin {
  private readonly written: WrittenPattern[];
  /** Each `originEndIn` with its positions in `written`, by its tail. The short ones are under the empty text. */
  private readonly byTail: Map<string, [originEnd: string, positions: number[]][]>;
  private readonly expanded: { pattern: RulePattern; name: string; end: string; isSuffix: boolean }[][] = [];

  constructor(rules: readonly AuthorityRule[]) {
    this.written = rules.flatMap(writtenPatternsOf);
    const byOriginEnd = groupBy(this.written.keys(), (position) => originEndIn(this.written[position]!.pattern));
    this.byTail = groupBy(byOriginEnd, ([end]) => (end.length < TAIL_LENGTH ? '' : end.slice(-TAIL_LENGTH)));
  }

  at(origin: string): RulePattern[] {
    let positions: number[] = [];
    for (const tail of ['', origin.slice(-TAIL_LENGTH)])
      for (const [originEnd, more] of this.byTail.get(tail) ?? [])
        if (origin.endsWith(originEnd)) positions = positions.concat(more);
    if (positions.length === 0) return [];
    const found = new Map<string, RulePattern>();
    for (const position of positions.sort((a, b) => a - b)) {
      this.expanded[position] ??= expand(this.written[position]!).map((pattern) => {
        const [end, isSuffix] = originEndOf(pattern.pattern);
        return { pattern, name: `${pattern.rank} ${pattern.pattern}`, end, isSuffix };
      });
      for (const { pattern, name, end, isSuffix } of this.expanded[position]) {
        if ((isSuffix ? origin.endsWith(end) : origin === end) && !found.has(name)) found.set(name, pattern);
      }
    }
    return [...found.values()];
  }
}
