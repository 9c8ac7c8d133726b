import { LIMITS } from '../../limits.js';
import { asBuffer } from '../input/peek.js';

export const LF = 0x0a;
export const CR = 0x0d;

export interface Lines {
  /** One or more lines. The last byte is a line end, and a CRLF is never split between two pieces. */
  bytes: Buffer;
  /** This is the last line, and the input gave it no line end. */
  unended?: boolean;
}

/** Regroups chunks at line ends. Only a line that spans two chunks is copied. */
export async function* wholeLines(chunks: AsyncIterable<Uint8Array>, tooLong: () => Error): AsyncGenerator<Lines> {
  let open: Uint8Array[] = [];
  let openLength = 0;
  let endedWithCr = false;
  for await (const piece of chunks) {
    if (piece.length === 0) continue;
    let chunk = asBuffer(endedWithCr && piece[0] === LF ? piece.subarray(1) : piece);
    endedWithCr = piece.at(-1) === CR;
    if (openLength > 0) {
      const end = firstLineEnd(chunk);
      if (openLength + (end < 0 ? chunk.length : end) > LIMITS.lineBytes) throw tooLong();
      if (end >= 0) {
        const next = afterLineEnd(chunk, end);
        yield { bytes: Buffer.concat([...open, chunk.subarray(0, next)]) };
        [open, openLength, chunk] = [[], 0, chunk.subarray(next)];
      }
    }
    const length = chunk.findLastIndex(isLineEnd) + 1;
    if (length > 0) yield { bytes: chunk.subarray(0, length) };
    if (length < chunk.length) open.push(chunk.subarray(length));
    openLength += chunk.length - length;
  }
  if (openLength > 0) yield { bytes: Buffer.concat([...open, Uint8Array.of(LF)]), unended: true };
}

export const isLineEnd = (byte: number | undefined): boolean => byte === LF || byte === CR;

/** The offset of the first CR or LF from `start` on, or -1. */
export function firstLineEnd(bytes: Uint8Array, start = 0): number {
  for (let at = start; at < bytes.length; at++) if (isLineEnd(bytes[at])) return at;
  return -1;
}

export const afterLineEnd = (bytes: Uint8Array, end: number): number =>
  bytes[end] === CR && bytes[end + 1] === LF ? end + 2 : end + 1;
