import type { Readable } from 'node:stream';
import type * as RDF from '@rdfjs/types';
import { textToQuad } from '../../formats/rdfjs.js';
import type { Database } from '../state/database.js';
import { RegistryState } from '../state/registry-state.js';
import {
  countQuads,
  hasOpenEnds,
  type MatchOptions,
  matchQuads,
  type MatchView,
  type Pattern,
  preferredUris,
} from './match.js';
import type { QuadSource } from './quad-source.js';
import { unbatched } from './unbatched.js';

/** The lookups of a join come back to the same rows, so they share a `RegistryState`. A fresh one now and then bounds memory. */
const READS_PER_STATE = 2000;

/** One committed state on one connection, whatever is written meanwhile. */
export interface RegistrySnapshot {
  view(name: MatchView, options?: MatchOptions): QuadSource;
  /** What stands for each URI in the merged view. One that no statement mentions stands for itself. */
  preferred(uris: readonly string[]): Promise<string[]>;
  /** Destroys the streams that are still open. */
  release(): Promise<void>;
}

export async function takeSnapshot(database: Database): Promise<RegistrySnapshot> {
  const tables = await database.store.snapshot();
  const loaded = await database.load(tables).catch(async (error: unknown) => {
    await tables.release();
    throw error;
  });
  const streams = new Set<Readable>();
  const freshState = (): RegistryState => new RegistryState(tables, ...loaded);
  let shared: RegistryState;
  let reads = 0;
  const sharedState = (): RegistryState => (reads++ % READS_PER_STATE === 0 ? (shared = freshState()) : shared);
  const stateFor = (pattern: Pattern): RegistryState => (hasOpenEnds(pattern) ? freshState() : sharedState());

  async function* batches(name: MatchView, pattern: Pattern, options?: MatchOptions): AsyncGenerator<RDF.Quad[]> {
    for await (const batch of matchQuads(stateFor(pattern), name, pattern, options)) yield batch.map(textToQuad);
  }

  return {
    view: (name, options) => ({
      match(...pattern) {
        const stream = unbatched(batches(name, pattern, options));
        streams.add(stream);
        return stream.once('close', () => streams.delete(stream));
      },
      countQuads: (...pattern) => countQuads(stateFor(pattern), name, pattern, options),
    }),
    preferred: (uris) => preferredUris(sharedState(), uris),
    release() {
      for (const stream of streams) stream.destroy();
      return tables.release();
    },
  };
}
