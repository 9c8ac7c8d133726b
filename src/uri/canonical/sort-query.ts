import { decodeUnreserved, decodeUtf8, upperCaseEscapes } from '../syntax/escapes.js';
import { compareText } from '../../collections/maps.js';

interface Pair {
  text: string;
  name: string;
}

/** Up to this many pairs, an insertion sort is done before `Array.sort` has started. */
const FEW_PAIRS = 8;

/** Sorts pairs by name in natural order. Equal names keep their order, and no pair changes. */
export function sortQuery(query: string): string {
  if (!query.includes('&')) return query;
  const pairs: Pair[] = [];
  for (let start = 0; start <= query.length;) {
    const ampersand = query.indexOf('&', start);
    const text = query.slice(start, ampersand < 0 ? query.length : ampersand);
    pairs.push({ text, name: nameOf(text) });
    start += text.length + 1;
  }
  if (pairs.length > FEW_PAIRS) pairs.sort(comparePairs);
  else if (!insertionSort(pairs)) return query;
  let sorted = pairs[0]!.text;
  for (let i = 1; i < pairs.length; i++) sorted += `&${pairs[i]!.text}`;
  return sorted;
}

/** Whether anything moved. */
function insertionSort(pairs: Pair[]): boolean {
  let moved = false;
  for (let i = 1; i < pairs.length; i++) {
    const pair = pairs[i]!;
    let place = i;
    for (; place > 0 && comparePairs(pairs[place - 1]!, pair) > 0; place--) pairs[place] = pairs[place - 1]!;
    pairs[place] = pair;
    moved ||= place < i;
  }
  return moved;
}

/** Names that tie in natural order differ first in a digit, where code units and code points agree. */
const comparePairs = (a: Pair, b: Pair): number => compareNaturally(a.name, b.name) || compareText(a.name, b.name);

function nameOf(pair: string): string {
  const equals = pair.indexOf('=');
  const name = equals < 0 ? pair : pair.slice(0, equals);
  return name.includes('%') ? upperCaseEscapes(decodeUtf8(decodeUnreserved(name), true)) : name;
}

const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;

function compareNaturally(a: string, b: string): number {
  let i = 0;
  let j = 0;
  while (i < a.length && j < b.length) {
    const left = a.codePointAt(i)!;
    const right = b.codePointAt(j)!;
    if (isDigit(left) && isDigit(right)) {
      // Numbers of any size: without leading zeros, the longer is the greater.
      while (a[i] === '0') i++;
      while (b[j] === '0') j++;
      const x = a.slice(i, endOfDigits(a, i));
      const y = b.slice(j, endOfDigits(b, j));
      const order = x.length - y.length || compareText(x, y);
      if (order !== 0) return order;
      i += x.length;
      j += y.length;
    } else if (left === right) {
      i++;
      j++;
    } else {
      return left - right;
    }
  }
  return a.length - i - (b.length - j);
}

function endOfDigits(text: string, start: number): number {
  let end = start;
  while (end < text.length && isDigit(text.charCodeAt(end))) end++;
  return end;
}
