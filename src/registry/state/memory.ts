import { readFileSync } from 'node:fs';
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { startReleasing } from '../../collections/release.js';
import { ReferentError } from '../../common/errors.js';
import { inMebibytes } from '../../common/sizes.js';
import { thresholds } from '../../common/thresholds.js';
import type { Tables } from '../../store/contract.js';
import { intercepted } from './abortable.js';
import { memoryOfMachine } from './machine.js';

// A process that runs out of memory is killed, with no error to catch. So a large write works in parts that should
// fit, and watches its memory all the same, to give up in time.

/** The rest is for the system, and for what one step takes between two looks. */
const SHARE_OF_MACHINE = 0.75;
/** V8 may end a process whose heap stays fuller than this. */
const SHARE_OF_HEAP = 0.8;
/** V8 counts this in the heap's limit, though nothing can stay there. */
const YOUNG_GENERATION = 48 * 2 ** 20;
const HEAP_BETWEEN_LOOKS = 2 ** 20;
/** For Node itself, the thread that names terms, and garbage. */
const OVERHEAD = 170 * 2 ** 20;
/** For SQLite's thread, and the rows on their way there. */
const OVERHEAD_OF_THREAD = 200 * 2 ** 20;
/** From this share of the budget on, garbage is collected early, since the process seldom gives memory back. */
const SHARE_NEARLY_FULL = 0.7;
/** The allocator keeps some of what earlier parts have freed. */
const SHARE_USABLE = 0.7;
/** Of the memory of a write, at most about this much is on the heap. */
const SHARE_ON_HEAP = 0.5;
/** So much must have been allocated since, for another collection to be worth its time. */
const SHARE_OF_GARBAGE = 1 / 12;
const LEAST_GARBAGE = 32 * 2 ** 20;
const MOST_WITHOUT_RELEASING = 2 ** 30;
/** A write that ends sooner than this never looks. */
const MS_TO_FIRST_LOOK = 5;
const MS_BETWEEN_LOOKS = 20;

const refusal = (why: string, details: Record<string, number>, cause?: unknown): ReferentError =>
  new ReferentError('limit-exceeded', `Nothing was written, because ${why}`, details, { cause });

function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
}

function inUse(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}

const heapLimit = (): number => getHeapStatistics().heap_size_limit - YOUNG_GENERATION;

function assertHeapHolds(more: number, what = 'this'): void {
  const limit = heapLimit();
  const fits = (): boolean => getHeapStatistics().used_heap_size + more <= limit * SHARE_OF_HEAP;
  if (fits()) return;
  collectGarbage();
  if (fits()) return;
  const remedy = `Raise that with NODE_OPTIONS=--max-old-space-size=${Math.ceil(Math.max(limit, more) / 2 ** 19)}.`;
  throw refusal(`${what} needs more than Node's heap of ${inMebibytes(limit)}. ${remedy}`, { heap: limit });
}

let heapSinceLook = 0;

/** For a step that makes objects without calling the database: it is about to keep roughly so many bytes of them. */
export function expectHeap(bytes: number): void {
  if ((heapSinceLook += bytes) < HEAP_BETWEEN_LOOKS) return;
  heapSinceLook = 0;
  assertHeapHolds(bytes);
}

/** Linux counts the pages of a mapped registry as the process's, though it takes them back whenever it needs to. */
function heldBytes(): number {
  if (process.platform !== 'linux') return process.memoryUsage.rss();
  const anonymous = /^RssAnon:\s*(\d+) kB/m.exec(readFileSync('/proc/self/status', 'latin1'));
  return anonymous ? Number(anonymous[1]) * 1024 : process.memoryUsage.rss();
}

/** How much memory the whole process may hold while one operation runs. */
export class MemoryBudget {
  private nextLook = performance.now() + MS_TO_FIRST_LOOK;
  private inUseAfterCollecting = 0;
  private leastInUse = 0;
  private limit: number | undefined;

  constructor(readonly given?: number) {}

  /** What one part of a write may plan to take. */
  get room(): number {
    const onHeap = heapLimit() * SHARE_OF_HEAP;
    const wanted = this.given === undefined ? thresholds.bytesForPart : Infinity;
    const overhead = OVERHEAD + (this.affordsThread ? OVERHEAD_OF_THREAD : 0);
    return Math.max(0, Math.min((this.bytes - overhead) * SHARE_USABLE, onHeap / SHARE_ON_HEAP, wanted));
  }

  get affordsThread(): boolean {
    return this.bytes >= 4 * OVERHEAD_OF_THREAD;
  }

  private get bytes(): number {
    return (this.limit ??= this.given ?? Math.floor(memoryOfMachine() * SHARE_OF_MACHINE));
  }

  /** Refuses to go on if the process is past its budget or its heap, or would be with `more` bytes for `what`. */
  assertRoom(more = 0, what = 'this'): void {
    const memory = this.bytes;
    const held = heldBytes();
    if (held > Math.min(memory / 2, MOST_WITHOUT_RELEASING)) startReleasing();
    if (held > memory * SHARE_NEARLY_FULL && inUse() > this.inUseAfterCollecting + memory * SHARE_OF_GARBAGE)
      this.collect();
    if (held + more > memory && this.heldAfterCollecting() + more > memory)
      throw refusal(`${what} needs more than ${inMebibytes(memory)} of memory. Allow more with --memory.`, { memory });
    assertHeapHolds(more, what);
    this.nextLook = performance.now() + MS_BETWEEN_LOOKS;
  }

  /** Like `expectHeap`, for what cannot be done in parts. */
  readonly expect = (bytes: number, what: string): void =>
    bytes < HEAP_BETWEEN_LOOKS ? expectHeap(bytes) : this.assertRoom(bytes, what);

  /** Like `assertRoom`, and cheap enough to call at every step. */
  look(): void {
    if (performance.now() > this.nextLook) this.assertRoom();
  }

  /** For the end of a part, since the collector would let the arrays of several pile up. */
  reclaim(): void {
    if (inUse() > this.leastInUse + LEAST_GARBAGE) this.collect();
  }

  /** The same tables, but their calls keep to the budget. */
  watching<T extends Tables>(tables: T): T {
    return intercepted(tables, async (call) => {
      this.look();
      return call();
    });
  }

  /** V8 frees the arrays that one collection finds on another thread, and the next waits for that. */
  private heldAfterCollecting(): number {
    collectGarbage();
    this.collect();
    return heldBytes();
  }

  private collect(): void {
    collectGarbage();
    this.inUseAfterCollecting = inUse();
    this.leastInUse = Math.min(this.leastInUse || Infinity, this.inUseAfterCollecting);
  }
}

/** Throws the error again, as a refusal if it says that JavaScript can hold no more. */
export function refuseIfTooLarge(error: unknown): never {
  const isLimit = /^(?:(?:Map|Set) maximum size exceeded|Array buffer allocation failed|Invalid string length)/;
  if (!(error instanceof RangeError && isLimit.test(error.message))) throw error;
  throw refusal(`this is more than one write can hold (${error.message}).`, {}, error);
}
