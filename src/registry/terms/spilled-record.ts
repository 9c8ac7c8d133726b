import { copyBytes, type Span } from '../../collections/spans.js';
import type { Block, Spill } from '../../collections/spill.js';
import { TEXTS_PER_BATCH } from '../../collections/text-pool.js';

// A spilled statement is the number of its shape, the lengths of three texts, and those: its subject, its object, and the
// rest of its context, which is mostly empty.
const HEAD_BYTES = 16;
const RECORDS_PER_BATCH = TEXTS_PER_BATCH / 2;

export function writeRecord(spill: Spill, pile: number, shape: number, subject: Span, object: Span, rest: Span): void {
  const size = HEAD_BYTES + subject.end - subject.start + object.end - object.start + rest.end - rest.start;
  const { view, length } = spill.extend(pile, size);
  const head = length - size;
  view.setInt32(head, shape, true);
  view.setInt32(head + 4, subject.end - subject.start, true);
  view.setInt32(head + 8, object.end - object.start, true);
  view.setInt32(head + 12, rest.end - rest.start, true);
  let at = copyBytes(view, head + HEAD_BYTES, subject.view, subject.start, subject.end);
  at = copyBytes(view, at, object.view, object.start, object.end);
  copyBytes(view, at, rest.view, rest.start, rest.end);
}

/** Walks the records of a block, a batch at a time. */
export class RecordReader {
  readonly view: DataView;
  count = 0;
  /** For each record of the batch: the start and the end of its subject, and then of its object. */
  bounds = new Int32Array(RECORDS_PER_BATCH * 4);
  private next = 0;

  constructor(private readonly block: Block) {
    this.view = block.view;
  }

  readBatch(): boolean {
    const { view, bounds } = this;
    let [head, count] = [this.next, 0];
    for (; head < this.block.length && count < RECORDS_PER_BATCH; count++) {
      const at = count * 4;
      bounds[at] = head + HEAD_BYTES;
      bounds[at + 1] = bounds[at + 2] = bounds[at]! + view.getInt32(head + 4, true);
      bounds[at + 3] = bounds[at + 2]! + view.getInt32(head + 8, true);
      head = bounds[at + 3]! + view.getInt32(head + 12, true);
    }
    [this.next, this.count] = [head, count];
    if (count < RECORDS_PER_BATCH) this.bounds = bounds.subarray(0, count * 4);
    return count > 0;
  }

  shapeOf(record: number): number {
    return this.view.getInt32(this.bounds[record * 4]! - HEAD_BYTES, true);
  }

  restLengthOf(record: number): number {
    return this.view.getInt32(this.bounds[record * 4]! - 4, true);
  }

  restOf(record: number): Span {
    const start = this.bounds[record * 4 + 3]!;
    return { view: this.view, start, end: start + this.restLengthOf(record) };
  }

  copyTo(spill: Spill, pile: number, record: number): void {
    const head = this.bounds[record * 4]! - HEAD_BYTES;
    const end = this.bounds[record * 4 + 3]! + this.restLengthOf(record);
    const { view, length } = spill.extend(pile, end - head);
    copyBytes(view, length - (end - head), this.view, head, end);
  }
}
