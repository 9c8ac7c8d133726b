import { ReferentError } from '../errors.js';

/** Lets the writers of one process take turns, in the order that they came. */
export class WriteQueue {
  private taken = false;
  private readonly waiting = new Set<() => void>();

  /** Resolves, on the caller's turn, to the function that ends it. */
  async enter(deadline: number): Promise<() => void> {
    if (this.taken) {
      await new Promise<void>((resolve, reject) => {
        const timer = setTimeout(() => {
          this.waiting.delete(admit);
          reject(new ReferentError('busy', 'The registry is busy with another write. Try again later.'));
        }, deadline - Date.now());
        const admit = (): void => {
          clearTimeout(timer);
          this.waiting.delete(admit);
          resolve();
        };
        this.waiting.add(admit);
      });
    }
    this.taken = true;
    return () => {
      const [admitNext] = this.waiting;
      if (admitNext) admitNext();
      else this.taken = false;
    };
  }
}
