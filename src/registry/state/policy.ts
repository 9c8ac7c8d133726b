import { type Config, defaultConfig } from '../../identity/config.js';
import { Vocabulary } from '../../identity/meaning.js';
import { NamespaceList } from '../../identity/namespaces.js';
import {
  createPrefixMap,
  createUriRules,
  DEFAULT_PREFIXES,
  isStorable,
  type PrefixMap,
  unregisteredScheme,
  type UriRuleOptions,
  type UriRules,
} from '../../uri/index.js';
import { Stems } from '../../store/layout/stems.js';
import { publicSourceName } from './source-names.js';

/** The settings that list sources. */
export const SOURCE_SETTINGS = ['sourcePriority', 'schemaSameAsSources'] as const;

/** All of a configuration that the URI layer needs, for another thread or a browser. */
export const ruleOptionsOf = ({ rules, disabledRules, prefixes, uriSynonyms }: Config): UriRuleOptions => ({
  rules,
  disabledRules,
  prefixes,
  uriSynonyms,
});

/** A configuration, ready for use. The parts that a lookup seldom needs are made on first use. */
export class Policy {
  readonly rules: UriRules;
  readonly unique: NamespaceList;
  readonly preferred: NamespaceList;
  private madeVocabulary: Vocabulary | undefined;
  private madePrefixMap: PrefixMap | undefined;

  constructor(
    readonly config: Config = defaultConfig(),
    /** Differs for each configuration and list of stems ever stored; undefined before the first write. */
    readonly epoch: string | undefined = undefined,
    /** They come with the configuration, since a lookup needs both and they seldom change. */
    readonly stems = new Stems(),
    /** Whether answers go to the public, which must not see the paths of sources. */
    readonly isPublic = false,
  ) {
    this.rules = createUriRules(config);
    this.unique = new NamespaceList(config.uniqueNamespaces, this.rules);
    this.preferred = new NamespaceList(config.preferredNamespaces, this.rules);
  }

  /** A source's name as an answer gives it. */
  shownSource(stored: string): string {
    return this.isPublic ? publicSourceName(stored) : stored;
  }

  /** A copy of the configuration, as an answer gives it. */
  shownConfig(): Config {
    const config = structuredClone(this.config);
    for (const setting of SOURCE_SETTINGS) config[setting] = config[setting].map((name) => this.shownSource(name));
    return config;
  }

  get vocabulary(): Vocabulary {
    return (this.madeVocabulary ??= new Vocabulary(this.config, this.rules));
  }

  /** The built-in prefixes, but for those that the registry has its own expansion of. */
  get prefixes(): Record<string, string> {
    const own = new Set(Object.keys(this.config.prefixes).map((prefix) => prefix.toLowerCase()));
    const builtIn = Object.entries(DEFAULT_PREFIXES).filter(([prefix]) => !own.has(prefix.toLowerCase()));
    // A namespace is written with its first prefix, which must be `GO` and not a synonym such as `GOBP`.
    const leading = builtIn.filter(([prefix, uri]) =>
      uri.replace(/\W/g, '').toLowerCase().includes(prefix.toLowerCase()),
    );
    return { ...Object.fromEntries(leading), ...this.config.prefixes, ...Object.fromEntries(builtIn) };
  }

  /** A URI or CURIE as a user typed it, as a URI. Angle brackets mark a URI that is no CURIE, as in `<x-shelf:12>`. */
  expand(value: string): string {
    if (value.startsWith('http://') || value.startsWith('https://')) return value;
    return value.startsWith('<') && value.endsWith('>') ? value.slice(1, -1) : this.prefixMap.expand(value);
  }

  /** What `expand` turns into this URI. A stored one like `go:1` needs brackets, or it would be taken for a CURIE. */
  asArgument(uri: string): string {
    return this.expand(uri) === uri ? uri : `<${uri}>`;
  }

  /** The prefix of what looks like a CURIE, if it is no known prefix, no registered scheme and not matched by a rule. */
  unknownPrefix(typed: string): string | undefined {
    const prefix = unregisteredScheme(typed);
    if (prefix === undefined || this.expand(typed) !== typed) return undefined;
    return isStorable(typed) && this.rules.identify(typed).match ? undefined : prefix;
  }

  get prefixMap(): PrefixMap {
    return (this.madePrefixMap ??= createPrefixMap(this.prefixes));
  }
}
