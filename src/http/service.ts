import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Response } from 'express';
import { type Logger, pino } from 'pino';
import type { Registry } from '../registry/registry.js';
import { maskPassword } from '../uri/index.js';
import { createPages, type Pages } from '../web/index.js';
import { Audience } from './audience.js';
import { Access } from './guards/access.js';
import { isLoopbackAddress } from './guards/addresses.js';
import { applyCors } from './guards/cors.js';
import { rateLimiter } from './guards/rate-limit.js';
import { JobPool } from './jobs/jobs.js';
import { DEFAULT_LIMITS, type Limits } from './limits.js';
import { Monitor } from './monitor.js';
import { isNavigation } from '../protocol/negotiate.js';
import { openApiDocument } from './routing/openapi.js';
import type { RouterOptions } from './options.js';
import { Problem, problemOf } from '../protocol/problems.js';
import { type LimitedResponse, SEND_LIMITS } from '../protocol/outbox.js';
import { sendLateProblem, sendProblem, setProblemHeaders } from '../protocol/respond.js';
import type { RouteSpec } from './routing/route-spec.js';
import { Site } from './site.js';

/** What the routes of one router share, and what every request goes through. */
export class Service {
  readonly limits: Limits;
  readonly logger: Logger;
  readonly access: Access;
  readonly site: Site;
  readonly monitor: Monitor;
  /** For a client with the token. */
  readonly trusted: Audience;
  /** For any other, and for every page. */
  readonly public: Audience;
  readonly pages: Pages;
  runningExports = 0;
  private readonly limitRate: (req: IncomingMessage) => void;
  private readonly writes = new Set<unknown>();
  private readonly cleanups: (() => unknown)[] = [];

  constructor(
    registry: Registry,
    readonly options: RouterOptions,
    readonly routes: RouteSpec[],
  ) {
    this.limits = { ...DEFAULT_LIMITS, ...options.limits };
    this.logger = options.logger ?? pino({ level: 'error' }, process.stderr);
    this.access = new Access(registry, options);
    this.site = new Site(registry, options.baseUrl);
    this.monitor = new Monitor(this.logger, registry);
    const pool = new JobPool();
    this.trusted = new Audience(registry, pool);
    this.public = new Audience(registry.forPublic(), pool);
    this.pages = createPages(this.public.registry, {
      openApi: (req) => this.describeApi(req),
      review: (...asked) => this.public.scores.review(...asked),
    });
    this.limitRate = rateLimiter(options);
    this.onClose(() => pool.processes.close());
    this.onClose(() => this.access.close());
  }

  describeApi(req: IncomingMessage): object {
    return openApiDocument(this.routes, { server: this.site.root(req) || '/', isPrivate: this.options.private });
  }

  /** Stops DNS rebinding, in which another site points its own host name at this machine. */
  acceptsHost({ headers: { host }, socket }: IncomingMessage): boolean {
    if (this.options.checkHost === false || host === undefined) return true;
    return this.site.isOwnHost(host) || !isLoopbackAddress(socket.localAddress);
  }

  /** The guards that come before any route. Gives false if the request has been answered. */
  admit(req: IncomingMessage, res: LimitedResponse): boolean {
    res[SEND_LIMITS] = this.limits;
    this.monitor.watch(req, res);
    try {
      if (!this.acceptsHost(req)) {
        throw new Problem('host-refused', 'This server does not answer under that host name. Set its base URL.');
      }
      if (this.options.cors && applyCors(this.options.cors, req, res)) return false;
      // A load balancer may share its address with the clients.
      if (req.url !== '/health') this.limitRate(req);
      const { urlLength } = this.limits;
      if (req.url!.length > urlLength) throw new Problem('uri-too-long', `A URL has at most ${urlLength} characters.`);
      return true;
    } catch (error) {
      sendProblem(res, problemOf(error));
      return false;
    }
  }

  /** Answers with the error's problem document, or to a browser with a page that says the same. It never throws. */
  async fail(req: IncomingMessage, res: ServerResponse, error: unknown): Promise<void> {
    const problem = problemOf(error);
    const isAbort = res.destroyed && problem.code === 'internal-error';
    if (problem.status >= 500 && problem !== error && !isAbort) {
      const cause = problem.code === 'internal-error' ? (error as Error)?.stack : undefined;
      this.logger.error({ code: problem.code, error: maskPassword(cause ?? String(error)) }, 'request failed');
    }
    if (res.headersSent) return sendLateProblem(res, problem.document);
    // A page needs Express's locals, which a fast lookup lacks, and its styles, which a private server refuses.
    const canBePage = (res as Partial<Response>).locals?.root !== undefined && problem.code !== 'unauthorized';
    if (canBePage) (res as Response).vary('Accept');
    if (canBePage && isNavigation(req)) {
      setProblemHeaders(res, problem);
      this.pages.problem(res as Response, problem);
    } else {
      sendProblem(res, problem);
    }
  }

  /** A write runs to its end even if its client leaves, so no open connection shows that it is running. */
  async asWrite(running: unknown): Promise<unknown> {
    this.writes.add(running);
    try {
      return await running;
    } finally {
      this.writes.delete(running);
    }
  }

  async writesEnded(): Promise<void> {
    await Promise.allSettled(this.writes);
  }

  /** For a route that starts something which outlives its request. */
  onClose(cleanup: () => unknown): void {
    this.cleanups.push(cleanup);
  }

  async close(): Promise<void> {
    await Promise.all(this.cleanups.splice(0).map((cleanup) => cleanup()));
  }
}
