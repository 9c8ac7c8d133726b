import type { BaseQuad, Term } from '@rdfjs/types';
import { ReferentError } from '../../common/errors.js';
import { assertStorable, isStorable, maskPassword } from '../../uri/index.js';
import { LIMITS } from '../limits.js';
import { isBlank, isLanguageTag, isLiteral, literalTag, quadToText, toNTriples } from '../term-text.js';
import type { Annotation, StatementBatch, TermText, TextQuad } from '../types.js';
import type { ReaderContext } from './reader.js';
import { vaguenessOf } from './vague-reference.js';

const FULL_STATEMENTS = 8192;
const FULL_CHARACTERS = 2 ** 20;

/** Checks statements, rejects the bad ones through the hooks, and packs the rest into batches. */
export class BatchBuilder {
  #terms: TermText[] = [];
  #characters = 0;
  #annotations: (Annotation | undefined)[] | undefined;
  /** The last term to pass in each position; neighbouring statements mostly share some. */
  readonly #checked: (TermText | undefined)[] = [];

  constructor(private readonly context: Pick<ReaderContext, 'name' | 'hooks'>) {}

  get count(): number {
    return this.#terms.length / 4;
  }

  /** Time to `flush`. */
  get full(): boolean {
    return this.count >= FULL_STATEMENTS || this.#characters >= FULL_CHARACTERS;
  }

  /** Returns whether the statement was taken. */
  add(quad: TextQuad, line?: number, annotation?: Annotation): boolean {
    try {
      this.#check(quad);
    } catch (error) {
      this.reject(reasonOf(error), quad.filter(Boolean).map(toNTriples).join(' '), line);
      return false;
    }
    if (annotation) (this.#annotations ??= [])[this.count] = annotation;
    const [subject, predicate, object, graph] = quad;
    this.#terms.push(subject, predicate, object, graph);
    this.#characters += subject.length + predicate.length + object.length + graph.length;
    return true;
  }

  /** Like `add`, for what an RDF/JS parser yields. */
  addQuad(quad: BaseQuad, line?: number): boolean {
    let text: TextQuad;
    try {
      text = quadToText(quad);
    } catch (error) {
      this.reject(reasonOf(error), sketchStatement(quad), line);
      return false;
    }
    const vagueness = vaguenessOf(quad);
    const isHeld = vagueness && isStorable(text[1]) && this.context.hooks.holdsVague?.(text[1], vagueness);
    return this.add(text, line, isHeld ? { confidence: 0, disputed: false } : undefined);
  }

  /** Masks passwords and cuts the text to a readable length. */
  reject(reason: string, text: string, line?: number): void {
    const { name, hooks } = this.context;
    hooks.reject({ file: name, line, reason: quotable(reason), text: quotable(text) });
  }

  /** The statements added since the last flush, as one batch or none: `yield* builder.flush()`. */
  flush(): StatementBatch[] {
    if (this.count === 0) return [];
    const bytes = Buffer.from(this.#terms.join(''));
    const ascii = bytes.length === this.#characters;
    const bounds = new Int32Array(this.#terms.length * 2);
    let offset = 0;
    let slot = 0;
    for (const term of this.#terms) {
      bounds[slot++] = offset;
      offset += ascii ? term.length : Buffer.byteLength(term);
      bounds[slot++] = offset;
    }
    const batch: StatementBatch = { count: this.count, bytes, bounds };
    if (this.#annotations) batch.annotations = this.#annotations;
    this.#terms = [];
    this.#characters = 0;
    this.#annotations = undefined;
    return [batch];
  }

  #check(quad: TextQuad): void {
    for (let position = 0; position < 4; position++) {
      const term = quad[position]!;
      if (term === this.#checked[position]) continue;
      checkTerm(term, position);
      this.#checked[position] = term;
    }
  }
}

const [PREDICATE, OBJECT, GRAPH] = [1, 2, 3];

function checkTerm(term: TermText, position: number): void {
  if (isLiteral(term)) {
    if (position !== OBJECT) throw invalidStatement('Only the object of a statement can be a literal.');
    checkLiteral(term);
  } else if (isBlank(term)) {
    if (position === PREDICATE) throw invalidStatement('A predicate cannot be a blank node.');
  } else if (term !== '' || position !== GRAPH) {
    assertStorable(term);
  }
}

function checkLiteral(literal: TermText): void {
  if (!literal.isWellFormed()) throw invalidStatement('The literal holds half of a surrogate pair.');
  const { language, datatype } = literalTag(literal);
  if (datatype !== undefined) assertStorable(datatype);
  if (language !== undefined && !isLanguageTag(language)) {
    throw invalidStatement(`"${language}" is not a language tag.`);
  }
}

const invalidStatement = (reason: string): ReferentError => new ReferentError('invalid-input', reason);

function reasonOf(error: unknown): string {
  if (error instanceof ReferentError) return error.message;
  throw error;
}

function sketchStatement({ subject, predicate, object }: BaseQuad): string {
  return [subject, predicate, object].map(sketchTerm).join(' ');
}

function sketchTerm(term: Term): string {
  if (term.termType === 'Quad') return `<<( ${sketchStatement(term)} )>>`;
  if (term.termType === 'Literal') return JSON.stringify(term.value);
  return term.termType === 'BlankNode' ? `_:${term.value}` : `<${term.value}>`;
}

/** Input text made fit for a message. Masking comes first, because a cut could hide that a password is one. */
export function quotable(text: string): string {
  const masked = maskPassword(text);
  return masked.length > LIMITS.quotedCharacters ? `${masked.slice(0, LIMITS.quotedCharacters)}…` : masked;
}
