import { type ChildProcess, fork, type IOType } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { shuttingDown } from '../../protocol/problems.js';
import { builtFile } from '../../threads/built-file.js';

const KEPT_MS = 60_000;

function yieldToLookups(child: ChildProcess): void {
  try {
    setPriority(child.pid!, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // It fails if the server already runs at a lower priority, which the job then inherits.
  }
}

/** The processes of one server's jobs. Starting one takes far longer than a small job, so one is kept for the next. */
export class JobProcesses {
  private readonly running = new Set<ChildProcess>();
  private kept: { child: ChildProcess; timer: NodeJS.Timeout } | undefined;
  private closed = false;

  /** A pipe serves only one job, so a job that needs one gets a new process. */
  take(input: IOType, output: IOType): ChildProcess {
    if (this.closed) throw shuttingDown();
    const kept = input === 'ignore' && output === 'ignore' ? this.takeKept() : undefined;
    if (kept?.connected) return kept;
    const child = fork(builtFile('http/jobs/job-process.js'), {
      execArgv: process.execArgv.filter((flag) => flag.startsWith('--max-old-space-size=')),
      stdio: [input, output, 'inherit', 'ipc'],
    });
    this.running.add(child);
    return child.once('spawn', () => yieldToLookups(child)).once('close', () => this.running.delete(child));
  }

  giveBack(child: ChildProcess, mayBeKept = false): void {
    if (!mayBeKept || child.stdin || child.stdout || this.kept) {
      child.kill('SIGKILL');
      child.stdout?.destroy();
      return;
    }
    this.kept = { child, timer: setTimeout(() => this.takeKept()!.kill('SIGKILL'), KEPT_MS).unref() };
    // It ends by itself once the server has.
    for (const handle of [child, child.channel]) handle?.unref();
  }

  /** Kills the running jobs. That is safe, since the database rolls back their transactions. */
  close(): void {
    this.closed = true;
    for (const child of this.running) child.kill('SIGKILL');
  }

  private takeKept(): ChildProcess | undefined {
    const { child, timer } = this.kept ?? {};
    this.kept = undefined;
    clearTimeout(timer);
    for (const handle of [child, child?.channel]) handle?.ref();
    return child;
  }
}
