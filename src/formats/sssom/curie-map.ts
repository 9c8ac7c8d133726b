import { compareText, remembering } from '../../collections/maps.js';
import { createPrefixMap, type Identity, isStorable, type PrefixMap, RESERVED_SCHEMES } from '../../uri/index.js';
import { isNamespace, SSSOM_PREFIXES } from '../tables/identifiers.js';
import { coarsen, namespaceOf, prefixNamer, schemeOf } from './new-prefixes.js';

type Entry = [prefix: string, namespace: string];

/** What a registry knows of prefixes and of the spellings of a URI. */
export interface Spellings {
  prefixes: Record<string, string>;
  identify(uri: string): Identity;
  /** Whether a rule of the registry's own, such as an alias of a namespace, gives the URI another spelling. */
  isAliased(uri: string): boolean;
  /** Which of these URIs the registry has, in any spelling. */
  areKnown(uris: string[]): Promise<boolean[]>;
}

const NC_NAME = /^[A-Za-z_][\w.-]*$/;
/** Stands for an identifier, to see where a namespace's key has it. */
const PROBE = '9081726';
const REMEMBERED_URIS = 64;

const isUsable = ([prefix, namespace]: Entry): boolean =>
  NC_NAME.test(prefix) &&
  !RESERVED_SCHEMES.has(prefix.toLowerCase()) &&
  !SSSOM_PREFIXES.has(prefix.toLowerCase()) &&
  isNamespace(namespace);

const prefixOf = (curie: string): string => curie.slice(0, curie.indexOf(':'));

/**
 * Finds a prefix for each URI of a table: the set's own, else the registry's for it or its alias, else one that a set
 * had, else a new one. `note` every URI, then `declare`, then `compact`.
 */
export class CurieMap {
  private readonly namespaces = new Map<string, string>(SSSOM_PREFIXES);
  private readonly names = new Set(SSSOM_PREFIXES.keys());
  private readonly own: PrefixMap;
  private readonly exact: PrefixMap;
  /** By what a key has before its identifier. `afterId` has the rest, as where a sorted query moved it. */
  private readonly byKey: PrefixMap;
  private readonly afterId = new Map<string, string>();
  private readonly used = new Set<string>();
  private readonly unknown = new Set<string>();
  private made: PrefixMap | undefined;
  /** Rows repeat their predicate and justification, and neighbours often an end. */
  private readonly knownCurie = remembering(REMEMBERED_URIS, (uri) => this.findCurie(uri));

  constructor(
    private readonly spellings: Spellings,
    { own = [], others }: { own?: Entry[]; others: Entry[] },
  ) {
    this.own = createPrefixMap(Object.fromEntries([...SSSOM_PREFIXES, ...own.filter((entry) => this.adopt(entry))]));
    const keyStarts: Entry[] = [];
    const exact: Entry[] = [];
    for (const [prefix, namespace] of Object.entries(spellings.prefixes).filter(isUsable)) {
      const probe = namespace + PROBE;
      const [before, after, ...more] = isStorable(probe) ? spellings.identify(probe).key.split(PROBE) : [];
      // A registry without the alias may take the aliased spelling for something else, such as a web page.
      const entry: Entry = [prefix, after === '' && spellings.isAliased(probe) ? before! : namespace];
      if (this.namespaces.get(prefix) !== entry[1] && !this.adopt(entry)) continue;
      exact.push(entry);
      if (after === undefined || more.length > 0) continue;
      keyStarts.push([prefix, before!]);
      this.afterId.set(prefix, after);
    }
    const declared = new Set(this.namespaces.values());
    for (const [prefix, namespace] of others.filter(isUsable)) {
      if (declared.size === declared.add(namespace).size) continue;
      let entry: Entry = [prefix, namespace];
      for (let count = 2; !this.adopt(entry); count++) entry = [`${prefix}_${count}`, namespace];
      exact.push(entry);
    }
    this.exact = createPrefixMap(Object.fromEntries(exact));
    this.byKey = createPrefixMap(Object.fromEntries(keyStarts));
  }

  note(uri: string): void {
    const curie = this.knownCurie(uri);
    if (curie) this.used.add(prefixOf(curie));
    else this.unknown.add(namespaceOf(this.portable(uri)));
  }

  /** The prefixes in use, sorted, and without SSSOM's built-in ones. */
  async declare(): Promise<Entry[]> {
    const nameFor = prefixNamer([...this.names, ...Object.keys(this.spellings.prefixes)]);
    const wanted = coarsen([...this.unknown].sort());
    // A prefix's bare namespace names nothing, so a prefix for a linked home page would hold its links.
    const areKnown = await this.spellings.areKnown(wanted);
    const namespaces = new Set(wanted.map((namespace, at) => (areKnown[at] ? schemeOf(namespace) : namespace)));
    const made = Array.from(namespaces, (namespace): Entry => [nameFor(namespace), namespace]);
    this.made = createPrefixMap(Object.fromEntries(made));
    const used = [...this.namespaces].filter(([prefix]) => this.used.has(prefix) && !SSSOM_PREFIXES.has(prefix));
    return [...used, ...made].sort(([a], [b]) => compareText(a, b));
  }

  compact(uri: string): string {
    const curie = this.knownCurie(uri) ?? this.made!.compact(this.portable(uri))!;
    // An IRI may end in a no-break space, which a reader would take for padding.
    return curie.replace(/\s$/, encodeURIComponent);
  }

  /** Gives whether the prefix could be taken. Readers match prefixes in any case. */
  private adopt(entry: Entry): boolean {
    const name = entry[0].toLowerCase();
    if (!isUsable(entry) || this.names.has(name)) return false;
    this.names.add(name);
    this.namespaces.set(...entry);
    return true;
  }

  private portable(uri: string): string {
    return this.spellings.isAliased(uri) ? this.spellings.identify(uri).key : uri;
  }

  private findCurie(uri: string): string | undefined {
    // A prefix with nothing after it is no identifier.
    const whole = (curie?: string): string | undefined =>
      curie && curie.indexOf(':') < curie.length - 1 ? curie : undefined;
    return whole(this.own.compact(uri)) ?? whole(this.curieByKey(uri)) ?? whole(this.exact.compact(this.portable(uri)));
  }

  private curieByKey(uri: string): string | undefined {
    const { key, canonical } = this.spellings.identify(uri);
    const found = this.byKey.compact(key);
    if (!found) return undefined;
    const prefix = prefixOf(found);
    const after = this.afterId.get(prefix)!;
    if (!found.endsWith(after)) return undefined;
    const id = found.slice(prefix.length + 1, found.length - after.length);
    const spelling = this.namespaces.get(prefix) + id;
    if (spelling === uri) return `${prefix}:${id}`;
    const other = isStorable(spelling) ? this.spellings.identify(spelling) : undefined;
    // Any registry knows the other variants, so they are written as they are.
    const isSame = other?.canonical === canonical || (other?.key === key && this.spellings.isAliased(uri));
    return isSame ? `${prefix}:${id}` : undefined;
  }
}
