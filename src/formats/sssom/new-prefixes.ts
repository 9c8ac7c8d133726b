/** Characters of generated namespaces, past which they are made coarser. It keeps the metadata readable by Referent. */
const MAX_GENERATED_LENGTH = 256 * 1024;

const SCHEME = String.raw`^[^:]+:\/*`;
const HOST = String.raw`(?:(?<=\/)[^/?#]+\/+|(?<=^urn:)[^:/]+:)`;
const COLLECTION = String.raw`(?:[A-Za-z][A-Za-z_-]*\/+(?:(?<=\/obo\/)[A-Za-z]+_)?)`;

/** From fine to coarse. What each leaves is never empty and never starts with `//`, or it would read as no CURIE. */
const NAMESPACE_PATTERNS = [`${SCHEME}(?:${HOST}${COLLECTION}?)?`, `${SCHEME}${HOST}?`, SCHEME].map(
  (pattern) => new RegExp(`${pattern}(?=[^])(?!//)`),
);

const startOf = (uri: string, pattern: RegExp): string => pattern.exec(uri)?.[0] ?? uri;

/** Other tools take no CURIE that has a query or a second URI in it. */
const BEFORE_LAST_VALUE = /^.*[/#=:](?=[^/#=:])/;

/** A start of the URI that many share: as a rule its host and at most one folder, so that a registry has few of them. */
export function namespaceOf(uri: string): string {
  const usual = startOf(uri, NAMESPACE_PATTERNS[0]!);
  return /\?|:\/\//.test(uri.slice(usual.length)) ? startOf(uri, BEFORE_LAST_VALUE) : usual;
}

export const schemeOf = (namespace: string): string => startOf(`${namespace}x`, NAMESPACE_PATTERNS.at(-1)!);

export function coarsen(namespaces: string[]): string[] {
  let coarse = namespaces;
  for (const pattern of NAMESPACE_PATTERNS) {
    if (coarse.reduce((sum, { length }) => sum + length, 0) <= MAX_GENERATED_LENGTH) break;
    coarse = [...new Set(coarse.map((namespace) => startOf(`${namespace}x`, pattern)))];
  }
  return coarse;
}

/** Names such as `example.org_people`, so that two exports are unlikely to give one prefix two meanings. */
export function prefixNamer(reserved: string[]): (namespace: string) => string {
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
