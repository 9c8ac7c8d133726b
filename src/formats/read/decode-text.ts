import { isUtf8 } from 'node:buffer';
import { invalidInput, limitExceeded, LIMITS, mebibytes } from '../limits.js';
import { LF } from './lines/whole-lines.js';

const isContinuation = (byte: number): boolean => byte >> 6 === 2;

function countLines(text: string): number {
  let lines = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}

/** For bytes that start on `line` and are not all UTF-8. */
export function notUtf8(bytes: Uint8Array, file: string, line: number): Error {
  for (let start = 0, end; (end = bytes.indexOf(LF, start)) >= 0; start = end + 1, line++)
    if (!isUtf8(bytes.subarray(start, end))) break;
  return invalidInput(file, line, 'the text is not valid UTF-8. Save the file as UTF-8.');
}

/** Text in pieces, without a byte order mark. Bytes that are not in the encoding end the read; none is replaced. */
export async function* decodeText(
  bytes: AsyncIterable<Uint8Array>,
  file: string,
  encoding = 'utf-8',
): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  let line = 1;
  /** The last character so far, which the next chunk may complete. */
  let last: Uint8Array = new Uint8Array();
  const decode = (chunk?: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch (error) {
      if (decoder.encoding === 'utf-8') throw notUtf8(Buffer.concat(chunk ? [last, chunk] : [last]), file, line);
      throw invalidInput(
        file,
        undefined,
        `the text is not valid ${encoding.toUpperCase()}. Save the file as UTF-8.`,
        error,
      );
    }
  };
  for await (const chunk of bytes) {
    const text = decode(chunk);
    line += countLines(text);
    const end = Buffer.concat([last, chunk.subarray(-4)]);
    last = end.at(-1) === LF ? new Uint8Array() : end.subarray(end.findLastIndex((byte) => !isContinuation(byte)));
    yield text;
  }
  const rest = decode();
  if (rest) yield rest;
}

export async function decodeWholeText(bytes: AsyncIterable<Uint8Array>, file: string): Promise<string> {
  let text = '';
  for await (const piece of decodeText(bytes, file)) {
    text += piece;
    if (text.length > LIMITS.wholeDocumentBytes) {
      const limit = mebibytes(LIMITS.wholeDocumentBytes);
      throw limitExceeded(file, undefined, `a document in this format may hold at most ${limit}. Split it.`);
    }
  }
  return text;
}
