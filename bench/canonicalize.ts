import { canonicalize, createUriRules } from '../src/uri/index.js';

export interface CanonicalizeRates {
  /** URIs a second, each. */
  canonicalize: number;
  whatwgUrl: number;
  identify: number;
  /** How many times as fast as `new URL(u).href` canonicalize is. */
  ratio: number;
}

type Shape = [percent: number, make: (n: number, word: string) => string];

/** A third of these need more than a glance: escapes, queries, capitals, ports, other schemes. */
const SHAPES: Shape[] = [
  [15, (n) => `http://www.wikidata.org/entity/Q${n}`],
  [15, (n, word) => `http://dbpedia.org/resource/${word}_${n}`],
  [10, (n) => `https://viaf.org/viaf/${n}`],
  [20, (n, word) => `https://data${n % 500}.example.org/id/${word}/${n}`],
  [7, (n, word) => `http://example.org/people/${word}${n}#me`],
  [6, (n, word) => `http://de.dbpedia.org/resource/${word}_%28${n}%29`],
  [5, (n, word) => `https://fr.wikipedia.org/wiki/${word}_été_${n}`],
  [5, (n) => `https://blog.example.com/?p=${n}`],
  [5, (n, word) => `https://example.com/search?q=${word}&page=${n}&lang=en`],
  [4, (n, word) => `https://doi.org/10.${1000 + (n % 9000)}/${word}.${n}`],
  [2, (n, word) => `HTTP://WWW.Example.COM:80/${word}/${n}`],
  [2, (n, word) => `http://example.net:8080/${word}/${n}`],
  [2, (n) => `urn:isbn:${9780000000000 + n}`],
  [2, (n, word) => `mailto:${word}${n}@example.org`],
];

export function uriMix(count: number, seed = 1): string[] {
  let state = seed;
  const below = (limit: number): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const makers = SHAPES.flatMap(([percent, make]) => Array.from({ length: percent }, () => make));
  const word = (): string =>
    String.fromCharCode(65 + below(26), ...Array.from({ length: 3 + below(14) }, () => 97 + below(26)));
  const uris = Array.from({ length: count }, () => makers[below(makers.length)]!(below(10_000_000), word()));
  // Flat strings, as a reader gives them, so that no contender pays for joining the pieces.
  return JSON.parse(JSON.stringify(uris)) as string[];
}

function rateOf(work: (uri: string) => string, uris: string[]): number {
  let checksum = 0;
  const start = performance.now();
  // Reading a character makes a lazily joined result pay for its joining.
  for (const uri of uris) checksum += work(uri).charCodeAt(0);
  const seconds = (performance.now() - start) / 1000;
  if (Number.isNaN(checksum)) throw new Error('A result was empty');
  return uris.length / seconds;
}

/** The best of several rounds, taken in turns so that a busy moment falls on every contender. */
export function benchCanonicalize({ count = 100_000, rounds = 7, seed = 1 } = {}): CanonicalizeRates {
  const uris = uriMix(count, seed);
  const rules = createUriRules();
  const best = { canonicalize: 0, whatwgUrl: 0, identify: 0 };
  const contenders: Record<keyof typeof best, (uri: string) => string> = {
    canonicalize,
    whatwgUrl: (uri) => new URL(uri).href,
    identify: (uri) => rules.identify(uri).key,
  };
  for (let round = 0; round < rounds; round++) {
    for (const name of Object.keys(best) as (keyof typeof best)[]) {
      best[name] = Math.max(best[name], rateOf(contenders[name], uris));
    }
  }
  return { ...best, ratio: best.canonicalize / best.whatwgUrl };
}
