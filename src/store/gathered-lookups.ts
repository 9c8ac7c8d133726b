import type { Lookup } from './contract.js';

export const LOOKUPS_IN_FLIGHT = 4;

export type LookUp = (hashes: readonly number[]) => Promise<Lookup>;

interface Request {
  hashes: readonly number[];
  resolve(lookup: Lookup): void;
  reject(error: unknown): void;
}

/**
 * Sends the lookups of one turn of the event loop as one query. A lookup joins only a query that is yet to be sent,
 * so it sees every write that was acknowledged before it was made.
 */
export class GatheredLookups {
  private readonly waiting: Request[] = [];
  private inFlight = 0;
  private scheduled = false;

  constructor(
    private readonly query: LookUp,
    /** A request is never split, but joins no query that it would take past this. */
    private readonly hashesPerQuery: number,
  ) {}

  lookup(hashes: readonly number[]): Promise<Lookup> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ hashes, resolve, reject });
      this.schedule();
    });
  }

  private schedule(): void {
    if (this.scheduled || this.waiting.length === 0) return;
    this.scheduled = true;
    setImmediate(() => {
      this.scheduled = false;
      while (this.waiting.length > 0 && this.inFlight < LOOKUPS_IN_FLIGHT) void this.send(this.nextRequests());
    });
  }

  private nextRequests(): Request[] {
    let total = 0;
    const end = this.waiting.findIndex(({ hashes }, i) => (total += hashes.length) > this.hashesPerQuery && i > 0);
    return this.waiting.splice(0, end < 0 ? this.waiting.length : end);
  }

  private async send(requests: Request[]): Promise<void> {
    this.inFlight++;
    try {
      const { epoch, clusters } = await this.query(requests.flatMap((request) => request.hashes));
      let from = 0;
      for (const request of requests) {
        request.resolve({ epoch, clusters: clusters.slice(from, (from += request.hashes.length)) });
      }
    } catch (error) {
      // Those that wait fail too, or in an outage each would sit through the timeouts of all before it.
      for (const request of [...requests, ...this.waiting.splice(0)]) request.reject(error);
    } finally {
      this.inFlight--;
      this.schedule();
    }
  }
}
