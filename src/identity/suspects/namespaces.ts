import type { GraphMember } from '../suspect-types.js';
import type { Partition } from './partition.js';

// The host, a first folder unless it looks like an identifier, and a code such as `GO_` that numbers follow.
const HIERARCHICAL =
  /^[a-z][\w+.-]*:\/\/(?:www\.)?([^/?#]+)(\/[^/?#\d]+(?=[/#].))?(\/[A-Z]{2}[A-Za-z]*[_:](?=\d{5,}$))?/;
const OPAQUE = /^(?:urn:)?[a-z][\w+.-]*:/;
/** Anybody mints in these, so two of them in a cluster are no surprise. */
const OPEN_NAMESPACES = new Set(['urn:uuid:', 'mailto:', 'tel:', 'file:', 'tag:']);

/** Who issued an identifier, as far as its URI shows. One rule can cover many issuers, as with DBpedia's languages. */
export function namespaceOf({ uri, authority }: GraphMember): string | undefined {
  const parts = HIERARCHICAL.exec(uri);
  if (parts) return parts[1]! + (parts[2] ?? '') + (parts[3] ?? '');
  const scheme = OPAQUE.exec(uri)?.[0];
  return scheme === undefined || OPEN_NAMESPACES.has(scheme) ? authority : scheme;
}

export interface Namespaces extends Partition {
  names: string[];
}

/** Divides members by namespace. A retired identifier is expected beside its replacement, so it stands alone. */
export function groupByNamespace(members: GraphMember[]): Namespaces {
  const numbers = new Map<string, number>();
  const names: string[] = [];
  const partOf = new Int32Array(members.length);
  members.forEach((member, node) => {
    const name = member.retired ? undefined : namespaceOf(member);
    const number = (name === undefined ? undefined : numbers.get(name)) ?? names.push(name ?? '') - 1;
    if (name !== undefined) numbers.set(name, number);
    partOf[node] = number;
  });
  return { count: names.length, partOf, names };
}
