import { CATALOGUE, hasBody, inputOfCall, type Signature, SIGNATURES } from '../registry/operations/catalogue.js';
import type { Methods, OptionsOf, ResultOf } from '../registry/operations/methods.js';
import type { Config } from '../identity/config.js';
import type { ExportOptions } from '../registry/transfer/export.js';
import type { Invalid, Miss, Resolution, ResolveOptions } from '../registry/types.js';
import { type ClientOptions, ReferentHttpError, Transport } from './transport.js';

export { type ClientOptions, ReferentHttpError };
export type * from '../registry/types.js';

type Catalogue = typeof CATALOGUE;
type Routed = { [Name in keyof Catalogue]: Catalogue[Name] extends { http: string } ? Name : never }[keyof Catalogue];
type LookupOptions = Omit<ResolveOptions, 'baseUrl'>;

export type UploadOptions = Omit<OptionsOf<'import'>, 'maxBytes' | 'onReject' | 'onProgress'> & {
  /** The file's name, whose extension tells the format. */
  name?: string;
  /** How many rejected statements the report lists. */
  rejections?: number;
};

/** Has a method for each operation that the catalogue gives a route. */
const WithOperations = class {} as new () => Pick<Methods, Routed>;

/** A registry on a server, with the library's method names and answers. It needs only `fetch`. */
export class ReferentClient extends WithOperations {
  static {
    for (const [name, signature] of SIGNATURES.filter(([, { http }]) => http)) {
      (WithOperations.prototype as Record<string, unknown>)[name] = function (
        this: ReferentClient,
        ...values: unknown[]
      ) {
        return this.perform(signature, values);
      };
    }
  }

  private readonly http: Transport;

  constructor(url: string, options: ClientOptions = {}) {
    super();
    this.http = new Transport(url, options);
  }

  /** A miss is an answer, as in the library. */
  async resolve(uri: string, options?: LookupOptions): Promise<Resolution | Miss> {
    try {
      return await this.perform({ takes: ['uri'], http: 'GET /resolve' }, [uri, options]);
    } catch (error) {
      if (error instanceof ReferentHttpError && error.problem.found === false) return error.problem as Miss;
      throw error;
    }
  }

  resolveMany(uris: readonly string[], options?: LookupOptions): Promise<(Resolution | Miss | Invalid)[]> {
    return this.perform({ takes: ['uris'], http: 'POST /resolve', list: 'results' }, [uris, options]);
  }

  search(text: string, options?: OptionsOf<'search'>): Promise<ResultOf<'search'>> {
    return this.perform({ takes: ['q'], http: 'GET /resources', list: 'results' }, [text, options]);
  }

  config(): Promise<Config> {
    return this.http.json('GET', '/config');
  }

  /** The content is text, bytes, a `Blob` or a stream, and never a path. */
  async import(content: NonNullable<RequestInit['body']>, options?: UploadOptions): Promise<ResultOf<'import'>> {
    const { input, signal, ...query } = inputOfCall(CATALOGUE.import, [content, options]);
    return this.http.json('POST', '/import', { body: input as typeof content, query, signal: signal as AbortSignal });
  }

  /** Read its `body` as a stream, or take its `text()`. */
  export({ signal, ...query }: ExportOptions = {}): Promise<Response> {
    return this.http.send('GET', '/export', { query, signal, accept: '*/*' });
  }

  private async perform<Result>(signature: Signature, values: unknown[]): Promise<Result> {
    const { http, body, list } = signature;
    const [method, path] = http!.split(' ') as [string, string];
    const { signal, ...input } = inputOfCall(signature, values);
    const parts = body
      ? { json: input[body] ?? null, query: { ...input, [body]: undefined } }
      : { [hasBody(signature) ? 'json' : 'query']: input };
    const sending = { ...parts, signal: signal as AbortSignal };
    let answer = await this.http.json<Record<string, unknown>>(method, path, sending);
    if (!list) return answer as Result;
    // The library gives a list whole, where a server may page it.
    const pages = [answer[list]];
    while (answer.next) {
      answer = await this.http.json(method, path, { ...sending, query: { ...input, cursor: answer.next } });
      pages.push(answer[list]);
    }
    return pages.flat() as Result;
  }
}

export const createClient = (url: string, options?: ClientOptions): ReferentClient => new ReferentClient(url, options);
