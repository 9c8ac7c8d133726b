import { Duplex, Readable } from 'node:stream';
import type * as RDF from '@rdfjs/types';
import { invalidOption } from '../common/option-errors.js';
import { thresholds } from '../common/thresholds.js';
import type { Input } from '../formats/types.js';
import type { Config } from '../identity/config.js';
import type { Stop } from '../threads/pace.js';
import type * as BatchForms from './lookup/batch-forms.js';
import { lookUpGathered } from './lookup/gathered.js';
import { resolveBatch, resolveOne } from './lookup/lookup.js';
import { openDatabase } from './open.js';
import type { OpenOptions } from './open-options.js';
import { inputOfCall, type OperationName, SIGNATURES } from './operations/catalogue.js';
import type * as Loaded from './operations/loaded.js';
import type { InputOf, Methods, ResultOf } from './operations/methods.js';
import type { MatchOptions, MatchView, Pattern } from './query/match.js';
import type { QuadSource } from './query/quad-source.js';
import type { RegistrySnapshot } from './query/snapshot.js';
import { unbatched } from './query/unbatched.js';
import type { Database } from './state/database.js';
import { HeldDatabase } from './state/held-database.js';
import type { RegistryState } from './state/registry-state.js';
import type { ExportOptions } from './transfer/export.js';
import type { RewriteFileOptions, RewriteReport } from './transfer/rewrite.js';
import type { RewriteOptions } from './transfer/rewriter.js';
import type { Invalid, Miss, Resolution, ResolveOptions } from './types.js';

let loaded: typeof Loaded | undefined;
const load = async (): Promise<typeof Loaded> => (loaded ??= await import('./operations/loaded.js'));

let forms: typeof BatchForms | undefined;
const batchForms = async (): Promise<typeof BatchForms> => (forms ??= await import('./lookup/batch-forms.js'));

/** Checks a lookup's options first. A lookup without any does not load the schemas. */
async function withOptions<T>(options: unknown, lookUp: (options: ResolveOptions) => Promise<T>): Promise<T> {
  return lookUp((loaded ?? (await load())).resolveOptions(options));
}

/** Has a method for each operation of the catalogue. */
const WithOperations = class {} as new () => Methods;

/** Each method is one transaction. Wherever one takes a URI, it takes a CURIE too. */
export class Registry extends WithOperations implements QuadSource {
  static {
    for (const [name, signature] of SIGNATURES) {
      (WithOperations.prototype as Record<string, unknown>)[name] = async function (
        this: Registry,
        ...values: unknown[]
      ) {
        return this.perform(name, inputOfCall(signature, values) as never);
      };
    }
  }

  constructor(
    private readonly database: Database,
    /** What it was opened with, for whoever opens `location` again on its behalf. */
    readonly openOptions: OpenOptions = {},
    /** For one that `atOneState` gave: the registry that it is a state of. */
    readonly origin?: Registry,
  ) {
    super();
  }

  /** What `openRegistry` takes to reach the same data from another thread or process. It may hold a password. */
  get location(): string {
    return this.database.store.location;
  }

  /** The same registry for readers who must not see the paths of sources. Closing either closes both. */
  forPublic(): Registry {
    return new Registry(this.database.forPublic(), this.openOptions);
  }

  get isPublic(): boolean {
    return this.database.isPublic;
  }

  resolve(uri: string, options?: ResolveOptions): Promise<Resolution | Miss> {
    if (options === undefined) return resolveOne(this.database, uri);
    return withOptions(options, (checked) => resolveOne(this.database, uri, checked));
  }

  /** @internal For a server, which has checked the options already. */
  resolveChecked(uri: string, options: ResolveOptions): Promise<Resolution | Miss> {
    return resolveOne(this.database, uri, options, lookUpGathered);
  }

  resolveMany(uris: readonly string[], options?: ResolveOptions): Promise<(Resolution | Miss | Invalid)[]> {
    const lookUp = async (checked?: ResolveOptions): Promise<(Resolution | Miss | Invalid)[]> =>
      uris?.length >= thresholds.urisInLongBatch
        ? (await batchForms()).asObjects(this.database, uris, checked)
        : resolveBatch(this.database, uris, checked);
    return options === undefined ? lookUp() : withOptions(options, lookUp);
  }

  /** As `resolveMany`, for the command. Bytes among the results are the lines that `resolve -` prints for one or more. */
  async resolveForPrinting(
    uris: readonly string[],
    asJson = false,
  ): Promise<(Uint8Array | Resolution | Miss | Invalid)[]> {
    return (await batchForms()).asLineRuns(this.database, uris, asJson);
  }

  /** As `resolveMany`, for a server. Bytes among the results are the JSON of one or more, with commas between them. */
  resolveForSending(
    uris: readonly string[],
    options: ResolveOptions = {},
  ): Promise<(Uint8Array | Resolution | Miss | Invalid)[]> {
    return withOptions(options, async (checked) => (await batchForms()).asJsonRuns(this.database, uris, checked));
  }

  /** Any operation by its name, with its arguments and options in one object. */
  async perform<Name extends OperationName>(name: Name, input: InputOf<Name>): Promise<ResultOf<Name>> {
    return (await load()).perform(this.database, name, input) as Promise<ResultOf<Name>>;
  }

  /** Gives `action` a registry whose reads all see one state, that of the first, and end if `signal` aborts. */
  async atOneState<T>(action: (registry: Registry) => Promise<T> | T, { signal }: { signal?: Stop } = {}): Promise<T> {
    if (this.origin) return action(this);
    const held = new HeldDatabase(this.database, signal);
    try {
      return await action(new Registry(held, this.openOptions, this));
    } finally {
      await held.release();
    }
  }

  /** How many writes have been committed. While it stands, so does every answer. */
  version(): Promise<number> {
    return this.database.read((state) => state.counters.version);
  }

  config(): Promise<Config> {
    return this.database.read((state) => state.policy.shownConfig());
  }

  /** A CURIE's URI. Anything else comes back as it is. */
  async expand(value: string): Promise<string> {
    if (typeof value !== 'string') throw invalidOption('value', 'It must be a string');
    return this.database.read((state) => state.policy.expand(value));
  }

  /** A stream of strings. It holds one state until it ends or is destroyed, as do the streams below. */
  export(options?: ExportOptions): Readable {
    return Readable.from(
      this.stream(({ exportText }, state) => exportText(state, options)),
      { highWaterMark: 1, signal: options?.signal },
    );
  }

  /** A file or table with its URIs replaced, as a stream of strings, or of bytes with `asBytes`. `report` is complete when the stream ends. */
  rewrite(input: Input, options: RewriteFileOptions = {}): Readable & { report: RewriteReport } {
    const report: RewriteReport = { values: 0, changed: 0, unknown: 0, untranslated: 0, rejected: 0 };
    const text = this.stream(({ rewriteInput }, state) => rewriteInput(state, input, options, report));
    return Object.assign(Readable.from(text, { highWaterMark: 1 }), { report });
  }

  /** The same as a transform from RDF/JS quads to RDF/JS quads. */
  rewriter(options: RewriteOptions = {}): Duplex & { report: RewriteReport } {
    const report: RewriteReport = { values: 0, changed: 0, unknown: 0, untranslated: 0, rejected: 0 };
    const transform = (quads: AsyncIterable<RDF.Quad>): AsyncIterable<RDF.Quad> =>
      this.stream(({ rewriteQuadStream }, state) => rewriteQuadStream(state, quads, options, report));
    return Object.assign(Duplex.from(transform as never), { report });
  }

  match(...pattern: Parameters<QuadSource['match']>): RDF.Stream & Readable {
    return this.view('asserted').match(...pattern);
  }

  countQuads(...pattern: Parameters<QuadSource['match']>): Promise<number> {
    return this.view('asserted').countQuads(...pattern);
  }

  /** In the merged view, any equivalent finds the same statements, and other URIs come back as their preferred ones. */
  view(name: MatchView, options?: MatchOptions): QuadSource {
    const batches = (pattern: Pattern): AsyncIterable<RDF.Quad[]> =>
      this.stream(async function* ({ matchQuads }, state) {
        const { textToQuad } = await import('../formats/rdfjs.js');
        for await (const batch of matchQuads(state, name, pattern, options)) yield batch.map(textToQuad);
      });
    return {
      match: (...pattern) => unbatched(batches(pattern)),
      countQuads: async (...pattern) => {
        const { countQuads } = await load();
        return this.database.read((state) => countQuads(state, name, pattern, options));
      },
    };
  }

  /** One committed state for many patterns, such as those of a query. It is held until it is released. */
  async snapshot(): Promise<RegistrySnapshot> {
    return (await import('./query/snapshot.js')).takeSnapshot(this.database);
  }

  close(): Promise<void> {
    return this.database.store.close();
  }

  private async *stream<T>(produce: (all: typeof Loaded, state: RegistryState) => AsyncIterable<T>): AsyncGenerator<T> {
    const all = await load();
    yield* this.database.stream((state) => produce(all, state));
  }
}

/** Opens a path, `:memory:` (a throwaway registry) or a `postgres://` URL. */
export async function openRegistry(location = 'referent.db', options: OpenOptions = {}): Promise<Registry> {
  return new Registry(await openDatabase(location, options), { ...options, upgrade: false, onUpgrade: undefined });
}
