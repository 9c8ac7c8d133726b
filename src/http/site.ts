import type { IncomingMessage } from 'node:http';
import type { Request } from 'express';
import { ReferentError } from '../common/errors.js';
import type { Registry } from '../registry/registry.js';
import { asBaseUrl, BASE_URL_RULE } from '../uri/base-url.js';
import { isLoopbackHost } from './guards/addresses.js';

/** Another process may change the configured base URL. */
const REFRESH_MS = 1000;
const PLAIN_HOST = /^(?:[\w.-]+|\[[\da-f:.]+\])(?::\d{1,5})?$/i;

/** Express adds these to a request; one that `serve` answers directly has none. */
type AnyRequest = IncomingMessage & Partial<Pick<Request, 'baseUrl' | 'protocol' | 'host'>>;

interface Base {
  url: string;
  hostname: string;
  path: string;
}

function parseBase(text: string): Base {
  const url = asBaseUrl(text);
  if (!url) throw new ReferentError('invalid-argument', `${BASE_URL_RULE}.`);
  const { hostname, pathname } = new URL(url);
  return { url, hostname, path: pathname.replace(/\/$/, '') };
}

/** Where the registry is published: at the given base URL, else the configured one, else where a request came to. */
export class Site {
  private base: Base | undefined;
  private refreshed = 0;
  private loading: Promise<void> | undefined;

  constructor(
    private readonly registry: Registry,
    private readonly givenUrl: string | undefined,
  ) {
    if (givenUrl !== undefined) this.base = parseBase(givenUrl);
  }

  /** The base URL's path: empty, or like `/ids`. */
  get path(): string {
    return this.base?.path ?? '';
  }

  async refresh({ now = false } = {}): Promise<void> {
    if (this.givenUrl !== undefined) return;
    if (now || Date.now() - this.refreshed >= REFRESH_MS) [this.refreshed, this.loading] = [Date.now(), this.load()];
    await this.loading;
  }

  isOwnHost(host: string): boolean {
    return isLoopbackHost(host) || host.toLowerCase().replace(/:\d*$/, '') === this.base?.hostname;
  }

  baseUrl(req: AnyRequest): string {
    if (this.base) return this.base.url;
    const host = req.host ?? req.headers.host ?? '';
    const scheme = req.protocol === 'https' ? 'https' : 'http';
    return `${scheme}://${PLAIN_HOST.test(host) ? host.toLowerCase() : 'localhost'}${req.baseUrl ?? ''}`;
  }

  root(req: AnyRequest): string {
    return this.path || (req.baseUrl ?? '');
  }

  private async load(): Promise<void> {
    try {
      const { baseUrl } = await this.registry.config();
      this.base = baseUrl === null ? undefined : parseBase(baseUrl);
    } catch {
      // The last known base URL stays in use. A request that needs the database reports the failure itself.
    }
  }
}
