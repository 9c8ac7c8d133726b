import { placeAfter } from '../collections/maps.js';
import { NAMESPACES } from '../common/vocabulary.js';

export interface PrefixMap {
  /** The URI for a CURIE with a known prefix. Anything else comes back unchanged. */
  expand(value: string): string;
  /** A CURIE that expands to the URI, by the longest namespace. */
  compact(uri: string): string | undefined;
}

/** Schemes that are never taken for a prefix. */
export const RESERVED_SCHEMES: ReadonlySet<string> = new Set(
  'http https ftp file urn mailto tag doi info geo tel sms mid cid data did news'.split(' '),
);

export const DEFAULT_PREFIXES: Readonly<Record<string, string>> = {
  ...NAMESPACES,
  prov: 'http://www.w3.org/ns/prov#',
  wd: 'http://www.wikidata.org/entity/',
  dbr: 'http://dbpedia.org/resource/',
  dbo: 'http://dbpedia.org/ontology/',
  gnd: 'https://d-nb.info/gnd/',
  viaf: 'http://viaf.org/viaf/',
  orcid: 'https://orcid.org/',
  ror: 'https://ror.org/',
  GO: 'http://purl.obolibrary.org/obo/GO_',
  CHEBI: 'http://purl.obolibrary.org/obo/CHEBI_',
};

interface Namespace {
  uri: string;
  prefix: string;
  /** The longest other namespace that this one starts with. */
  parent: Namespace | undefined;
}

/** Prefixes match in any case. Where two differ only in case, the exact one wins, then the later. */
export function createPrefixMap(prefixes: Readonly<Record<string, string>>): PrefixMap {
  const entries = Object.entries(prefixes).filter(
    ([prefix]) => !prefix.includes(':') && !RESERVED_SCHEMES.has(prefix.toLowerCase()),
  );
  const exact = new Map(entries);
  const folded = new Map(entries.map(([prefix, uri]) => [prefix.toLowerCase(), uri]));
  let namespaces: Namespace[] | undefined;
  return {
    expand(value) {
      const colon = value.indexOf(':');
      if (colon < 0 || value.startsWith('//', colon + 1)) return value;
      const prefix = value.slice(0, colon);
      const namespace = exact.get(prefix) ?? folded.get(prefix.toLowerCase());
      return namespace === undefined ? value : namespace + value.slice(colon + 1);
    },
    compact(uri) {
      namespaces ??= sortNamespaces(entries);
      // Every namespace that the URI starts with is an ancestor of the last one that sorts before it.
      const last = namespaces[placeAfter(namespaces, (namespace) => namespace.uri < uri) - 1];
      for (let namespace = last; namespace; namespace = namespace.parent) {
        if (!uri.startsWith(namespace.uri) || uri.startsWith('//', namespace.uri.length)) continue;
        return `${namespace.prefix}:${uri.slice(namespace.uri.length)}`;
      }
      return undefined;
    },
  };
}

/** A namespace with several prefixes takes the first. */
function sortNamespaces(entries: [string, string][]): Namespace[] {
  const prefixOf = new Map(entries.toReversed().map(([prefix, uri]) => [uri, prefix]));
  const namespaces: Namespace[] = [];
  for (const uri of [...prefixOf.keys()].sort()) {
    let parent = namespaces.at(-1);
    while (parent && !uri.startsWith(parent.uri)) parent = parent.parent;
    namespaces.push({ uri, prefix: prefixOf.get(uri)!, parent });
  }
  return namespaces;
}
