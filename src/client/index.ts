import type * as Library from '../index.js';
import { type ClientOptions, ReferentHttpError, Transport } from './transport.js';

export { type ClientOptions, ReferentHttpError };
export type * from '../registry/types.js';

type Registry = Library.Registry;
/** What the library's method of that name gives. */
type Result<Name extends keyof Registry> = Registry[Name] extends (...given: never[]) => infer Answer ? Answer : never;

export interface DryRun {
  dryRun?: boolean;
}

export type UploadOptions = Omit<Library.ImportOptions, 'signal' | 'maxBytes' | 'onReject' | 'onProgress'> & {
  /** The file's name, whose extension tells the format. */
  name?: string;
  /** How many rejected statements the report lists. */
  rejections?: number;
};

/** A registry on a server, with the library's method names and answers. It needs only `fetch`. */
export class ReferentClient {
  private readonly http: Transport;

  constructor(url: string, options: ClientOptions = {}) {
    this.http = new Transport(url, options);
  }

  /** A miss is an answer, as in the library. */
  async resolve(uri: string, options?: { cursor?: string }): Result<'resolve'> {
    try {
      return await this.get('/resolve', { uri, ...options });
    } catch (error) {
      if (error instanceof ReferentHttpError && error.problem.found === false) return error.problem as never;
      throw error;
    }
  }

  async resolveMany(uris: readonly string[]): Result<'resolveMany'> {
    return (await this.http.json<{ results: Result<'resolveMany'> }>('POST', '/resolve', { json: { uris } })).results;
  }

  describe(uri: string, options?: Library.PageOptions): Result<'describe'> {
    return this.get('/resources', { uri, ...options });
  }

  explain(from: string, to: string): Result<'explain'> {
    return this.get('/explain', { from, to });
  }

  async search(text: string, options?: { limit?: number }): Result<'search'> {
    return (await this.get<{ results: Result<'search'> }>('/resources', { q: text, ...options })).results;
  }

  clusters(options?: Library.PageOptions): Result<'clusters'> {
    return this.get('/equivalences', options);
  }

  conflicts(options?: Library.PageOptions): Result<'conflicts'> {
    return this.get('/conflicts', options);
  }

  changes(options?: Library.ChangeOptions): Result<'changes'> {
    return this.get('/changes', options);
  }

  async suspects(options?: Library.SuspectOptions): Result<'suspects'> {
    return (await this.get<{ suspects: Result<'suspects'> }>('/suspects', options)).suspects;
  }

  review(uri: string): Result<'review'> {
    return this.get('/review', { uri });
  }

  async sources(): Result<'sources'> {
    return (await this.get<{ sources: Result<'sources'> }>('/sources')).sources;
  }

  stats(): Result<'stats'> {
    return this.get('/stats');
  }

  config(): Result<'config'> {
    return this.get('/config');
  }

  register(registration: Omit<Library.Registration, 'properties'>, query?: DryRun): Result<'register'> {
    return this.http.json('POST', '/resources', { json: registration, query });
  }

  unregister(uri: string, options?: DryRun): Result<'unregister'> {
    return this.http.json('DELETE', '/resources', { query: { uri, ...options } });
  }

  link(subject: string, object: string, options: Omit<Library.LinkOptions, 'signal'> = {}): Result<'link'> {
    const { dryRun, ...link } = options;
    return this.http.json('POST', '/equivalences', { json: { subject, object, ...link }, query: { dryRun } });
  }

  unlink(
    subject: string,
    object: string,
    options?: Pick<Library.LinkOptions, 'relation' | 'dryRun'>,
  ): Result<'unlink'> {
    return this.http.json('DELETE', '/equivalences', { query: { subject, object, ...options } });
  }

  prefer(uri: string, { clear, dryRun }: DryRun & { clear?: boolean } = {}): Result<'prefer'> {
    return clear
      ? this.http.json('DELETE', '/preferred', { query: { uri, dryRun } })
      : this.http.json('POST', '/preferred', { json: { uri }, query: { dryRun } });
  }

  /** The content is text, bytes, a `Blob` or a stream, and never a path. */
  import(content: NonNullable<RequestInit['body']>, query?: UploadOptions): Result<'import'> {
    return this.http.json('POST', '/import', { body: content, query });
  }

  /** Read its `body` as a stream, or take its `text()`. */
  export(query?: Library.ExportOptions): Promise<Response> {
    return this.http.send('GET', '/export', { query, accept: '*/*' });
  }

  dropSource(source: string, options?: DryRun): Result<'dropSource'> {
    return this.http.json('DELETE', '/sources', { query: { source, ...options } });
  }

  repair(query?: DryRun): Result<'repair'> {
    return this.http.json('POST', '/conflicts/repair', { query });
  }

  configure(change: Partial<Library.Config>, query?: DryRun): Result<'configure'> {
    return this.http.json('PATCH', '/config', { json: change, query });
  }

  aliasNamespaces(official: string, others: string[], query?: DryRun): Result<'aliasNamespaces'> {
    return this.http.json('POST', '/config/aliases', { json: { official, others }, query });
  }

  check(query?: DryRun & { rebuild?: boolean }): Result<'check'> {
    return this.http.json('POST', '/check', { query });
  }

  private get<Answer>(path: string, query?: object): Promise<Answer> {
    return this.http.json('GET', path, { query });
  }
}

export const createClient = (url: string, options?: ClientOptions): ReferentClient => new ReferentClient(url, options);
