import { limitExceeded, LIMITS } from '../../limits.js';

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const LANGUAGE_TAG = /^[a-z]+(?:-[a-z0-9]+)*$/i;

/**
 * Writes a document again with each object's context first and its type second, as
 * https://www.w3.org/TR/json-ld11-streaming/#key-ordering asks. In any other order the parser takes quadratic time.
 */
export class StreamingForm {
  /** Terms that some context makes an alias of `@type`. Moving any other key forward is harmless. */
  readonly #typeKeys = new Set(['@type', 'type']);
  readonly #invalidLanguages: string[] = [];

  constructor(private readonly file: string) {}

  /** Call it for the document and for each context given, before `pieces`. Also checks their depth. */
  survey(value: unknown, depth = 1): void {
    if (typeof value !== 'object' || value === null) return;
    if (depth > LIMITS.nesting) {
      throw limitExceeded(this.file, undefined, `objects and arrays may nest at most ${LIMITS.nesting} deep.`);
    }
    for (const [key, inner] of Object.entries(value)) {
      if ((isObject(inner) ? inner['@id'] : inner) === '@type') this.#typeKeys.add(key);
      this.survey(inner, depth + 1);
    }
  }

  *pieces(value: unknown): Generator<string> {
    if (Array.isArray(value)) {
      yield '[';
      for (const [index, item] of value.entries()) {
        if (index > 0) yield ',';
        yield* this.pieces(item);
      }
      yield ']';
    } else if (isObject(value)) {
      yield '{';
      const keys = Object.keys(value).sort((a, b) => this.#rank(a) - this.#rank(b));
      for (const [index, key] of keys.entries()) {
        yield `${index > 0 ? ',' : ''}${JSON.stringify(key)}:`;
        yield* this.pieces(key === '@language' ? this.#disguised(value[key]) : value[key]);
      }
      yield '}';
    } else {
      yield JSON.stringify(value);
    }
  }

  /** The tag as the document has it. */
  language(parsed: string): string {
    const index = /^x-invalid-(\d+)$/.exec(parsed)?.[1];
    return this.#invalidLanguages[Number(index)] ?? parsed;
  }

  /** The parser would give up the document at an invalid tag. Under a valid one, only its statement is rejected. */
  #disguised(tag: unknown): unknown {
    if (typeof tag !== 'string' || tag === '' || LANGUAGE_TAG.test(tag)) return tag;
    return `x-invalid-${this.#invalidLanguages.push(tag) - 1}`;
  }

  #rank(key: string): number {
    if (key === '@context') return 0;
    if (this.#typeKeys.has(key)) return 1;
    return key === '@id' || key === 'id' ? 2 : 3;
  }
}
