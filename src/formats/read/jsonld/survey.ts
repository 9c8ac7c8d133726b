import { isRecord } from '../../../common/is-record.js';
import { limitExceeded, LIMITS } from '../../limits.js';
import type { Contexts } from './contexts.js';
import { mayBeRounded } from './native-values.js';
import { standInFor, TRIPLE_TERM } from './stand-ins.js';

const NO_VALUE_KEY = /^(?:@(?!id$|set$|list$|graph$|included$|reverse$|nest$)|language$|type$)/;

/** A string is a value, or else part of a context, a type or the like, or else in a literal, which stays as it is. */
type Place = 'value' | 'syntax' | 'literal';

/** Goes through a document before it is expanded: checks its depth, counts, and puts in the stand-ins. */
export class Survey {
  keys = 0;
  /** How many numbers were too long to be read exactly. */
  roundedNumbers = 0;

  constructor(
    private readonly file: string,
    private readonly contexts: Contexts,
    private readonly base: string | undefined,
  ) {}

  /** It changes objects and arrays in place. */
  visit<Value>(value: Value, place: Place = 'value', depth = 1): Value {
    if (typeof value === 'string') {
      this.contexts.mention(value);
      return place === 'literal' ? value : (standInFor(value, place === 'value') as Value);
    }
    if (mayBeRounded(value)) this.roundedNumbers++;
    if (typeof value !== 'object' || value === null) return value;
    if (depth > LIMITS.nesting) {
      throw limitExceeded(this.file, undefined, `objects and arrays may nest at most ${LIMITS.nesting} deep.`);
    }
    if (Array.isArray(value)) for (let i = 0; i < value.length; i++) value[i] = this.visit(value[i], place, depth + 1);
    else this.visitRecord(value as Record<string, unknown>, place, depth + 1);
    return value;
  }

  /** For a visited document. The processor takes quadratic time to join many arrays, such as a polygon's points. */
  flatten(value: unknown): void {
    if (Array.isArray(value)) for (const item of value) this.flatten(item);
    if (!isRecord(value)) return;
    for (const key in value) {
      if (this.contexts.keepsArrays(key)) continue;
      const inner = value[key];
      if (Array.isArray(inner) && inner.some(Array.isArray)) value[key] = inner.flat(Infinity);
      this.flatten(inner);
    }
  }

  private visitRecord(record: Record<string, unknown>, place: Place, depth: number): void {
    // The context comes first, since it tells which other keys hold literals.
    const hasContext = place !== 'literal' && '@context' in record;
    if (hasContext) {
      record['@context'] = this.visit(record['@context'], 'syntax', depth);
      this.contexts.adapt(record['@context'], this.base);
    }
    for (const key of Object.keys(record)) {
      this.keys++;
      if (hasContext && key === '@context') continue;
      this.contexts.mention(key);
      const inner = this.visit(record[key], this.placeUnder(key, place), depth);
      const name = place === 'literal' ? key : standInFor(key, false);
      if (name !== key) delete record[key];
      record[name] = place === 'value' && key === '@id' && isRecord(inner) ? TRIPLE_TERM : inner;
    }
  }

  private placeUnder(key: string, place: Place): Place {
    if (place !== 'value') return place;
    return this.contexts.holdsLiteral(key) ? 'literal' : NO_VALUE_KEY.test(key) ? 'syntax' : 'value';
  }
}
