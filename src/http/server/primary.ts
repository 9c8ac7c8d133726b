import cluster, { type Worker } from 'node:cluster';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { AggregatorRegistry } from 'prom-client';
import { ReferentError } from '../../common/errors.js';
import type { ServeSettings } from './settings.js';
import { type Listening, loggerFor, openFor } from './listen.js';
import type { ToPrimary, ToWorker } from './messages.js';
import { builtFile } from '../../threads/built-file.js';
import { LONGEST_WAIT_MS } from '../../threads/semaphore.js';

const RESTART_DELAY_MS = 1000;
/** For a worker to close its database, once its requests have had their time. */
const EXIT_MARGIN_MS = 5000;

/** Sending fails if the worker has died, and that failure is ignored. */
const tell = (worker: Worker, message: ToWorker): boolean => worker.send(message, () => {});

/** Serves from several processes on one port, and replaces any that dies. */
export async function listenWithWorkers(given: ServeSettings): Promise<Listening> {
  // Opening it here first creates it once, and gives all workers the same throwaway registry for `:memory:`.
  const registry = await openFor(given);
  const settings = { ...given, db: registry.location };
  const logger = loggerFor(settings);
  const metrics = new AggregatorRegistry();
  const workers = new Set<Worker>();
  const stopping = new AbortController();
  let allLoaded: Promise<unknown> = Promise.resolve();
  let state: 'starting' | 'serving' | 'stopping' = 'starting';

  const replace = (): void => {
    startWorker().catch(({ message }: Error) => logger.error({ error: message }, 'worker failed to start'));
  };

  const startWorker = (): Promise<number> =>
    new Promise((resolve, reject) => {
      const worker = cluster.fork();
      workers.add(worker);
      // It cannot be asked for its metrics until its code has loaded.
      const loaded = new Promise((done) => worker.once('message', done).once('exit', done));
      allLoaded = allLoaded.then(() => loaded);
      worker.on('error', reject).on('message', async (message: ToPrimary) => {
        if (message.type === 'ready')
          tell(worker, state === 'stopping' ? { type: 'stop' } : { type: 'start', settings });
        if (message.type === 'listening') resolve(message.port);
        if (message.type === 'failed') {
          reject(new ReferentError('invalid-argument', message.message));
          tell(worker, { type: 'stop' });
        }
        if (message.type === 'metrics') {
          await allLoaded;
          tell(worker, { type: 'metrics', text: await metrics.clusterMetrics().catch(() => undefined) });
        }
      });
      worker.once('exit', (code, signal) => {
        workers.delete(worker);
        reject(new Error(`A worker ended with ${signal ?? code}.`));
        if (state !== 'serving') return;
        logger.error({ worker: worker.process.pid, code, signal }, 'worker ended');
        sleep(RESTART_DELAY_MS, undefined, { signal: stopping.signal }).then(replace, () => {});
      });
    });

  const close = async (): Promise<void> => {
    state = 'stopping';
    stopping.abort();
    const killAll = (): void => workers.forEach((worker) => worker.process.kill('SIGKILL'));
    const deadline = setTimeout(killAll, Math.min(settings.shutdownTimeout * 1000 + EXIT_MARGIN_MS, LONGEST_WAIT_MS));
    await Promise.all([...workers].map((worker) => (tell(worker, { type: 'stop' }), once(worker, 'exit'))));
    clearTimeout(deadline);
    await registry.close();
  };

  cluster.setupPrimary({ exec: builtFile('http/server/worker.js'), args: [] });
  try {
    const [port] = await Promise.all(Array.from({ length: settings.workers }, startWorker));
    state = 'serving';
    return { port: port!, close };
  } catch (error) {
    await close();
    throw error;
  }
}
