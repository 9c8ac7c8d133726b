import type { IncomingMessage } from 'node:http';
import type { Request, Response } from 'express';
import { onCode } from '../../common/errors.js';
import type { Registry } from '../../registry/registry.js';
import type { WriteOptions } from '../../registry/types.js';
import { mediaTypeOf, readJson } from './body.js';
import { Call } from './call.js';
import { ROUTE, type RoutedResponse } from '../monitor.js';
import { whilePresent } from '../../protocol/presence.js';
import { splitUrl } from '../../protocol/query-string.js';
import { sendJson } from '../../protocol/respond.js';
import { readQuery, validate } from './parameters.js';
import type { Route } from './route.js';
import { roleOf } from './route-spec.js';
import type { Service } from '../service.js';

/** Guards, validates and answers one admitted request. It uses nothing of Express, and never rejects. */
export async function runRoute(
  service: Service,
  route: Route,
  req: IncomingMessage,
  res: RoutedResponse,
): Promise<void> {
  res[ROUTE] = route;
  try {
    const { access } = service;
    const role = roleOf(route);
    let curator = role && (await access.requireRole(req, route.access === 'write' ? 'write' : 'read', role));
    if (role) res.setHeader('Cache-Control', 'no-store');
    else if (route.access === 'read' && !access.readsAreOpen) await access.requireReader(req);
    // A write that needs no body may still be given `dryRun` in one.
    const takesFields = route.access === 'write' && !route.body && !route.consumes;
    const fields = takesFields ? await readJson(req, res, service.limits, true) : undefined;
    const query = route.query && readQuery(route.query, splitUrl(req.url!)[1], fields);
    const body =
      route.body && !route.consumes?.includes(mediaTypeOf(req))
        ? validate(route.body, await readJson(req, res, service.limits), 'body')
        : undefined;
    // Tokens are checked on the primary. While that is down, a replica can still give the public's answer.
    if (!route.sourceless)
      curator ??= await access.curatorOf(req).catch(onCode('storage-unavailable', () => undefined));
    const audience = curator ? service.trusted : service.public;
    if (!route.sourceless) res.appendHeader('Vary', 'Authorization');
    const handle = (registry?: Registry): unknown =>
      route.handle(new Call(service, req as Request, res as Response, query, body, audience, registry, curator));
    const holdsState = route.access !== 'write' && !route.readsOnce;
    const answering = holdsState ? whilePresent(audience.registry, res, handle) : handle();
    const answer = await (route.access === 'write' ? service.asWrite(answering) : answering);
    if (answer === undefined) return;
    // A dry run creates nothing.
    const isDryRun = [query, body].some((part) => (part as WriteOptions | undefined)?.dryRun);
    sendJson(res, isDryRun ? 200 : (route.status ?? 200), answer, route.access === 'write');
  } catch (error) {
    await service.fail(req, res, error);
  }
}
