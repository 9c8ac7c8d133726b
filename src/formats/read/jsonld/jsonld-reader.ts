import type { BaseQuad } from '@rdfjs/types';
import createProcessor, { type ExpandOptions, type ProcessorError } from 'jsonld';
import { ReferentError } from '../../../common/errors.js';
import { isRecord } from '../../../common/is-record.js';
import { invalidInput } from '../../limits.js';
import type { StatementBatch } from '../../types.js';
import { BatchBuilder, quotable } from '../batch-builder.js';
import { decodeWholeText } from '../decode-text.js';
import { countKeys, parseJson } from '../parse-json.js';
import type { Reader, ReaderContext } from '../reader.js';
import { Contexts } from './contexts.js';
import { describeError } from './describe-error.js';
import { ExpandedForm } from './expanded-form.js';
import { KEYWORD_ERRORS, mendKeywords } from './mend-keywords.js';
import { withLongIntegersQuoted } from './native-values.js';
import { piecesOf } from './pieces.js';
import { original, STAND_IN_BASE, standInForBase } from './stand-ins.js';
import { Survey } from './survey.js';

export const readJsonLd: Reader = (bytes, context) => new JsonLdReader(context).read(bytes);

const LISTED_KEYS = 10;
/** The event for a list or a value that belongs to no node. */
const DROPPED = /(?<=^object with only )@(?:list|value|language)$/;
const HEAP_TO_PARSE_A_CHARACTER = 4;
const HEAP_TO_EXPAND_A_VALUE = 300;

/** https://www.w3.org/TR/rdf-json/, which DBpedia serves as `.json`. As JSON-LD, its subjects would be properties. */
function isRdfJson(document: object): boolean {
  if (!isRecord(document) || Object.keys(document).some((key) => key.startsWith('@'))) return false;
  const firstIn = (value: unknown): unknown => (isRecord(value) ? Object.values(value)[0] : undefined);
  const [object] = [firstIn(firstIn(document))].flat();
  return isRecord(object) && 'value' in object && ['uri', 'literal', 'bnode'].includes(object.type as string);
}

class JsonLdReader {
  readonly #builder: BatchBuilder;
  /** A shared one would resolve a context's relative IRIs against the base of the first document that had it. */
  readonly #processor = createProcessor();
  /** Keys that expand to no IRI, whose values JSON-LD ignores. */
  readonly #unusedKeys = new Set<string>();
  readonly #secondIds = new Set<string>();
  readonly #contexts = new Contexts();
  #missingContext: ReferentError | undefined;

  constructor(private readonly context: ReaderContext) {
    this.#builder = new BatchBuilder(context);
  }

  async *read(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<StatementBatch> {
    const { name, options, hooks } = this.context;
    const batches: StatementBatch[] = [];
    const add = (quad: BaseQuad): void => {
      this.#builder.addQuad(quad);
      if (this.#builder.full) batches.push(...this.#builder.flush());
    };
    const form = new ExpandedForm(add, this.#unusedKeys, this.#contexts.vague);
    for (const [piece, values] of piecesOf(await this.#parse(bytes))) {
      options.signal?.throwIfAborted();
      this.#expectHeap(values * HEAP_TO_EXPAND_A_VALUE);
      form.read(await this.#expand(piece));
      yield* batches.splice(0);
    }
    this.#reportUnusedKeys();
    for (const key of this.#secondIds)
      hooks.notice(`${name}: an object has both "@id" and "${quotable(key)}", and only "@id" counts.`);
    yield* this.#builder.flush();
  }

  async #parse(bytes: AsyncIterable<Uint8Array>): Promise<object> {
    const { name, base, options, hooks } = this.context;
    const text = await decodeWholeText(bytes, name);
    this.#expectHeap(text.length * HEAP_TO_PARSE_A_CHARACTER);
    const document = parseJson(withLongIntegersQuoted(text), name);
    if (typeof document !== 'object' || document === null) {
      throw invalidInput(name, undefined, 'a JSON-LD document is an object or an array.');
    }
    if (isRdfJson(document)) {
      throw invalidInput(name, undefined, 'this is RDF/JSON, which is not JSON-LD. Get the data in another syntax.');
    }
    for (const [url, given] of Object.entries(structuredClone(options.contexts ?? {}))) {
      const whole = isRecord(given) && '@context' in given ? given : { '@context': given };
      this.#contexts.give(url, new Survey(name, this.#contexts, url).visit(whole));
    }
    const survey = new Survey(name, this.#contexts, base);
    survey.flatten(survey.visit(document));
    this.#contexts.mergeImports();
    const [repeats, rounded] = [countKeys(text) - survey.keys, survey.roundedNumbers];
    if (repeats > 0)
      hooks.notice(`${name}: an object repeats a key, and only its last value counts. Keys lost: ${repeats}.`);
    if (rounded > 0) hooks.notice(`${name}: numbers past 2^53 are rounded. Write them as strings. Found: ${rounded}.`);
    return document;
  }

  async #expand(piece: object, isMended = false): Promise<object[]> {
    const options: ExpandOptions = {
      base: standInForBase(this.context.base ?? STAND_IN_BASE),
      documentLoader: async (url) => ({ document: this.#loadContext(original(url)), tag: 'static' }),
      eventHandler: ({ event: { code, details } }) => {
        const key =
          code === 'invalid property' ? (details.expandedProperty ?? details.property) : DROPPED.exec(code)?.[0];
        if (key !== undefined) this.#unusedKeys.add(original(key));
      },
    };
    try {
      return await this.#processor.expand(piece, options);
    } catch (error) {
      if (!isMended && KEYWORD_ERRORS.includes((error as ProcessorError).details?.code as string)) {
        mendKeywords(piece, this.#contexts, (key) => this.#secondIds.add(key));
        return this.#expand(piece, true);
      }
      throw (
        this.#missingContext ?? invalidInput(this.context.name, undefined, await describeError(error as ProcessorError))
      );
    }
  }

  #expectHeap(bytes: number): void {
    this.context.hooks.expectHeap?.(bytes, `JSON-LD is read whole, and ${this.context.name}`);
  }

  #loadContext(url: string): unknown {
    const document = this.#contexts.get(url);
    if (document) return document;
    const problem = `the context ${quotable(url)} is remote, and nothing is fetched. Give a copy with --context URL=FILE.`;
    // Kept here, because the processor wraps what its loader throws.
    throw (this.#missingContext = invalidInput(this.context.name, undefined, problem));
  }

  #reportUnusedKeys(): void {
    const { name, hooks } = this.context;
    const undefinedKeys: string[] = [];
    for (const key of this.#unusedKeys) {
      if (key.includes(':')) this.#builder.reject('The property is not a valid IRI, so its values were not read.', key);
      else undefinedKeys.push(key);
    }
    if (undefinedKeys.length === 0) return;
    const listed = quotable(undefinedKeys.slice(0, LISTED_KEYS).join(', '));
    const more = undefinedKeys.length > LISTED_KEYS ? ` and ${undefinedKeys.length - LISTED_KEYS} more` : '';
    hooks.notice(`${name}: passed over keys that the context does not define: ${listed}${more}.`);
  }
}
