import { randomUUID } from 'node:crypto';
import { closeSync, openSync, read, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ReferentError } from '../common/errors.js';
import { Tuples } from './tuples.js';
import { workAhead } from './work-ahead.js';

/** What all the piles of a spill keep in memory, between them. */
const BUFFERED_BYTES = 1 << 24;
const [LEAST_BLOCK_BYTES, MOST_BLOCK_BYTES] = [1 << 12, 1 << 20];
const TUPLE_BYTES = 3 * Int32Array.BYTES_PER_ELEMENT;
const BLOCKS_AHEAD = 3;

const readAt = promisify(read);

/** The end of a pile, which is still in memory. */
export class Block {
  readonly view: DataView;
  readonly ints: Int32Array;
  length = 0;

  constructor(capacity: number) {
    this.ints = new Int32Array(Math.ceil(capacity / Int32Array.BYTES_PER_ELEMENT));
    this.view = new DataView(this.ints.buffer);
  }
}

interface Pile {
  last: Block;
  /** Where each earlier block lies in the file. */
  written: [position: number, length: number][];
  records: number;
}

function fail(cause: unknown): never {
  const { code, message } = cause as NodeJS.ErrnoException;
  throw new ReferentError(
    code === 'ENOSPC' ? 'storage-full' : 'storage-unavailable',
    `Nothing was written, because what does not fit in memory could not be kept in ${tmpdir()} (${message}). Name another folder in TMPDIR.`,
    {},
    { cause },
  );
}

/** The file has no name once it is open, so nothing is left behind even if the process is killed. */
function openNameless(): number {
  const path = join(tmpdir(), `referent-${randomUUID()}`);
  const file = openSync(path, 'wx+', 0o600);
  rmSync(path);
  return file;
}

/** Numbered piles of records, in a temporary file once they outgrow their buffers. A record never spans two blocks. */
export class Spill {
  private readonly piles: (Pile | undefined)[] = [];
  private readonly blockBytes: number;
  private file: number | undefined;
  private fileLength = 0;

  constructor(pileCount = 1) {
    this.blockBytes = Math.min(Math.max(Math.floor(BUFFERED_BYTES / pileCount), LEAST_BLOCK_BYTES), MOST_BLOCK_BYTES);
  }

  /** Adds a record, which the caller then writes into the last `length` bytes of the block. */
  extend(number: number, length: number): Block {
    const pile = (this.piles[number] ??= { last: new Block(0), written: [], records: 0 });
    if (pile.last.length + length > pile.last.view.byteLength) this.flush(pile, length);
    pile.records++;
    pile.last.length += length;
    return pile.last;
  }

  addTuple(pile: number, a: number, b: number, c: number): void {
    const { ints, length } = this.extend(pile, TUPLE_BYTES);
    const end = length / Int32Array.BYTES_PER_ELEMENT;
    ints[end - 3] = a;
    ints[end - 2] = b;
    ints[end - 1] = c;
  }

  recordCount(pile: number): number {
    return this.piles[pile]?.records ?? 0;
  }

  /** In the order of writing. A block is good until the next is asked for, and another core reads some ahead. */
  async *blocks(number: number): AsyncGenerator<Block> {
    const pile = this.piles[number];
    if (!pile) return;
    const spare: Block[] = [];
    const fetch = async ([position, length]: Pile['written'][number]): Promise<Block> => {
      const block = (length <= this.blockBytes && spare.pop()) || new Block(Math.max(length, this.blockBytes));
      block.length = (await readAt(this.file!, block.view, 0, length, position).catch(fail)).bytesRead;
      return block;
    };
    for await (const block of workAhead(pile.written, BLOCKS_AHEAD, fetch)) {
      yield block;
      spare.push(block);
    }
    yield pile.last;
  }

  /** Each list is good until the next is asked for. */
  async *tuples(pile: number): AsyncGenerator<Tuples> {
    for await (const { ints, length } of this.blocks(pile))
      yield Tuples.of(ints.subarray(0, length / Int32Array.BYTES_PER_ELEMENT));
  }

  async allTuples(pile: number): Promise<Tuples> {
    const all = new Tuples(this.recordCount(pile));
    for await (const block of this.tuples(pile)) all.append(block);
    return all;
  }

  drop(pile: number): void {
    this.piles[pile] = undefined;
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
    this.piles.length = 0;
  }

  private flush(pile: Pile, room: number): void {
    const { view, length } = pile.last;
    if (length > 0) {
      try {
        // On Windows, a read under way moves the file's own position.
        for (let done = 0; done < length;)
          done += writeSync((this.file ??= openNameless()), view, done, length - done, this.fileLength + done);
      } catch (error) {
        fail(error);
      }
      pile.written.push([this.fileLength, length]);
      this.fileLength += length;
    }
    if (room > view.byteLength) pile.last = new Block(Math.max(room, this.blockBytes));
    else pile.last.length = 0;
  }
}
