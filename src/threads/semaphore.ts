import { ReferentError } from '../common/errors.js';

/** About 12 days. Timers, and PostgreSQL's `lock_timeout`, overflow at twice this. */
export const LONGEST_WAIT_MS = 2 ** 30;

/** Lets callers in, `places` at a time, in the order that they came. */
export class Semaphore {
  private taken = 0;
  private readonly queue = new Set<() => void>();

  constructor(
    private readonly places = 1,
    private readonly refusal = (): Error =>
      new ReferentError('busy', 'The registry is busy with another write. Try again later.'),
    private readonly maxWaiting = Infinity,
  ) {}

  /** Resolves, on the caller's turn, to the function that ends it. */
  async enter(deadline: number, signal?: AbortSignal): Promise<() => void> {
    signal?.throwIfAborted();
    if (this.taken < this.places) this.taken++;
    else if (this.queue.size >= this.maxWaiting || !(await this.wait(deadline, signal))) {
      throw this.refusal();
    }
    return () => {
      const [admitNext] = this.queue;
      if (admitNext) admitNext();
      else this.taken--;
    };
  }

  private wait(deadline: number, signal?: AbortSignal): Promise<boolean> {
    return new Promise((resolve) => {
      const leaveQueue = (isAdmitted: boolean): void => {
        this.queue.delete(admit);
        clearTimeout(timer);
        resolve(isAdmitted);
      };
      const admit = (): void => leaveQueue(true);
      const timer = setTimeout(() => leaveQueue(false), Math.min(deadline - Date.now(), LONGEST_WAIT_MS));
      signal?.addEventListener('abort', () => leaveQueue(false));
      this.queue.add(admit);
    });
  }
}
