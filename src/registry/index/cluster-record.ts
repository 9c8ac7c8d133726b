import type { Note } from '../../identity/notes.js';
import { type Kind, KINDS } from '../../identity/traits.js';
import { damaged } from '../../store/layout/pages.js';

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

const DIGIT_BITS = 5;
const DIGITS = 1 << DIGIT_BITS;
/** A number is written least digit first, from `0` to `O`, but for its last digit, which runs from `P` to `o`. */
const FIRST_DIGIT = 48;
const FIRST_LAST_DIGIT = FIRST_DIGIT + DIGITS;
const HEAD_NUMBERS = 5;

/** Half the length of decimals with separators, in rows that take half of the file. */
function encodeNumbers(numbers: number[]): string {
  const codes: number[] = [];
  for (let rest of numbers) {
    for (; rest >= DIGITS; rest >>>= DIGIT_BITS) codes.push(FIRST_DIGIT + (rest & (DIGITS - 1)));
    codes.push(FIRST_LAST_DIGIT + rest);
  }
  return String.fromCharCode(...codes);
}

/** Adds to `numbers` until it has `count` or the text ends, and gives where it stopped. */
function decodeNumbers(text: string, from: number, numbers: number[], count = Infinity): number {
  let at = from;
  for (let value = 0, shift = 0; at < text.length && numbers.length < count;) {
    const digit = text.charCodeAt(at++) - FIRST_DIGIT;
    value |= (digit & (DIGITS - 1)) << shift;
    shift += DIGIT_BITS;
    if (digit < DIGITS) continue;
    numbers.push(value);
    value = shift = 0;
  }
  return at;
}

const splitUris = (line: string): string[] => (line === '' ? [] : line.split(' '));

function nodesIn(text: string): number[] {
  const nodes: number[] = [];
  decodeNumbers(text, text.lastIndexOf('\n') + 1, nodes);
  return nodes;
}

export function encodeMembers({ uris, nodes }: Members): string {
  return `${uris.join(' ')}\n${encodeNumbers(nodes)}`;
}

export function decodeMembers(text: string): Members {
  return { uris: splitUris(text.slice(0, text.indexOf('\n'))), nodes: nodesIn(text) };
}

/** Three lines: five numbers and any extras as JSON, then the URIs, then their nodes. */
export function encodeCluster(cluster: Cluster): string {
  const { anchor, kind, size, rank, preferred, uris } = cluster;
  const place = uris.indexOf(preferred);
  const extras = place < 0 && size > 0 ? { ...cluster.extras, preferred } : cluster.extras;
  const json = extras === NO_EXTRAS ? '' : JSON.stringify(extras);
  return `${encodeNumbers([anchor, KINDS.indexOf(kind), size, rank, place + 1])}${json}\n${encodeMembers(cluster)}`;
}

function parseExtras(json: string): Extras {
  try {
    return JSON.parse(json) as Extras;
  } catch (cause) {
    throw damaged("A row of the registry's clusters cannot be read", cause);
  }
}

export function decodeSummary(text: string): Summary {
  const head: number[] = [];
  const at = decodeNumbers(text, 0, head, HEAD_NUMBERS);
  const headEnd = text.indexOf('\n', at);
  const extras = headEnd === at ? NO_EXTRAS : parseExtras(text.slice(at, headEnd));
  const uris = splitUris(text.slice(headEnd + 1, text.indexOf('\n', headEnd + 1)));
  const preferred = head[4]! > 0 ? uris[head[4]! - 1]! : (extras.preferred ?? '');
  return { anchor: head[0]!, kind: KINDS[head[1]!]!, size: head[2]!, preferred, rank: head[3]!, uris, extras };
}

export function decodeCluster(key: number, text: string): Cluster {
  const { anchor, kind, size, preferred, rank, uris, extras } = decodeSummary(text);
  return { key, anchor, kind, size, preferred, rank, uris, nodes: nodesIn(text), extras };
}
