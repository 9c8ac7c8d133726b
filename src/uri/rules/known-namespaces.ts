import { groupBy } from '../../collections/maps.js';
import { NULL_WORDS } from '../authorities/forms.js';
import { DEFAULT_PREFIXES } from '../prefix-map.js';
import type { AuthorityRule } from './authority-rule.js';
import type { ExpandCurie, Matched } from './matcher.js';
import { NamespacesByOrigin, type Spelling } from './namespaces-by-origin.js';
import { escapeRegExp } from './pattern.js';
import type { RuleMatch } from './rule-types.js';

export interface NamespaceTables {
  /** Besides the default ones. Resolvers expand them, and their bare namespaces name nothing. */
  prefixes?: Readonly<Record<string, string>>;
  /** For an official namespace, its other spellings. A page that a rule knows is never respelled by them. */
  uriSynonyms?: Readonly<Record<string, readonly string[]>>;
}

/** What explanations call the two tables. */
export const PREFIXES = { name: 'prefixes', description: 'The namespace of a known prefix' };
export const URI_SYNONYMS = { name: 'uri-synonyms', description: 'A URI synonym from a prefix map' };

/** Has the last word on a URI, given what the authority rules make of it. */
export type Amend = (uri: string, canonical: string, ruled: Matched | undefined) => Matched | undefined;

/**
 * The tables may hold thousands of namespaces, too many to be rules. Those of a host
 * are compiled when a URI on it is first seen.
 */
export class KnownNamespaces {
  private readonly prefixes: NamespacesByOrigin;
  private readonly synonyms: NamespacesByOrigin;
  private expansions: { ruled: Map<string, string>; declared: Map<string, string> } | undefined;

  constructor(
    private readonly tables: NamespaceTables,
    private readonly rules: readonly AuthorityRule[],
    private readonly byRules: (uri: string) => Matched | undefined,
  ) {
    const declared = [...Object.values(DEFAULT_PREFIXES), ...Object.values(tables.prefixes ?? {})];
    this.prefixes = new NamespacesByOrigin(declared, {});
    this.synonyms = new NamespacesByOrigin(Object.keys(tables.uriSynonyms ?? {}), tables.uriSynonyms ?? {});
  }

  /** A rule's prefix comes first, since files often give a prefix the namespace of the authority's pages. */
  readonly expand: ExpandCurie = (prefix, id, official) => {
    const { ruled, declared } = (this.expansions ??= {
      ruled: inLowerCase(this.rules.toReversed().flatMap((rule) => Object.entries(rule.prefixes ?? {}))),
      declared: inLowerCase(Object.entries({ ...DEFAULT_PREFIXES, ...this.tables.prefixes })),
    });
    // Older URIs name the collection and then give a whole CURIE: identifiers.org/obo.go/GO:0005816.
    for (let colon; (colon = id.indexOf(':')) > 0 && colon < id.length - 1; id = id.slice(colon + 1)) {
      const inner = id.slice(0, colon).toLowerCase();
      if (inner !== prefix.toLowerCase() && !ruled.has(inner)) break;
      prefix = inner;
    }
    const namespace = ruled.get(prefix.toLowerCase()) ?? declared.get(prefix.toLowerCase());
    if (namespace === undefined) return official(prefix, id);
    // The identifier may repeat how the namespace ends: identifiers.org/obi/OBI_0000070.
    const repeated = /^[A-Za-z]+[_:-](?=.)/.exec(id)?.[0] ?? '';
    return namespace + (namespace.endsWith(`/${repeated}`) ? id.slice(repeated.length) : id);
  };

  hasAnyAt(origin: string): boolean {
    return this.prefixes.at(origin).length + this.synonyms.at(origin).length > 0;
  }

  compile(origin: string): { amend: Amend; hasSynonyms: boolean } {
    const synonyms = this.synonyms.at(origin);
    const respell = synonyms.length > 0 ? this.compileSynonyms(synonyms) : undefined;
    let withoutIdentifier: Map<string, RuleMatch> | undefined;
    const amend: Amend = (uri, canonical, ruled) => {
      if (ruled && (ruled.key !== uri || ruled.match.role === 'document')) return ruled;
      const matched = respell?.(uri, canonical, ruled) ?? ruled;
      if (matched && (matched.key !== uri || matched.match.role !== 'spelling')) return matched;
      withoutIdentifier ??= this.withoutIdentifier([...this.prefixes.at(origin), ...synonyms]);
      const match = withoutIdentifier.size > 0 ? withoutIdentifier.get(uri) : undefined;
      return match ? { canonical, key: uri, match } : matched;
    };
    return { amend, hasSynonyms: synonyms.length > 0 };
  }

  private withoutIdentifier(namespaces: Spelling[]): Map<string, RuleMatch> {
    const matchAs = (role: RuleMatch['role']): RuleMatch =>
      Object.freeze({ rule: PREFIXES.name, rank: this.rules.length, role });
    const [bare, invalid] = [matchAs('namespace'), matchAs('invalid')];
    const matches = new Map<string, RuleMatch>();
    for (const { before, after } of namespaces) {
      for (const word of NULL_WORDS) matches.set(before + word + after, invalid);
      matches.set(before + after, bare);
    }
    return matches;
  }

  private compileSynonyms(namespaces: Spelling[]): Amend {
    // One namespace may lie inside another, so the longest is tried first.
    const spellings = namespaces.toSorted(
      (a, b) => b.before.length - a.before.length || b.after.length - a.after.length,
    );
    const byStart = groupBy(spellings, ({ before }) => before);
    const anyOf = (some: Spelling[]): RegExp =>
      new RegExp(`^(?:${some.map(({ before }) => escapeRegExp(before)).join('|') || '(?!)'})`);
    const [start, otherStart] = [anyOf(spellings), anyOf(spellings.filter(({ isOfficial }) => !isOfficial))];
    const match: RuleMatch = Object.freeze({ rule: URI_SYNONYMS.name, rank: this.rules.length + 1, role: 'spelling' });

    return (uri, canonical, ruled) => {
      if (ruled && !otherStart.test(uri)) return undefined;
      const found = byStart.get(start.exec(uri)?.[0] ?? '')?.find(({ after }) => uri.endsWith(after));
      if (found === undefined) return undefined;
      if (found.isOfficial) return ruled ?? { canonical, key: uri, match };
      const target = found.official + uri.slice(found.before.length, uri.length - found.after.length);
      // Where the official namespace holds an authority's pages, its synonyms stand for their things.
      const known = this.byRules(target);
      if (ruled && known?.match.role === 'document' && known.match.topic === undefined) return undefined;
      const key = known?.match.topic ?? known?.key ?? target;
      return key === uri && ruled ? undefined : { canonical, key, match };
    };
  }
}

const inLowerCase = (entries: [string, string][]): Map<string, string> =>
  new Map(entries.map(([prefix, namespace]) => [prefix.toLowerCase(), namespace]));
