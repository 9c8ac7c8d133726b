import { copyBytes, type Span } from '../../collections/spans.js';
import type { Block, Spill } from '../../collections/spill.js';

// A spilled statement is the number of its shape, the lengths of four texts, and those texts.
const TEXTS = 4;
const HEAD_BYTES = (1 + TEXTS) * 4;

export function writeRecord(
  spill: Spill,
  pile: number,
  shape: number,
  texts: [subject: Span, object: Span, graph: Span, remarks: Span],
): void {
  let length = HEAD_BYTES;
  for (const { start, end } of texts) length += end - start;
  const block = spill.extend(pile, length);
  const head = block.length - length;
  block.view.setInt32(head, shape, true);
  for (let i = 0, at = head + HEAD_BYTES; i < TEXTS; i++) {
    const { view, start, end } = texts[i]!;
    block.view.setInt32(head + 4 + i * 4, end - start, true);
    at = copyBytes(block.view, at, view, start, end);
  }
}

/** Walks the records of a block. Each text runs from its own place to that of the next. */
export class RecordReader {
  readonly view: DataView;
  shape = 0;
  subject = 0;
  object = 0;
  graph = 0;
  remarks = 0;
  end = 0;

  constructor(private readonly block: Block) {
    this.view = block.view;
  }

  next(): boolean {
    const { view, end: head } = this;
    if (head === this.block.length) return false;
    this.shape = view.getInt32(head, true);
    this.subject = head + HEAD_BYTES;
    this.object = this.subject + view.getInt32(head + 4, true);
    this.graph = this.object + view.getInt32(head + 8, true);
    this.remarks = this.graph + view.getInt32(head + 12, true);
    this.end = this.remarks + view.getInt32(head + 16, true);
    return true;
  }

  copyTo(spill: Spill, pile: number): void {
    const head = this.subject - HEAD_BYTES;
    const { view, length } = spill.extend(pile, this.end - head);
    copyBytes(view, length - (this.end - head), this.view, head, this.end);
  }
}
