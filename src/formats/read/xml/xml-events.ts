import { SaxesParser, type SaxesTagNS } from 'saxes';
import { invalidInput, limitExceeded, LIMITS, mebibytes } from '../../limits.js';
import type { StatementBatch } from '../../types.js';
import { quotable, type BatchBuilder } from '../batch-builder.js';
import { decodeXml } from './decode-xml.js';
import { defineEntities } from './entities.js';

const SLICE_LENGTH = 32 * 1024;
/** Entities may add this many characters, and so many more for each character of the document. */
const ENTITY_ALLOWANCE = { characters: 1024 * 1024, ratio: 20 };

export interface XmlHandler {
  open(tag: SaxesTagNS): void;
  /** All the text between two tags at once, however comments and CDATA sections divide it. */
  text(text: string): void;
  close(): void;
}

/** The part of saxes that takes in an attribute. */
interface AttributeHandling {
  topNS: Record<string, string>;
  pushAttrib(name: string, value: string): void;
}

/** saxes trims a namespace of every kind of space, though an IRI may end in one that is not ASCII. */
function keepNamespacesWhole(parser: AttributeHandling): void {
  const push = parser.pushAttrib.bind(parser);
  parser.pushAttrib = (name, value) => {
    push(name, value);
    if (name === 'xmlns' || name.startsWith('xmlns:'))
      parser.topNS[name.slice('xmlns:'.length)] = /[^\0- ](?:.*[^\0- ])?/s.exec(value)?.[0] ?? '';
  };
}

/** A namespace-aware XML parser that keeps to the limits on size, nesting and entities, and throws on the first error. */
export class XmlEvents {
  private readonly parser = new SaxesParser({ xmlns: true });
  private depth = 0;
  private text = '';
  private written = 0;
  private expanded = 0;
  /** `written + expanded` at the last tag. */
  private tokenStart = 0;
  private ending = false;

  constructor(private readonly name: string) {
    keepNamespacesWhole(this.parser as unknown as AttributeHandling);
  }

  /** Parses the document, giving the statements that the handler adds to the builder as it goes. */
  async *read(
    bytes: AsyncIterable<Uint8Array>,
    handler: XmlHandler,
    builder: BatchBuilder,
  ): AsyncGenerator<StatementBatch> {
    this.listen(handler);
    for await (const text of decodeXml(bytes, this.name)) {
      for (let at = 0; at < text.length; at += SLICE_LENGTH) {
        this.write(text.slice(at, at + SLICE_LENGTH));
        if (builder.full) yield* builder.flush();
      }
    }
    this.ending = true;
    this.parser.close();
    yield* builder.flush();
  }

  private listen(handler: XmlHandler): void {
    const { parser } = this;
    const atTag = (): void => {
      this.tokenStart = this.written + this.expanded;
      if (this.text === '') return;
      if (this.depth > 0) handler.text(this.text);
      this.text = '';
    };
    parser.on('opentag', (tag) => {
      atTag();
      if (++this.depth > LIMITS.nesting) throw this.overLimit(`elements nest over ${LIMITS.nesting} deep`);
      handler.open(tag);
    });
    parser.on('closetag', () => {
      atTag();
      this.depth--;
      handler.close();
    });
    parser.on('text', (text) => (this.text += text));
    parser.on('cdata', (text) => (this.text += text));
    parser.on('doctype', (doctype) => defineEntities(doctype, parser.ENTITIES, this));
    parser.on('error', ({ message }) => {
      const cause = message.replace(/^\d+:\d+: |\.$/g, '');
      throw this.invalid(this.ending ? `the XML is cut short (${cause})` : `the XML is not well formed: ${cause}`);
    });
  }

  get line(): number {
    return this.parser.line;
  }

  private write(chunk: string): void {
    this.written += chunk.length;
    this.parser.write(chunk);
    this.checkToken();
  }

  charge(length: number): void {
    this.expanded += length;
    const { characters, ratio } = ENTITY_ALLOWANCE;
    if (this.expanded > characters + ratio * this.written) {
      throw this.overLimit(`entities expand to over ${ratio} times the size of the document`);
    }
    this.checkToken();
  }

  invalid(reason: string): Error {
    return invalidInput(this.name, this.line, `${quotable(reason)}.`);
  }

  overLimit(reason: string): Error {
    return limitExceeded(this.name, this.line, `${quotable(reason)}.`);
  }

  private checkToken(): void {
    if (this.written + this.expanded - this.tokenStart > LIMITS.lineBytes) {
      throw this.overLimit(`a tag or text is over the limit of ${mebibytes(LIMITS.lineBytes)}`);
    }
  }
}
