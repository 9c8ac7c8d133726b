import { createRequire } from 'node:module';
import type { Worker } from 'node:worker_threads';
import { builtFile } from './built-file.js';

type Reply = { result: unknown } | { failure: { message: string; code: unknown } };

const require = createRequire(import.meta.url);
// Loaded on first use, since a command that only looks something up never starts a thread.
const workerThreads = (): typeof import('node:worker_threads') => require('node:worker_threads');

/** A thread that answers requests in the order that they were made, so that a large write can use a second core. */
export class Thread<Request, Result> {
  private readonly worker: Worker;
  private readonly waiting: { resolve(result: Result): void; reject(error: Error): void }[] = [];
  private failure: Error | undefined;

  /** `entry` is a path under dist/, to a module that calls `answerRequests`. */
  constructor(entry: string, setup: unknown) {
    this.worker = new (workerThreads().Worker)(builtFile(entry), { workerData: setup, execArgv: [] });
    const fail = (error: Error): void => {
      this.failure ??= error;
      for (const { reject } of this.waiting.splice(0)) reject(this.failure);
    };
    this.worker.on('error', fail).on('exit', () => fail(new Error('The thread has ended')));
    this.worker.on('message', (reply: Reply) => {
      const caller = this.waiting.shift();
      if ('result' in reply) caller?.resolve(reply.result as Result);
      else caller?.reject(Object.assign(new Error(), reply.failure));
    });
  }

  /** The answer may be awaited much later, or never. The request is copied: see `startReleasing` for why. */
  ask(request: Request): Promise<Result> {
    const answer = new Promise<Result>((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.worker.postMessage(request);
      this.waiting.push({ resolve, reject });
    });
    answer.catch(() => {});
    return answer;
  }

  async end(): Promise<void> {
    await this.worker.terminate();
  }
}

export function answerRequests<Setup, Request>(
  start: (setup: Setup) => (request: Request) => unknown,
  givenWith?: (result: unknown) => ArrayBuffer[],
): void {
  const { parentPort, workerData } = workerThreads();
  const answer = start(workerData as Setup);
  parentPort!.on('message', (request: Request) => {
    let reply: Reply;
    try {
      reply = { result: answer(request) };
    } catch (error) {
      const { message, code } = error as Error & { code?: unknown };
      reply = { failure: { message, code } };
    }
    parentPort!.postMessage(reply, 'result' in reply ? givenWith?.(reply.result) : undefined);
  });
}
