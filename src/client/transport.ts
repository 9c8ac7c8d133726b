export interface ClientOptions {
  /** For writes, and for reads of a private registry. */
  token?: string;
  /** In place of the global one, to add timeouts, retries or headers. */
  fetch?: typeof fetch;
}

export interface Sending {
  query?: object;
  json?: unknown;
  body?: RequestInit['body'];
  accept?: string;
  signal?: AbortSignal;
}

/** A refusal by the server. `problem` is its whole RFC 9457 document. */
export class ReferentHttpError extends Error {
  override readonly name = 'ReferentHttpError';
  readonly status: number;
  /** `http-error` if something other than Referent answered, such as a proxy. */
  readonly code: string;
  /** Seconds to wait, after a 429 or 503. */
  readonly retryAfter: number | undefined;

  constructor(
    response: Response,
    readonly problem: Record<string, unknown>,
  ) {
    super(String(problem.detail ?? `The server answered with status ${response.status}.`));
    this.status = response.status;
    this.code = String(problem.code ?? 'http-error');
    this.retryAfter = Number(response.headers.get('Retry-After')) || undefined;
  }
}

export class Transport {
  constructor(
    private readonly url: string,
    private readonly options: ClientOptions,
  ) {}

  async send(
    method: string,
    path: string,
    { query = {}, json, body, accept, signal }: Sending = {},
  ): Promise<Response> {
    const { token, fetch: send = fetch } = this.options;
    const parameters = new URLSearchParams();
    for (const [name, value] of Object.entries(query)) {
      if (Array.isArray(value) && value.length === 0) parameters.append(name, '');
      for (const item of value === undefined ? [] : [value].flat()) {
        parameters.append(name, typeof item === 'object' ? JSON.stringify(item) : String(item));
      }
    }
    const response = await send(this.url.replace(/\/$/, '') + path + (parameters.size > 0 ? `?${parameters}` : ''), {
      method,
      headers: {
        Accept: accept ?? 'application/json',
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(json !== undefined && { 'Content-Type': 'application/json' }),
      },
      body: json === undefined ? body : JSON.stringify(json),
      duplex: 'half',
      signal,
    });
    if (response.ok) return response;
    throw new ReferentHttpError(response, Object(await response.json().catch(() => ({}))));
  }

  async json<Answer>(method: string, path: string, sending?: Sending): Promise<Answer> {
    return (await this.send(method, path, sending)).json() as Promise<Answer>;
  }
}
