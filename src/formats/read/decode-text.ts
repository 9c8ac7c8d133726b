import { invalidInput, limitExceeded, LIMITS, mebibytes } from '../limits.js';

/** Text in pieces, without a byte order mark. Bytes that are not in the encoding end the read; none is replaced. */
export async function* decodeText(
  bytes: AsyncIterable<Uint8Array>,
  file: string,
  encoding = 'utf-8',
): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decode = (chunk?: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch (error) {
      const problem = `the text is not valid ${encoding.toUpperCase()}. Save the file as UTF-8.`;
      throw invalidInput(file, undefined, problem, error);
    }
  };
  for await (const chunk of bytes) yield decode(chunk);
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
