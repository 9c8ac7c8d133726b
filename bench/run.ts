import { cpus, totalmem } from 'node:os';
import { benchCanonicalize } from './canonicalize.js';
import { readers, writers } from './parts/formats.js';
import { oneCall } from './parts/one-call.js';
import { againstOxigraph, againstVirtuoso, atTenTimes } from './parts/peers.js';
import { published } from './parts/published.js';
import { wholeRegistry } from './parts/whole-registry.js';
import { hasOxigraph } from './peers/oxigraph.js';
import { hasVirtuoso } from './peers/virtuoso.js';
import { compare, heading } from './report.js';
import { hasWrk } from './wrk.js';

const SMALL = 20_000;
const USUAL = Number(process.env.REFERENT_BENCH_LINKS ?? 2_000_000);

const NEEDS = {
  'pyoxigraph, for the Python in $REFERENT_BENCH_PYTHON': hasOxigraph,
  'Virtuoso and wrk': async (): Promise<boolean> => (await hasVirtuoso()) && hasWrk(),
};
const [OXIGRAPH, VIRTUOSO] = Object.keys(NEEDS) as (keyof typeof NEEDS)[];

async function uris(): Promise<void> {
  const { canonicalize, whatwgUrl } = benchCanonicalize();
  heading('URIs: Referent, new URL(u).href, ratio');
  compare('canonicalize', 'rate', canonicalize, whatwgUrl);
}

const PARTS: Record<string, [run: () => Promise<void>, needs?: keyof typeof NEEDS]> = {
  uris: [uris],
  small: [() => againstOxigraph(SMALL), OXIGRAPH],
  oxigraph: [() => againstOxigraph(USUAL), OXIGRAPH],
  virtuoso: [() => againstVirtuoso(USUAL), VIRTUOSO],
  published: [published, OXIGRAPH],
  calls: [() => oneCall(SMALL, USUAL)],
  whole: [() => wholeRegistry(USUAL)],
  readers: [() => readers(USUAL / 10)],
  writers: [() => writers(USUAL)],
  large: [() => atTenTimes(USUAL)],
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = names.find((name) => !PARTS[name]);
if (unknown) throw new Error(`There is no part "${unknown}". Choose from: ${Object.keys(PARTS).join(', ')}`);

console.log(
  `Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`,
);
for (const name of names) {
  const [run, needs] = PARTS[name]!;
  if (!needs || (await NEEDS[needs]())) await run();
  else heading(`Skipped "${name}": it needs ${needs}.`);
}
