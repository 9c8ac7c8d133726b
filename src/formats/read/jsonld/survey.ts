import { isRecord } from '../../../common/is-record.js';
import { limitExceeded, LIMITS } from '../../limits.js';
import { mayBeRounded } from './native-values.js';
import { adaptDefinition, standInFor } from './stand-ins.js';

const NO_VALUE_KEY = /^(?:@(?!id$|set$|list$|graph$|included$|reverse$|nest$)|language$|type$)/;
const KEEPS_ARRAYS = /"@(?:list|json|value)"|(?:^|"@id":)"@set"/;

/** Goes through a document before it is expanded: checks its depth, counts, and puts in the stand-ins. */
export class Survey {
  keys = 0;
  /** How many numbers were too long to be read exactly. */
  roundedNumbers = 0;
  /** The keys under which, in some context, an array in an array means more than its items. */
  private readonly keepingArrays = new Set(['@context', '@list', '@set', '@value']);

  constructor(
    private readonly file: string,
    /** Is told each key and string. */
    private readonly onWord: (word: string) => void,
  ) {}

  /** It changes objects and arrays in place. */
  visit<Value>(value: Value, isValue = true, depth = 1): Value {
    if (typeof value === 'string') {
      this.onWord(value);
      return standInFor(value, isValue) as Value;
    }
    if (mayBeRounded(value)) this.roundedNumbers++;
    if (typeof value !== 'object' || value === null) return value;
    if (depth > LIMITS.nesting) {
      throw limitExceeded(this.file, undefined, `objects and arrays may nest at most ${LIMITS.nesting} deep.`);
    }
    if (Array.isArray(value)) {
      for (let i = 0; i < value.length; i++) value[i] = this.visit(value[i], isValue, depth + 1);
      return value;
    }
    const record = value as Record<string, unknown>;
    for (const key of Object.keys(record)) {
      this.keys++;
      this.onWord(key);
      const inner = this.visit(record[key], isValue && !NO_VALUE_KEY.test(key), depth + 1);
      if (key === '@context') this.readDefinitions(inner);
      const name = standInFor(key, false);
      if (name !== key) delete record[key];
      record[name] = inner;
    }
    return value;
  }

  /** For a visited document. The processor takes quadratic time to join many arrays, such as a polygon's points. */
  flatten(value: unknown): void {
    if (Array.isArray(value)) for (const item of value) this.flatten(item);
    if (!isRecord(value)) return;
    for (const key in value) {
      if (this.keepingArrays.has(key)) continue;
      const inner = value[key];
      if (Array.isArray(inner) && inner.some(Array.isArray)) value[key] = inner.flat(Infinity);
      this.flatten(inner);
    }
  }

  private readDefinitions(context: unknown): void {
    for (const [term, definition] of [context].flat().filter(isRecord).flatMap(Object.entries)) {
      if (term.startsWith('@')) continue;
      if (isRecord(definition)) adaptDefinition(definition);
      if (KEEPS_ARRAYS.test(JSON.stringify(definition))) this.keepingArrays.add(term);
    }
  }
}
