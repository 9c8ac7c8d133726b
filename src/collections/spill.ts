import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ReferentError } from '../common/errors.js';
import { Tuples } from './tuples.js';

/** What all the piles of a spill keep in memory, between them. */
const BUFFERED_BYTES = 1 << 24;
const [LEAST_BLOCK_BYTES, MOST_BLOCK_BYTES] = [1 << 12, 1 << 20];
const TUPLE_BYTES = 3 * Int32Array.BYTES_PER_ELEMENT;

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
  bytes: number;
}

function attempt<T>(action: () => T): T {
  try {
    return action();
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    throw new ReferentError(
      code === 'ENOSPC' ? 'storage-full' : 'storage-unavailable',
      `Nothing was written, because what does not fit in memory could not be kept in ${tmpdir()} (${message}). Name another folder in TMPDIR.`,
      {},
      { cause },
    );
  }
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
    const pile = (this.piles[number] ??= { last: new Block(0), written: [], bytes: 0 });
    if (pile.last.length + length > pile.last.view.byteLength) this.flush(pile, length);
    pile.bytes += length;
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

  tupleCount(pile: number): number {
    return (this.piles[pile]?.bytes ?? 0) / TUPLE_BYTES;
  }

  /** In the order of writing. A block is good until the next is asked for. */
  *blocks(number: number): Generator<Block> {
    const pile = this.piles[number];
    if (!pile) return;
    let block = new Block(0);
    for (const [position, length] of pile.written) {
      if (length > block.view.byteLength) block = new Block(Math.max(length, this.blockBytes));
      block.length = attempt(() => readSync(this.file!, block.view, 0, length, position));
      yield block;
    }
    yield pile.last;
  }

  /** Each list is good until the next is asked for. */
  *tuples(pile: number): Generator<Tuples> {
    for (const { ints, length } of this.blocks(pile))
      yield Tuples.of(ints.subarray(0, length / Int32Array.BYTES_PER_ELEMENT));
  }

  allTuples(pile: number): Tuples {
    const all = new Tuples(this.tupleCount(pile));
    for (const block of this.tuples(pile)) all.append(block);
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
      attempt(() => writeFileSync((this.file ??= openNameless()), new Uint8Array(view.buffer, 0, length)));
      pile.written.push([this.fileLength, length]);
      this.fileLength += length;
    }
    if (room > view.byteLength) pile.last = new Block(Math.max(room, this.blockBytes));
    else pile.last.length = 0;
  }
}
