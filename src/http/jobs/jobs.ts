import type { ChildProcess } from 'node:child_process';
import { PassThrough, type Readable, type Writable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { ReferentError } from '../../common/errors.js';
import type { OperationName } from '../../registry/operations/catalogue.js';
import { OPERATIONS } from '../../registry/operations/loaded.js';
import type { InputOf, ResultOf } from '../../registry/operations/methods.js';
import type { Registry } from '../../registry/registry.js';
import { DEFAULT_WRITE_TIMEOUT } from '../../store/contract.js';
import { INPUT_COMPLETE, type Order, type Outcome, type Part } from './messages.js';
import { JobProcesses } from './processes.js';
import { withParts } from './result-parts.js';
import type { JobArgument, JobName, JobResult } from './tasks.js';
import { Semaphore } from '../../threads/semaphore.js';

interface Pipes {
  /** If it throws, so does the job, and nothing is written. */
  input?: AsyncIterable<Uint8Array>;
  /** If it closes, the job ends. */
  output?: Writable;
}

/** The queues and the processes of one server. */
export class JobPool {
  readonly writing = new Semaphore();
  /** An upload may take long to arrive, and takes the database's lock only then. */
  readonly uploading = new Semaphore();
  private readonly ranking = new Semaphore();
  private readonly reviewing = new Semaphore();
  readonly processes = new JobProcesses();

  /** Exports have a limit of their own, and a page's graph does not wait for the whole registry to be ranked. */
  queueOf(name: Exclude<JobName, 'perform'> | OperationName): Semaphore | undefined {
    if (name === 'export') return undefined;
    if (name === 'import') return this.uploading;
    if (name === 'review') return this.reviewing;
    return name !== 'allSuspects' && OPERATIONS[name].writes ? this.writing : this.ranking;
  }
}

/**
 * Runs each long operation in another process, so that lookups go on meanwhile, its memory is given back,
 * and running out of memory fails one request. Jobs of one queue run one at a time.
 */
export class Jobs {
  constructor(
    private readonly registry: Registry,
    private readonly pool: JobPool,
  ) {}

  async run<Name extends JobName>(
    name: Name,
    argument: JobArgument<Name>,
    pipes: Pipes = {},
  ): Promise<JobResult<Name>> {
    const { location, openOptions, isPublic } = this.registry;
    const { writeTimeout = DEFAULT_WRITE_TIMEOUT } = openOptions;
    const queue = this.pool.queueOf(
      name === 'perform' ? (argument as JobArgument<'perform'>).name : (name as Exclude<JobName, 'perform'>),
    );
    const leave = await queue?.enter(Date.now() + writeTimeout);
    try {
      const writes = queue === this.pool.writing || queue === this.pool.uploading;
      // A job opens the registry anew, and would not notice that another file has taken its place.
      if (writes && openOptions.readDb === undefined) await this.registry.version();
      const options = { ...openOptions, create: false, ...(writes ? { readDb: undefined } : { readOnly: true }) };
      const outcome = await this.start({ location, options, isPublic, name, argument }, pipes);
      if ('result' in outcome) return outcome.result as JobResult<Name>;
      if ('failure' in outcome) throw new Error(outcome.failure);
      throw new ReferentError(outcome.refusal.code, outcome.refusal.message, outcome.refusal.details);
    } finally {
      leave?.();
    }
  }

  perform<Name extends OperationName>(name: Name, input: InputOf<Name>): Promise<ResultOf<Name>> {
    return this.run('perform', { name, input }) as Promise<ResultOf<Name>>;
  }

  /** What a job writes to its output. */
  stream<Name extends JobName>(name: Name, argument: JobArgument<Name>): Readable {
    const output = new PassThrough();
    this.run(name, argument, { output }).then(
      () => output.end(),
      (error) => output.destroy(error),
    );
    return output;
  }

  private async start(order: Order, pipes: Pipes): Promise<Outcome> {
    if (pipes.output?.destroyed) return { result: null };
    const { processes } = this.pool;
    const child = processes.take(pipes.input ? 'pipe' : 'ignore', pipes.output ? 'pipe' : 'ignore');
    let outcome: Outcome | undefined;
    try {
      return (outcome = await outcomeOf(child, order, pipes));
    } finally {
      processes.giveBack(child, outcome?.mayBeKept);
    }
  }
}

function outcomeOf(child: ChildProcess, order: Order, { input, output }: Pipes): Promise<Outcome> {
  // A process that is kept still has the listeners of its last job.
  for (const event of ['error', 'message', 'exit']) child.removeAllListeners(event);
  return new Promise((resolve, reject) => {
    const parts: Part[] = [];
    child.on('error', reject).on('message', (message: Part | Outcome) => {
      if ('items' in message) return void parts.push(message);
      const outcome = 'result' in message ? { ...message, result: withParts(message.result, parts) } : message;
      // The outcome comes by another channel, and may arrive before the last of the output.
      if (output && 'result' in outcome) finished(child.stdout!).then(() => resolve(outcome), reject);
      else resolve(outcome);
    });
    if (output) child.stdout!.pipe(output, { end: false }).once('close', reject);
    child.once('exit', (code, signal) => reject(new Error(`The ${order.name} job ended with ${signal ?? code}.`)));
    child.send(order);
    if (input) feed(child, input, reject);
  });
}

function feed(child: ChildProcess, input: AsyncIterable<Uint8Array>, fail: (error: unknown) => void): void {
  async function* watched(): AsyncGenerator<Uint8Array> {
    try {
      yield* input;
    } catch (error) {
      fail(error);
      throw error;
    }
  }
  // A job that stops reading says why in its outcome, so the broken pipe needs no report.
  pipeline(watched(), child.stdin!).then(
    () => child.send(INPUT_COMPLETE, () => {}),
    () => {},
  );
}
