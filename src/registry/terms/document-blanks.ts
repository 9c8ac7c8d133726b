import { TextPool } from '../../collections/text-pool.js';
import { SCOPE_LENGTH } from './blank-labels.js';

/** Numbers the blank nodes of one document, and works out the scope of their labels from all of its terms. */
export class DocumentBlanks {
  private labels: TextPool | undefined;
  /** Two running hashes of the document's terms. */
  private readonly checksum = new Int32Array(2);

  get size(): number {
    return this.labels?.size ?? 0;
  }

  /** A blank node counts by its order of appearance, since a parser may make up its label. */
  add(view: DataView, start: number, end: number, textHash: number): number {
    const number = (this.labels ??= new TextPool()).add(view, start, end, textHash);
    this.note(number + 1);
    return number;
  }

  /** For each other term of the document, in order. */
  note(hash: number): void {
    const { checksum } = this;
    checksum[0] = Math.imul(checksum[0]! ^ hash, 0x9e3779b1) + (checksum[1]! >>> 13);
    checksum[1] = Math.imul(checksum[1]! + hash, 0x85ebca6b) ^ (checksum[0]! >>> 11);
  }

  async scopeOf(origin: string): Promise<string> {
    const { createHash } = await import('node:crypto');
    return createHash('sha256').update(this.checksum).update(origin).digest('hex').slice(0, SCOPE_LENGTH);
  }
}
