import { isRecord } from '../../../common/is-record.js';

const VALUES_PER_PIECE = 5000;
/** A top object with no other keys says nothing of itself, so each piece can repeat it. */
const WRAPPER_KEYS = ['@context', '@graph', '@id'];

/** A document of its own, and how many JSON values it has. */
type Piece = [document: object, values: number];

function countValues(value: unknown): number {
  let count = 1;
  if (Array.isArray(value)) for (const item of value) count += countValues(item);
  else if (isRecord(value)) for (const key in value) count += countValues(value[key]);
  return count;
}

/** Cuts a list of nodes, or a graph, into documents that together say the same. Expanding one copies it twice. */
export function* piecesOf(document: object): Generator<Piece> {
  const isWrapper = isRecord(document) && Object.keys(document).every((key) => WRAPPER_KEYS.includes(key));
  const items = isWrapper ? document['@graph'] : document;
  if (!Array.isArray(items)) return yield [document, countValues(document)];
  let [some, values]: [unknown[], number] = [[], 0];
  const piece = (): Piece => [isWrapper ? { ...document, '@graph': some } : some, values];
  for (const item of items.flat(Infinity)) {
    if (values >= VALUES_PER_PIECE) {
      yield piece();
      [some, values] = [[], 0];
    }
    some.push(item);
    values += countValues(item);
  }
  yield piece();
}
