import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { folderBytes, runProgram, succeeds, withScratchFolder, type LoadFigures } from '../measure.js';

const PYTHON = process.env.REFERENT_BENCH_PYTHON ?? 'python3';
const SCRIPT = fileURLToPath(new URL('oxigraph.py', import.meta.url));

export interface Oxigraph {
  /** Time and memory are for the bare load; disk is measured after `optimize()`. */
  load: LoadFigures;
  /** Property-path lookups a second, in process, cycling through the URIs. */
  lookupRate(uris: string[], seconds: number): Promise<number>;
  /** Each URI's cluster, sorted. */
  members(uris: string[]): Promise<string[][]>;
  /** The time to write everything to an N-Triples file. */
  dumpSeconds(): Promise<number>;
}

export const hasOxigraph = (): Promise<boolean> => succeeds(runProgram(PYTHON, ['-c', 'import pyoxigraph']));

/** Loads an N-Triples file into a store that lasts as long as `use`. */
export function withOxigraph<Result>(file: string, use: (oxigraph: Oxigraph) => Promise<Result>): Promise<Result> {
  return withScratchFolder('oxigraph', async (scratch) => {
    const folder = join(scratch, 'store');
    const run = async <Answer>(task: string, request: object): Promise<Answer> =>
      JSON.parse(await runProgram(PYTHON, [SCRIPT, task], JSON.stringify({ folder, ...request })));
    const load = await run<Omit<LoadFigures, 'diskBytes'>>('load', { file });
    return use({
      load: { ...load, diskBytes: folderBytes(folder) },
      lookupRate: (uris, seconds) => run('lookupRate', { uris, seconds }),
      members: async (uris) => (await run<string[][]>('members', { uris })).map((cluster) => cluster.sort()),
      dumpSeconds: () => run('dump', { file: join(scratch, 'dump.nt') }),
    });
  });
}
