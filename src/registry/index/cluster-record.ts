import type { Note } from '../../identity/notes.js';
import { type Kind, KINDS } from '../../identity/traits.js';

/** URIs in code unit order, each beside its node. */
export interface Members {
  uris: string[];
  nodes: number[];
}

/** What few clusters have. */
export interface Extras {
  /** Set when the preferred URI is not on the first page of members. */
  preferred?: string;
  blanks?: number[];
  /** The further pages of members: the first URI of each, and its key in `members`. */
  pages?: [first: string, key: number][];
  /** The notes that a resolution shows. Guards and conflicts have rows of their own. */
  notes?: Note[];
  hasGuards?: true;
  hasConflicts?: true;
}

/** All that a usual resolution needs. */
export interface Summary {
  /** The oldest URI's node, which gives the cluster its id; 0 if all members are blank. */
  anchor: number;
  kind: Kind;
  size: number;
  preferred: string;
  rank: number;
  /** The first page of members. */
  uris: string[];
  extras: Extras;
}

export interface Cluster extends Summary, Members {
  key: number;
}

export const NO_EXTRAS: Extras = Object.freeze({});

const splitUris = (line: string): string[] => (line === '' ? [] : line.split(' '));
const splitNodes = (line: string): number[] => JSON.parse(`[${line}]`) as number[];

export function encodeMembers({ uris, nodes }: Members): string {
  return `${uris.join(' ')}\n${nodes.join()}`;
}

export function decodeMembers(text: string): Members {
  const end = text.indexOf('\n');
  return { uris: splitUris(text.slice(0, end)), nodes: splitNodes(text.slice(end + 1)) };
}

/** Three lines: five numbers and any extras as JSON, then the URIs, then their nodes. */
export function encodeCluster(cluster: Cluster): string {
  const { anchor, kind, size, rank, preferred, uris } = cluster;
  const place = uris.indexOf(preferred);
  const extras = place < 0 && size > 0 ? { ...cluster.extras, preferred } : cluster.extras;
  const json = extras === NO_EXTRAS ? '' : JSON.stringify(extras);
  return `${anchor} ${KINDS.indexOf(kind)} ${size} ${rank} ${place + 1} ${json}\n${encodeMembers(cluster)}`;
}

export function decodeSummary(text: string): Summary {
  let at = 0;
  const nextNumber = (): number => {
    let value = 0;
    for (let code; (code = text.charCodeAt(at++)) >= 48;) value = value * 10 + code - 48;
    return value;
  };
  const anchor = nextNumber();
  const kind = KINDS[nextNumber()]!;
  const size = nextNumber();
  const rank = nextNumber();
  const place = nextNumber();
  const headEnd = text.indexOf('\n', at);
  const extras = headEnd === at ? NO_EXTRAS : (JSON.parse(text.slice(at, headEnd)) as Extras);
  const uris = splitUris(text.slice(headEnd + 1, text.indexOf('\n', headEnd + 1)));
  return { anchor, kind, size, preferred: place > 0 ? uris[place - 1]! : (extras.preferred ?? ''), rank, uris, extras };
}

export function decodeCluster(key: number, text: string): Cluster {
  const { anchor, kind, size, preferred, rank, uris, extras } = decodeSummary(text);
  return {
    key,
    anchor,
    kind,
    size,
    preferred,
    rank,
    uris,
    nodes: splitNodes(text.slice(text.lastIndexOf('\n') + 1)),
    extras,
  };
}
