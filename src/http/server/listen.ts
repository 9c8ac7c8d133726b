import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { type Logger, pino } from 'pino';
import { collectDefaultMetrics } from 'prom-client';
import { ReferentError } from '../../common/errors.js';
import { openRegistry, type Registry } from '../../registry/registry.js';
import { isLoopbackAddress } from '../guards/addresses.js';
import type { Monitor } from '../monitor.js';
import type { RouterOptions } from '../options.js';
import { Problem } from '../../protocol/problems.js';
import { ROUTES } from '../routes/table.js';
import type { ServeSettings } from './settings.js';
import { Service } from '../service.js';
import { listenerOf } from './listener.js';

const HEADER_BYTES = 16_384;
const HEADERS_TIMEOUT_MS = 30_000;
/** The longest that a request may take to arrive. One that stops altogether is ended sooner, by the stall timeout. */
const REQUEST_TIMEOUT_MS = 3_600_000;
/** Longer than proxies keep an idle connection, or they would write to one that is being closed. */
const KEEP_ALIVE_MS = 65_000;
const IDLE_SWEEP_MS = 50;

export interface Listening {
  port: number;
  close(): Promise<void>;
}

export const loggerFor = ({ logLevel }: ServeSettings): Logger =>
  pino({ level: logLevel, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr);

export function openFor(settings: ServeSettings): Promise<Registry> {
  const { db, readDb, readOnly, writeTimeout, memory } = settings;
  const onUpgrade = (step: string): void => loggerFor(settings).warn({ step }, 'upgrading');
  return openRegistry(db, { readDb, readOnly, writeTimeout: writeTimeout * 1000, memory, onUpgrade });
}

function routerOptionsOf(settings: ServeSettings): RouterOptions {
  const { token, readOnly, baseUrl, cors, rateLimit, trustProxy, host } = settings;
  return {
    ...{ token, readOnly, baseUrl, cors, rateLimit, trustProxy, private: settings.private },
    checkHost: host === 'localhost' || isLoopbackAddress(host),
    limits: {
      urlLength: settings.maxUrl,
      bodyBytes: settings.maxBody,
      uploadBytes: settings.maxUpload,
      exports: settings.maxExports,
      unsentBytes: settings.maxUnsent,
      stallTimeout: settings.stallTimeout * 1000,
    },
    sparql: { timeout: settings.sparqlTimeout * 1000, memory: Math.ceil(settings.sparqlMemory / 2 ** 20) },
    logger: loggerFor(settings),
  };
}

/** What node:http cannot parse never becomes a request, so its answer is written to the socket. */
function refuseUnparsed({ code }: NodeJS.ErrnoException, socket: Duplex, { maxUrl }: ServeSettings): void {
  const isMidAnswer = (socket as { _httpMessage?: { headersSent: boolean } })._httpMessage?.headersSent;
  if (!socket.writable || isMidAnswer) return void socket.destroy();
  const { document } =
    code === 'HPE_HEADER_OVERFLOW'
      ? new Problem('uri-too-long', `A URL has at most ${maxUrl} characters, and headers ${HEADER_BYTES} more.`)
      : code === 'ERR_HTTP_REQUEST_TIMEOUT'
        ? new Problem('request-timeout', 'The request took too long to arrive.')
        : new Problem(
            'invalid-request',
            'This is not a valid HTTP request. Percent-encode spaces and non-ASCII in a URL.',
          );
  const body = JSON.stringify(document);
  const headers = `Content-Type: application/problem+json\r\nContent-Length: ${body.length}\r\nConnection: close`;
  socket.end(`HTTP/1.1 ${document.status} ${document.title}\r\n${headers}\r\n\r\n${body}`, () => socket.destroy());
}

/** Takes no new connection, and gives running requests their time. */
async function drain(server: Server, service: Service, timeout: number): Promise<void> {
  const sweep = setInterval(() => server.closeIdleConnections(), IDLE_SWEEP_MS);
  let deadline: NodeJS.Timeout | undefined;
  const overdue = new Promise((resolve) => (deadline = setTimeout(resolve, timeout))).then(() =>
    server.closeAllConnections(),
  );
  server.prependListener('request', (_req, res) => res.setHeader('Connection', 'close'));
  await new Promise((closed) => server.close(closed));
  await Promise.race([service.writesEnded(), overdue]);
  clearInterval(sweep);
  clearTimeout(deadline);
}

/** Serves from this process. */
export async function listen(settings: ServeSettings): Promise<Listening & { monitor: Monitor }> {
  const { host, port } = settings;
  const registry = await openFor(settings);
  try {
    const service = new Service(registry, routerOptionsOf(settings), ROUTES);
    await service.site.refresh();
    collectDefaultMetrics({ register: service.monitor.metrics, eventLoopMonitoringPrecision: 100 });
    const timeouts = {
      headersTimeout: HEADERS_TIMEOUT_MS,
      requestTimeout: REQUEST_TIMEOUT_MS,
      keepAliveTimeout: KEEP_ALIVE_MS,
    };
    const server = createServer({ ...timeouts, maxHeaderSize: settings.maxUrl + HEADER_BYTES }, listenerOf(service));
    server.on('clientError', (error, socket) => refuseUnparsed(error, socket, settings));
    await once(server.listen(port, host), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
      const why = code === 'EADDRINUSE' ? 'it is in use. Choose another with --port' : `${code}`;
      throw new ReferentError('invalid-argument', `Cannot listen on port ${port} of ${host}: ${why}.`);
    });
    const close = async (): Promise<void> => {
      await drain(server, service, settings.shutdownTimeout * 1000);
      await service.close();
      await registry.close();
    };
    return { port: (server.address() as AddressInfo).port, monitor: service.monitor, close };
  } catch (error) {
    await registry.close();
    throw error;
  }
}
