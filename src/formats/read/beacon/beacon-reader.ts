import { isUtf8 } from 'node:buffer';
import { RDFS } from '../../../common/vocabulary.js';
import { DEFAULT_PREFIXES, isStorable } from '../../../uri/index.js';
import { invalidInput, limitExceeded, LIMITS, mebibytes } from '../../limits.js';
import { isChangedNumber, isPlaceholder } from '../../tables/bare-identifiers.js';
import { cellText, withoutBrackets } from '../../tables/cells.js';
import { startsAsUri } from '../../tables/identifiers.js';
import { chosenPredicate } from '../../tables/known-prefixes.js';
import { Tally } from '../../tables/tally.js';
import { literalText } from '../../term-text.js';
import type { StatementBatch } from '../../types.js';
import { BatchBuilder, quotable } from '../batch-builder.js';
import { afterLineEnd, firstLineEnd, wholeLines } from '../lines/whole-lines.js';
import type { Reader, ReaderContext } from '../reader.js';
import { isPattern, patternFiller, WHOLE_URI } from './uri-pattern.js';

/** https://gbv.github.io/beaconspec/beacon.html */
export const readBeacon: Reader = (bytes, context) => new BeaconReader(context).read(bytes);

/** In lower case a field needs its colon, or a comment could pass for one. */
const META_LINE = /^#(?:\s*([A-Za-z]+)\s*:|([A-Z]+)\s)(.*)$/s;
const LINK_FIELDS = ['PREFIX', 'TARGET', 'RELATION', 'MESSAGE', 'ANNOTATION'];
/** Earlier drafts allowed the name of a registered link relation, such as `describedby`. */
const REGISTERED_RELATIONS = 'http://www.iana.org/assignments/relation/';

const normalised = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Targets are often page titles, and `Nil`, `Nan` and `Null` are real ones. Programs write those otherwise. */
const isNoValue = (token: string): boolean => isPlaceholder(token) && !/^N(?:il|an|ull)$/.test(token);

/** How the tokens of a line become a link. */
interface Construction {
  source(token: string): string;
  target(token: string): string;
  /** Targets are given as whole URIs. */
  takesUris: boolean;
  /** A pattern takes the annotation token. */
  relation: string | ((token: string) => string);
  message: string;
  /** The property whose value an annotation is. */
  annotation: string | undefined;
}

class BeaconReader {
  readonly #builder: BatchBuilder;
  readonly #passedOver: Tally;
  readonly #fields = new Map<string, string>();
  /** Made at the first link. */
  #construction: Construction | undefined;
  /** The first BEACON files held only numbers of the GND, and said so in their `#FORMAT`. */
  #impliedPrefix: string | undefined;
  #line = 1;

  constructor(private readonly context: ReaderContext) {
    this.#builder = new BatchBuilder(context);
    this.#passedOver = new Tally(context.name, 'cell');
  }

  async *read(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<StatementBatch> {
    const { name, hooks } = this.context;
    const tooLong = (): Error =>
      limitExceeded(name, this.#line, `a line may hold at most ${mebibytes(LIMITS.lineBytes)}.`);
    for await (const { bytes } of wholeLines(chunks, tooLong)) {
      for (let start = 0; start < bytes.length; this.#line++) {
        const end = firstLineEnd(bytes, start);
        if (!isUtf8(bytes.subarray(start, end))) throw this.#invalid('the text is not valid UTF-8. Save it as UTF-8.');
        this.#readLine(bytes.toString('utf8', start, end).trim());
        start = afterLineEnd(bytes, end);
      }
      if (this.#builder.full) yield* this.#builder.flush();
    }
    yield* this.#builder.flush();
    for (const notice of this.#passedOver.notices()) hooks.notice(notice);
  }

  #readLine(text: string): void {
    if (/^"#|^#FORMAT\b.*[,;|]$/i.test(text)) {
      throw this.#invalid('this BEACON file was saved from a spreadsheet, which changed its lines. Use the original.');
    }
    if (text.startsWith('#')) this.#readMetaLine(text);
    else if (text !== '') this.#readLink(text, (this.#construction ??= this.#construct()));
  }

  #readMetaLine(text: string): void {
    const [, beforeColon, beforeSpace, rest = ''] = META_LINE.exec(text) ?? [];
    const [field, value] = [(beforeColon ?? beforeSpace ?? '').toUpperCase(), normalised(rest)];
    if (field === 'FORMAT') {
      // Joined files each have a header of their own.
      if (this.#construction) this.#fields.clear();
      this.#construction = undefined;
      this.#impliedPrefix = /^[PG]ND-BEACON/i.test(value) ? DEFAULT_PREFIXES.gnd : undefined;
    } else if (LINK_FIELDS.includes(field) && value !== '' && value !== this.#fields.get(field)) {
      if (this.#construction) throw this.#invalid(`#${field} follows a link. Move it to the header.`);
      if (this.#fields.has(field)) throw this.#invalid(`#${field} is given twice, with different values.`);
      this.#fields.set(field, value);
    } else if (this.#construction) {
      this.#passedOver.add('a line that starts with # is a comment', this.#line);
    }
  }

  #construct(): Construction {
    const patternOf = (field: string): ((token: string) => string) => {
      const fill = patternFiller(withoutBrackets(this.#fields.get(field) ?? WHOLE_URI));
      if (fill('x:x') === 'x:x' || isStorable(fill('1'))) return fill;
      throw this.#invalidField(field, 'a URI, with {ID} or {+ID} where an identifier goes');
    };
    const [source, implied] = [patternOf('PREFIX'), !this.#fields.has('PREFIX') && this.#impliedPrefix];
    return {
      source: implied ? (token) => source(token.includes(':') ? token : implied + token) : source,
      target: patternOf('TARGET'),
      takesUris: (this.#fields.get('TARGET') ?? WHOLE_URI) === WHOLE_URI,
      relation: isPattern(this.#fields.get('RELATION') ?? '') ? patternOf('RELATION') : this.#relation(),
      message: this.#fields.get('MESSAGE') ?? '',
      annotation: this.#uriOf('ANNOTATION'),
    };
  }

  #relation(): string {
    const { name, hooks } = this.context;
    const written = this.#fields.get('RELATION') ?? '';
    const stated = /^[a-z][a-z\d.-]*$/.test(written) ? REGISTERED_RELATIONS + written : this.#uriOf('RELATION');
    const chosen = chosenPredicate(this.context);
    if (stated && chosen && stated !== chosen) throw this.#invalid('#RELATION is not the --predicate given.');
    if (!stated && !chosen) {
      hooks.notice(
        `${name}: it has no #RELATION, so its links are rdfs:seeAlso, which never merges. If both ends name the same thing, give --predicate owl:sameAs.`,
      );
    }
    return stated ?? chosen ?? RDFS.seeAlso;
  }

  #uriOf(field: string): string | undefined {
    const written = this.#fields.get(field);
    const uri = written && this.context.hooks.expand(withoutBrackets(written));
    if (uri !== undefined && !isStorable(uri)) throw this.#invalidField(field, 'a URI');
    return uri;
  }

  #readLink(text: string, { source, target, takesUris, relation, message, annotation }: Construction): void {
    const tokens = text.split('|').map(normalised);
    // BEACON has no quoting, so a title keeps its quotes, unless a writer of tables has quoted the source too.
    const [first = '', second = '', third, ...more] = cellText(tokens[0]) === tokens[0] ? tokens : tokens.map(cellText);
    const secondIsTarget = third === undefined && takesUris && /^https?:/i.test(second);
    const token = secondIsTarget ? '' : second;
    const last = (secondIsTarget ? second : third) || first;
    const [subject, object] = [source(first), target(last)];
    const isFixed = typeof relation === 'string';
    const reject = (reason: string): void => this.#builder.reject(reason, text, this.#line);
    if (/^[|\s]*$/.test(text)) return;
    if (first === '') return reject('The line has no source before its first "|".');
    if (/\t|,,|;;/.test(text) && !text.includes('|')) return reject('The parts of a link must be separated by "|".');
    if (isNoValue(first) || isNoValue(last)) return reject('The line has a word for no value as an identifier.');
    if (isChangedNumber(first) || isChangedNumber(last)) return reject('An identifier was saved as a number.');
    if (!isUri(subject)) return reject('The source is no URI, and the header has no #PREFIX to make it one.');
    if (!isUri(object)) return reject('The target is no URI, and the header has no #TARGET to make it one.');
    if (!isFixed && token === '') return reject('#RELATION is a pattern, and the line has no annotation to fill it.');

    if (!this.#builder.add([subject, isFixed ? relation : relation(token), object, ''], this.#line)) return;
    if (more.some(Boolean)) this.#passedOver.add('BEACON ignores what follows a third "|"', this.#line);
    const note = (isFixed && token) || message;
    if (annotation && note) this.#builder.add([object, annotation, literalText(note), ''], this.#line);
    else if (isFixed && token) this.#passedOver.add('an annotation is kept only under #ANNOTATION', this.#line);
  }

  #invalidField(field: string, expected: string): Error {
    const problem = `#${field} must be ${expected}. It is "${quotable(this.#fields.get(field)!)}".`;
    return invalidInput(this.context.name, undefined, problem);
  }

  #invalid(problem: string): Error {
    return invalidInput(this.context.name, this.#line, problem);
  }
}

const isUri = (text: string): boolean => startsAsUri(text) && text.includes(':');
