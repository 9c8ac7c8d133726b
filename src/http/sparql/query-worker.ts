import { type ChildProcess, fork } from 'node:child_process';
import type { Socket } from 'node:net';
import { ReferentError } from '../../common/errors.js';
import { Problem, shuttingDown } from '../../protocol/problems.js';
import type { Message, Piece, Reply } from './messages.js';
import { builtFile } from '../../threads/built-file.js';

const KEPT_ERROR_OUTPUT = 8000;

/**
 * A process that runs one query at a time. Only ending it stops a query, and unlike a thread it can be ended inside
 * a native call, or run out of memory, at no risk to the server.
 */
export class QueryWorker {
  private readonly child: ChildProcess;
  private readonly ended = new AbortController();
  private state: 'starting' | 'idle' | 'answering' = 'starting';

  /** `memory` is its heap, in mebibytes. */
  constructor(memory: number) {
    this.child = fork(builtFile('http/sparql/worker/main.js'), {
      execArgv: [`--max-old-space-size=${Math.ceil(memory)}`],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    let output = '';
    this.child.on('error', (error) => this.ended.abort(error));
    this.child.stderr?.on('data', (text) => (output = (output + text).slice(-KEPT_ERROR_OUTPUT)));
    this.child.once('close', (code, signal) =>
      this.ended.abort(
        /out of memory|invalid (?:table )?size/i.test(output)
          ? new Problem('query-limit', `The query needs more than its ${memory} MiB of memory. Narrow it.`)
          : new Error(`A SPARQL worker ended with ${signal ?? code}. ${output}`),
      ),
    );
    // An idle worker must not keep the server alive. During a query, the client's connection does.
    for (const handle of [this.child, this.child.channel, this.child.stderr as Socket | null]) handle?.unref();
  }

  get isIdle(): boolean {
    return this.state === 'idle' && !this.ended.signal.aborted;
  }

  async started(signal: AbortSignal): Promise<void> {
    if (this.state !== 'starting') return;
    await this.reply(signal);
    this.state = 'idle';
  }

  async ask(message: Message, signal: AbortSignal): Promise<Piece> {
    this.state = 'answering';
    // Sending fails only if the process has ended, and the handler of its exit reports that.
    this.child.send(message, () => {});
    const reply = (await this.reply(signal)) as Exclude<Reply, 'ready'>;
    if ('text' in reply ? reply.isLast : !('refusal' in reply && reply.isSpent)) this.state = 'idle';
    if ('refusal' in reply) throw new Problem(reply.refusal, reply.message);
    if ('fault' in reply) throw new ReferentError(reply.fault, reply.message);
    return reply;
  }

  end(): void {
    this.ended.abort(shuttingDown());
    this.child.kill('SIGKILL');
  }

  private reply(given: AbortSignal): Promise<Reply> {
    const signals = [given, this.ended.signal];
    return new Promise((resolve, reject) => {
      const settle = (reply?: unknown): void => {
        this.child.off('message', settle);
        for (const signal of signals) signal.removeEventListener('abort', settle);
        const aborted = signals.find((signal) => signal.aborted);
        if (aborted) reject(aborted.reason);
        else resolve(reply as Reply);
      };
      this.child.on('message', settle);
      for (const signal of signals) signal.addEventListener('abort', settle);
      if (signals.some((signal) => signal.aborted)) settle();
    });
  }
}
