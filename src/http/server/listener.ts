import type { IncomingMessage, RequestListener } from 'node:http';
import express from 'express';
import { whenFirstInLine } from '../../protocol/outbox.js';
import { Problem } from '../../protocol/problems.js';
import type { Route } from '../routing/route.js';
import { routerOf } from '../routing/router.js';
import { prefersPage, resolveManyRoute, resolveRoute } from '../routes/lookups.js';
import { runRoute } from '../routing/run-route.js';
import type { Service } from '../service.js';

/** A proxy may pass the base URL's path on or take it off, so both are served. */
function withoutPrefix(url: string, prefix: string): string {
  if (prefix === '' || !url.startsWith(prefix)) return url;
  const rest = url.slice(prefix.length);
  if (rest.startsWith('/')) return rest;
  return rest === '' || rest.startsWith('?') ? `/${rest}` : url;
}

function lookupRouteOf(req: IncomingMessage): Route | undefined {
  if (req.method === 'GET') return req.url!.startsWith('/resolve?') && !prefersPage(req) ? resolveRoute : undefined;
  return req.method === 'POST' && req.url === '/resolve' ? resolveManyRoute : undefined;
}

/** Express takes longer to route a lookup than the registry takes to answer it, so lookups go round it. */
export function listenerOf(service: Service): RequestListener {
  const app = express().disable('x-powered-by').use(routerOf(service));
  const viaExpress: RequestListener = (req, res) =>
    app(req as express.Request, res as express.Response, (error?: unknown) => {
      const problem = new Problem('not-found', 'There is nothing at this address. /openapi.json lists the routes.');
      void service.fail(req, res, error instanceof Error ? error : problem);
    });
  return (req, res) => {
    const asked = req.url!;
    req.url = withoutPrefix(asked, service.site.path);
    const route = lookupRouteOf(req);
    if (route && service.acceptsHost(req)) {
      if (service.admit(req, res)) whenFirstInLine(res, () => void runRoute(service, route, req, res));
      return;
    }
    // Another process may have changed the base URL's host or path.
    void service.site.refresh().then(() => {
      req.url = withoutPrefix(asked, service.site.path);
      viaExpress(req, res);
    });
  };
}
