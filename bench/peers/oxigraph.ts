import { join } from 'node:path';
import { folderBytes, withScratchFolder, type LoadFigures } from '../measure.js';
import { hasModules, runTask } from './python.js';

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

export const hasOxigraph = (): Promise<boolean> => hasModules('pyoxigraph');

/** Loads an RDF file into a store that lasts as long as `use`. */
export function withOxigraph<Result>(file: string, use: (oxigraph: Oxigraph) => Promise<Result>): Promise<Result> {
  return withScratchFolder('oxigraph', async (scratch) => {
    const folder = join(scratch, 'store');
    const run = <Answer>(task: string, request: object): Promise<Answer> =>
      runTask('oxigraph.py', task, { folder, ...request });
    const load = await run<Omit<LoadFigures, 'diskBytes'>>('load', { file });
    return use({
      load: { ...load, diskBytes: folderBytes(folder) },
      lookupRate: (uris, seconds) => run('lookupRate', { uris, seconds }),
      members: async (uris) => (await run<string[][]>('members', { uris })).map((cluster) => cluster.sort()),
      dumpSeconds: () => run('dump', { file: join(scratch, 'dump.nt') }),
    });
  });
}
