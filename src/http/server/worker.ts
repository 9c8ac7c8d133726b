import { STOP_SIGNALS } from '../../common/stop-signals.js';
import { AggregatorRegistry } from 'prom-client';
import { Problem } from '../../protocol/problems.js';
import type { ServeSettings } from './settings.js';
import { listen, type Listening } from './listen.js';
import type { ToPrimary, ToWorker } from './messages.js';

const tell = (message: ToPrimary): boolean => process.send!(message);
const awaitingMetrics: ((text: string | undefined) => void)[] = [];
let started: Promise<Listening | undefined> | undefined;

async function metricsOfAllWorkers(): Promise<string> {
  tell({ type: 'metrics' });
  const text = await new Promise<string | undefined>((resolve) => awaitingMetrics.push(resolve));
  if (text === undefined) throw new Problem('busy', 'A worker did not report its metrics in time.');
  return text;
}

async function start(settings: ServeSettings): Promise<Listening | undefined> {
  try {
    const listening = await listen(settings);
    AggregatorRegistry.setRegistries(listening.monitor.metrics);
    listening.monitor.report = metricsOfAllWorkers;
    tell({ type: 'listening', port: listening.port });
    return listening;
  } catch (error) {
    tell({ type: 'failed', message: (error as Error).message });
    return undefined;
  }
}

// A worker answers the primary's requests for metrics only once it has made an aggregator of its own.
new AggregatorRegistry();
// A signal to the whole process group is for the primary, which stops the workers in order.
for (const signal of STOP_SIGNALS) process.on(signal, () => {});
process.on('message', async (message: ToWorker) => {
  if (message.type === 'start') started = start(message.settings);
  if (message.type === 'metrics') awaitingMetrics.shift()?.(message.text);
  if (message.type === 'stop') {
    await (await started)?.close();
    process.exit();
  }
});
tell({ type: 'ready' });
