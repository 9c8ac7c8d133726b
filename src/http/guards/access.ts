import type { IncomingMessage } from 'node:http';
import type { Request } from 'express';
import { Problem } from '../../protocol/problems.js';
import type { Curator } from '../../registry/log/tokens.js';
import type { Registry } from '../../registry/registry.js';
import { CuratorName } from '../../registry/schemas/options.js';
import type { Role } from '../../registry/types.js';
import type { Action, RouterOptions } from '../options.js';
import { ADMIN, Credentials } from './credentials.js';

const BEARER_CHALLENGE = 'Bearer realm="Referent"';
const BASIC_CHALLENGE = 'Basic realm="Referent", charset="UTF-8"';

function unauthorized(action: Action): Problem {
  const challenges = action === 'read' ? [BEARER_CHALLENGE, BASIC_CHALLENGE] : BEARER_CHALLENGE;
  const detail = `To ${action} this, send a valid token as "Authorization: Bearer TOKEN".`;
  return new Problem('unauthorized', detail, {}, { 'WWW-Authenticate': challenges });
}

export function assertRole(curator: Curator | undefined, role: Role | undefined): void {
  if (role === undefined || curator?.role === 'admin' || curator?.role === role) return;
  const detail = curator ? `This needs an admin, and ${curator.name} is a curator.` : 'This needs a token.';
  throw new Problem('forbidden', detail);
}

/** A Basic password only allows reads, since a browser sends it with requests that other sites start too. */
function tokenIn({ headers }: IncomingMessage, action: Action): string | undefined {
  const [, scheme, credentials] = /^(bearer|basic) +(.+)$/i.exec(headers.authorization ?? '') ?? [];
  if (scheme?.toLowerCase() !== 'basic') return credentials;
  const login = Buffer.from(credentials!, 'base64').toString();
  return action === 'read' ? login.slice(login.indexOf(':') + 1) : undefined;
}

/** Who may read and write. */
export class Access {
  readonly readsAreOpen: boolean;
  private readonly credentials: Credentials;

  constructor(
    registry: Registry,
    private readonly options: RouterOptions,
  ) {
    const { token, authorize } = options;
    if (token && authorize) throw new TypeError('Give either a token or authorize, not both.');
    if (options.private && !token && !authorize) throw new TypeError('A private registry needs a token or authorize.');
    this.credentials = new Credentials(registry, token);
    this.readsAreOpen = !options.private && !authorize;
  }

  /** It is also so while nobody has a token. */
  async isReadOnly(): Promise<boolean> {
    const { readOnly, authorize } = this.options;
    return readOnly === true || (!authorize && !(await this.credentials.exist()));
  }

  /** Whoever sent the request, if they hold a token or `authorize` lets them write. */
  async curatorOf(req: IncomingMessage, action: Action = 'read'): Promise<Curator | undefined> {
    const { authorize } = this.options;
    if (!authorize) {
      const token = tokenIn(req, action);
      return token === undefined ? undefined : this.credentials.holderOf(token);
    }
    const verdict = await authorize(req as Request, 'write');
    if (!verdict) return undefined;
    if (typeof verdict !== 'object') return ADMIN;
    // An application's own user may have a role such as `viewer`.
    if (![undefined, 'admin', 'curator'].includes(verdict.role)) return undefined;
    return {
      name: CuratorName.catch('unnamed').parse(verdict.name),
      role: verdict.role === 'admin' ? 'admin' : 'curator',
    };
  }

  /** Throws unless the request may read what needs no role. */
  async requireReader(req: IncomingMessage): Promise<void> {
    if (this.readsAreOpen) return;
    const { authorize } = this.options;
    if (authorize ? await authorize(req as Request, 'read') : await this.curatorOf(req)) return;
    throw authorize ? new Problem('forbidden', 'You may not read here.') : unauthorized('read');
  }

  /** Gives the request's curator, or throws unless there is one with this role. */
  async requireRole(req: IncomingMessage, action: Action, role: Role): Promise<Curator> {
    const { authorize } = this.options;
    if (action === 'write' && (await this.isReadOnly())) throw new Problem('read-only', 'This server is read-only.');
    if (authorize && action === 'read') await this.requireReader(req);
    // `authorize` may rely on a cookie, which a browser also sends with a form that another site submits.
    if (authorize && action === 'write' && req.headers['sec-fetch-site'] === 'cross-site' && !this.allowsOrigin(req))
      throw new Problem('forbidden', 'A page of another site may not write here.');
    const curator = await this.curatorOf(req, action);
    if (!curator) throw authorize ? new Problem('forbidden', `You may not ${action} this.`) : unauthorized(action);
    assertRole(curator, role);
    return curator;
  }

  close(): Promise<void> {
    return this.credentials.close();
  }

  private allowsOrigin({ headers }: IncomingMessage): boolean {
    const { cors } = this.options;
    return (
      /^bearer /i.test(headers.authorization ?? '') || (Array.isArray(cors) && cors.includes(headers.origin ?? ''))
    );
  }
}
