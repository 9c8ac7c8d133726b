import type { StatementBatch, TextQuad } from './types.js';

/** A batch's statements as text, for callers that need every term as a string. */
export function batchQuads({ count, bytes, bounds }: StatementBatch): TextQuad[] {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const term = (slot: number): string => buffer.toString('utf8', bounds[slot], bounds[slot + 1]);
  const quads: TextQuad[] = [];
  for (let slot = 0; slot < count * 8; slot += 8)
    quads.push([term(slot), term(slot + 2), term(slot + 4), term(slot + 6)]);
  return quads;
}
