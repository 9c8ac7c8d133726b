import { invalidInput } from '../../limits.js';
import { decodeText } from '../decode-text.js';
import { peek } from '../input/peek.js';

const DECLARATION_BYTES = 200;
const DECLARED_ENCODING = /^<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)["']/;

/** Text in the encoding that the document declares: https://www.w3.org/TR/xml/#charencoding */
export async function* decodeXml(input: AsyncIterable<Uint8Array>, file: string): AsyncGenerator<string> {
  const { head, bytes } = await peek(input, DECLARATION_BYTES);
  yield* decodeText(bytes, file, declaredEncoding(head.subarray(0, DECLARATION_BYTES), file));
}

function declaredEncoding(head: Buffer, file: string): string {
  const start = head.toString('latin1');
  if (start.startsWith('\xFF\xFE')) return 'utf-16le';
  if (start.startsWith('\xFE\xFF')) return 'utf-16be';
  const [, label = 'utf-8'] = DECLARED_ENCODING.exec(start) ?? [];
  try {
    return new TextDecoder(label).encoding;
  } catch (error) {
    throw invalidInput(file, 1, `the encoding ${label} is not known. Save the file as UTF-8.`, error);
  }
}
