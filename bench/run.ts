import { cpus, totalmem } from 'node:os';
import { benchCanonicalize } from './canonicalize.js';
import { readers, writers } from './parts/formats.js';
import { eachInterface } from './parts/interfaces.js';
import { oneCall } from './parts/one-call.js';
import { batches } from './parts/batches.js';
import { changes, largeCluster } from './parts/changes.js';
import { againstOxigraph, againstVirtuoso } from './parts/peers.js';
import { againstScript, atTenTimes, streamed } from './parts/bulk.js';
import { published } from './parts/published.js';
import { variedData } from './parts/varied.js';
import { inParts, wholeRegistry } from './parts/whole-registry.js';
import { hasOxigraph } from './peers/oxigraph.js';
import { hasScript } from './peers/script.js';
import { hasVirtuoso } from './peers/virtuoso.js';
import { compare, heading, secondsOf, UNITS } from './report.js';
import { hasWrk } from './wrk.js';

const SMALL = 20_000;
const USUAL = Number(process.env.REFERENT_BENCH_LINKS ?? 2_000_000);
const STREAMED = Number(process.env.REFERENT_BENCH_STREAMED ?? USUAL * 50);

const NEEDS = {
  'pyoxigraph, for the Python in $REFERENT_BENCH_PYTHON': hasOxigraph,
  'duckdb, scipy and pyarrow, for the Python in $REFERENT_BENCH_PYTHON': hasScript,
  wrk: hasWrk,
  'Virtuoso and wrk': async (): Promise<boolean> => (await hasVirtuoso()) && hasWrk(),
};
const [OXIGRAPH, SCRIPT, WRK, VIRTUOSO] = Object.keys(NEEDS) as (keyof typeof NEEDS)[];

async function uris(): Promise<void> {
  const { canonicalize, whatwgUrl } = benchCanonicalize();
  heading('URIs: Referent, new URL(u).href, ratio');
  compare('canonicalize', 'rate', canonicalize, whatwgUrl);
}

const PARTS: Record<string, [run: () => Promise<void>, needs?: keyof typeof NEEDS]> = {
  uris: [uris],
  small: [() => againstOxigraph(SMALL), OXIGRAPH],
  oxigraph: [() => againstOxigraph(USUAL), OXIGRAPH],
  script: [() => againstScript(USUAL), SCRIPT],
  batches: [() => batches(USUAL), WRK],
  changes: [() => changes(USUAL)],
  cluster: [() => largeCluster(USUAL / 10)],
  virtuoso: [() => againstVirtuoso(USUAL), VIRTUOSO],
  published: [published, OXIGRAPH],
  varied: [() => variedData(USUAL / 10).then(() => variedData(USUAL)), OXIGRAPH],
  calls: [() => oneCall(SMALL, USUAL)],
  interfaces: [() => eachInterface(USUAL / 100).then(() => eachInterface(USUAL / 10))],
  whole: [() => wholeRegistry(USUAL)],
  readers: [() => readers(USUAL / 10)],
  writers: [() => writers(USUAL)],
  large: [() => atTenTimes(USUAL), SCRIPT],
  parts: [() => inParts(USUAL)],
  stream: [() => streamed(STREAMED, USUAL)],
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = names.find((name) => !PARTS[name]);
if (unknown) throw new Error(`There is no part "${unknown}". Choose from: ${Object.keys(PARTS).join(', ')}`);

console.log(
  `Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`,
);
for (const name of names) {
  const [run, needs] = PARTS[name]!;
  if (needs && !(await NEEDS[needs]())) {
    heading(`Skipped "${name}": it needs ${needs}.`);
    continue;
  }
  try {
    console.log(`  (The part "${name}" took ${UNITS.seconds(await secondsOf(run))}.)`);
  } catch (error) {
    console.error(`The part "${name}" failed:`, error);
    process.exitCode = 1;
  }
}
