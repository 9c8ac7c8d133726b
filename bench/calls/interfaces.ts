import { createWriteStream, openAsBlob } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createClient } from '../../src/client/index.js';
import type { WriteFormat } from '../../src/formats/media-types.js';
import type { LinkFormat } from '../link-files.js';
import { timeCommand, TOKEN, withRegistry, withServer } from '../referent.js';

/** The same work, whichever way it is asked for. */
export interface Interface {
  import(file: string, format: LinkFormat): Promise<unknown>;
  export(format: WriteFormat): Promise<unknown>;
  candidates(): Promise<unknown>;
  answer(id: string, answer: string): Promise<unknown>;
  undo(entry: number): Promise<unknown>;
}

type Opener = <Result>(db: string, use: (registry: Interface) => Promise<Result>) => Promise<Result>;

const drain = (bytes: AsyncIterable<unknown>): Promise<void> => pipeline(bytes, createWriteStream('/dev/null'));

export const INTERFACES: Record<string, Opener> = {
  library: (db, use) =>
    withRegistry(db, (registry) =>
      use({
        import: (file, format) => registry.import(file, { format, strict: true }),
        export: (format) => drain(registry.export({ format })),
        candidates: () => registry.candidates(),
        answer: (id, answer) => registry.answer(id, answer),
        undo: (entry) => registry.undo(entry),
      }),
    ),
  command: (db, use) =>
    use({
      import: (file, format) => timeCommand(db, ['import', file, '--format', format, '--strict']),
      export: (format) => timeCommand(db, ['export', '--format', format]),
      candidates: () => timeCommand(db, ['candidates', '--limit', '100']),
      answer: (id, answer) => timeCommand(db, ['answer', id, answer]),
      undo: (entry) => timeCommand(db, ['undo', String(entry)]),
    }),
  HTTP: (db, use) =>
    withServer(db, (origin) => {
      const client = createClient(origin, { token: TOKEN });
      return use({
        import: async (file, format) => client.import(await openAsBlob(file), { format, strict: true }),
        export: async (format) => drain((await client.export({ format })).body!),
        candidates: () => client.candidates(),
        answer: (id, answer) => client.answer(id, answer),
        undo: (entry) => client.undo(entry),
      });
    }),
};
