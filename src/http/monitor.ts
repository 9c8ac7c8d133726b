import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Logger } from 'pino';
import { Gauge, Histogram, Registry as MetricsRegistry } from 'prom-client';
import type { Registry } from '../registry/registry.js';
import { maskPassword } from '../uri/index.js';
import { splitUrl } from '../protocol/query-string.js';
import type { RouteSpec } from './routing/route-spec.js';

const LONGEST_LOGGED_PATH = 500;
const COUNTS = {
  statements: 'Statements in the registry',
  uris: 'URIs in the registry',
  clusters: 'Clusters of two or more URIs',
  largest: 'URIs in the largest cluster',
  conflicts: 'Conflicts to review',
};

export const ROUTE = Symbol('route');
export type RoutedResponse = ServerResponse & { [ROUTE]?: RouteSpec };

/** Times and logs each request. Neither its query nor its headers are logged. */
export class Monitor {
  readonly metrics = new MetricsRegistry();
  /** `serve` replaces it where several workers share the port. */
  report = (): Promise<string> => this.metrics.metrics();

  private readonly durations = new Histogram({
    name: 'referent_http_request_duration_seconds',
    help: 'Time from a request to the end of its answer',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.0005, 0.002, 0.005, 0.02, 0.1, 0.5, 2, 10, 60],
    registers: [this.metrics],
  });

  constructor(
    private readonly logger: Logger,
    registry: Registry,
  ) {
    for (const [name, help] of Object.entries(COUNTS) as [keyof typeof COUNTS, string][]) {
      new Gauge({
        name: `referent_${name}`,
        help,
        aggregator: 'first',
        registers: [this.metrics],
        // The other metrics matter most when the database is down.
        async collect() {
          const stats = await registry.stats().catch(() => undefined);
          if (stats) this.set(stats[name]);
          else this.remove();
        },
      });
    }
  }

  watch(req: IncomingMessage, res: RoutedResponse): void {
    const start = performance.now();
    const { method = '', url = '' } = req;
    res.on('close', () => {
      const ms = performance.now() - start;
      const route = res[ROUTE];
      // 499 is the usual mark of a client that left.
      const status = res.writableEnded ? res.statusCode : 499;
      this.durations.observe({ method, route: route?.path ?? 'other', status }, ms / 1000);
      const level = route?.access !== 'write' && (status < 400 || status === 404) ? 'debug' : 'info';
      if (!this.logger.isLevelEnabled(level)) return;
      const path = maskPassword(splitUrl(url)[0]).slice(0, LONGEST_LOGGED_PATH);
      this.logger[level]({ method, path, status, ms: Math.round(ms * 10) / 10 }, 'request');
    });
  }
}
