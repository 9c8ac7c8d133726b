import { createPrefixMap } from '../../uri/index.js';
import { isNamespace, SSSOM_PREFIXES } from './identifiers.js';

/** Characters of generated namespaces, past which they are made coarser. It keeps the metadata readable by Referent. */
const MAX_GENERATED_LENGTH = 256 * 1024;

const SCHEME = String.raw`^[^:]+:\/*`;
const HOST = String.raw`(?:(?<=\/)[^/?#]+\/+|(?<=^urn:)[^:/]+:)`;
const COLLECTION = String.raw`(?:[A-Za-z][A-Za-z_-]*\/+(?:(?<=\/obo\/)[A-Za-z]+_)?)`;

/** From fine to coarse. What each leaves is never empty and never starts with `//`, or it would read as no CURIE. */
const NAMESPACE_PATTERNS = [`${SCHEME}(?:${HOST}${COLLECTION}?)?`, `${SCHEME}${HOST}?`, SCHEME].map(
  (pattern) => new RegExp(`${pattern}(?=[^])(?!//)`),
);

const NC_NAME = /^[A-Za-z_][\w.-]*$/;

const startOf = (uri: string, pattern: RegExp): string => pattern.exec(uri)?.[0] ?? uri;

/** A start of the URI that many share: its host and at most one folder, so that a registry has few of them. */
export const namespaceOf = (uri: string): string => startOf(uri, NAMESPACE_PATTERNS[0]!);

export interface CurieMap {
  /** Sorted, and without SSSOM's built-in prefixes. */
  declared: [prefix: string, namespace: string][];
  compact(uri: string): string | undefined;
}

/** Prefixes for every URI in the given namespaces: the known ones that apply, and new ones named after hosts. */
export function buildCurieMap(known: Record<string, string>, namespaces: Iterable<string>): CurieMap {
  const used = [...new Set(namespaces)].sort();
  const usedSet = new Set(used);
  const usable = Object.entries(known).filter(
    ([prefix, namespace]) =>
      NC_NAME.test(prefix) && isNamespace(namespace) && !SSSOM_PREFIXES.has(prefix.toLowerCase()),
  );
  const knownMap = createPrefixMap(Object.fromEntries(usable));
  const prefixFor = (namespace: string): string | undefined =>
    /^([^:]+):[^/]/.exec(knownMap.compact(`${namespace}x`) ?? '')?.[1];

  const covering = new Set(used.map(prefixFor));
  const declared = usable.filter(
    ([prefix, namespace]) =>
      prefixFor(namespace) === prefix && (covering.has(prefix) || usedSet.has(namespaceOf(`${namespace}x`))),
  );
  const nameFor = prefixNamer([...Object.keys(known), ...SSSOM_PREFIXES.keys()]);
  for (const namespace of coarsen(used.filter((namespace) => prefixFor(namespace) === undefined))) {
    declared.push([nameFor(namespace), namespace]);
  }

  const map = createPrefixMap(Object.fromEntries(declared));
  return {
    declared: declared.sort(([a], [b]) => (a < b ? -1 : 1)),
    compact: (uri) => map.compact(uri),
  };
}

function coarsen(namespaces: string[]): string[] {
  let coarse = namespaces;
  for (const pattern of NAMESPACE_PATTERNS.slice(1)) {
    if (coarse.reduce((sum, { length }) => sum + length, 0) <= MAX_GENERATED_LENGTH) break;
    coarse = [...new Set(coarse.map((namespace) => startOf(`${namespace}x`, pattern)))];
  }
  return coarse;
}

/** Names such as `example.org_people`, so that two exports are unlikely to give one prefix two meanings. */
function prefixNamer(reserved: string[]): (namespace: string) => string {
  const taken = new Set(reserved.map((prefix) => prefix.toLowerCase()));
  return (namespace) => {
    const words = namespace.replace(/^https?:\/\/(?:www\.)?/, '').match(/[A-Za-z\d][A-Za-z\d.-]*/g) ?? [];
    const joined = words.join('_').slice(0, 60).toLowerCase();
    // With a dot or an underscore in it, a prefix is not mistaken for a scheme.
    const stem = /^[a-z].*[._]/.test(joined) ? joined : `ns_${joined}`;
    let name = stem;
    for (let count = 2; taken.has(name); count++) name = `${stem}_${count}`;
    taken.add(name);
    return name;
  };
}
