import { type Span, textOf, viewOf } from '../../collections/spans.js';
import { SparseBits } from '../../collections/sparse-bits.js';
import { hashBytes } from '../../collections/text-arena.js';
import { TextPool } from '../../collections/text-pool.js';
import { OWL } from '../../common/vocabulary.js';
import { SSSOM } from '../../formats/sssom/slots.js';
import { isUriText } from '../../formats/term-text.js';
import type { StatementBatch } from '../../formats/types.js';
import { MEANINGLESS } from '../../identity/meaning.js';
import type { Policy } from '../state/policy.js';

/** `mul` is Wikidata's tag for a name that is the same in many languages. */
const USUAL_LANGUAGES = ['en', 'mul'];
const LABELLED_BITS = 2 ** 27;
const MAX_REMEMBERED = 100_000;
const [SUBJECT, PREDICATE, OBJECT] = [0, 1, 2];
const QUOTE = 0x22;
const AXIOM_PARTS: string[] = [OWL.annotatedSource, OWL.annotatedProperty, OWL.annotatedTarget];

/** Tests a statement by its subject and object. An annotation is as good as the statement that it annotates. */
type Test = ((subject: Span, object: Span) => boolean | 'annotation' | 'label' | 'foreign label') | undefined;

/** A function of a text, asked by bytes. It makes a string only for a text that is new to it. */
function remembering<Result>(compute: (text: string) => Result): (text: Span) => Result {
  let [pool, results] = [new TextPool(), [] as Result[]];
  return (text) => {
    if (pool.size === MAX_REMEMBERED) [pool, results] = [new TextPool(), []];
    const { view, start, end } = text;
    const number = pool.add(view, start, end, hashBytes(view, start, end));
    if (number === results.length) results.push(compute(textOf(text)));
    return results[number] as Result;
  };
}

/** Keeps the statements that bear on identity under a configuration, and labels in some languages. */
export class IdentityFilter {
  leftOut = 0;
  /** A bit for the hash of each subject that has a label in a wanted language. */
  private readonly labelled = new SparseBits();
  private readonly testOf = remembering((predicate) => this.makeTest(predicate));
  private readonly isWantedLanguage: (tag: Span) => boolean;

  constructor(
    private readonly policy: Policy,
    private readonly languages?: string[],
  ) {
    const ranges = (languages ?? USUAL_LANGUAGES).map((language) => `${language.toLowerCase()}-`);
    this.isWantedLanguage = remembering((tag) => ranges.some((range) => range === '*-' || `${tag}-`.startsWith(range)));
  }

  filter(batch: StatementBatch): StatementBatch {
    const view = viewOf(batch.bytes);
    const term = (row: number, position: number): Span => {
      const at = row * 8 + position * 2;
      return { view, start: batch.bounds[at]!, end: batch.bounds[at + 1]! };
    };
    let rows: number[] = [];
    const bitOf = (row: number): number =>
      hashBytes(view, batch.bounds[row * 8]!, batch.bounds[row * 8 + 1]!) & (LABELLED_BITS - 1);
    const annotations = new Set<number>();
    const foreign = new Set<number>();
    for (let row = 0; row < batch.count; row++) {
      const verdict = this.testOf(term(row, PREDICATE))?.(term(row, SUBJECT), term(row, OBJECT));
      if (verdict) rows.push(row);
      if (verdict === 'annotation') annotations.add(row);
      if (verdict === 'label') this.labelled.add(bitOf(row));
      if (verdict === 'foreign label') foreign.add(row);
    }
    // A record with no name could not be told from its rivals.
    const needsName = (row: number): boolean =>
      !this.labelled.has(bitOf(row)) && !this.isKnownPage(textOf(term(row, SUBJECT)));
    if (foreign.size > 0) rows = rows.filter((row) => !foreign.has(row) || needsName(row));
    // The parts of an annotation are written together. One that a batch cuts in two is kept.
    const needless = new Set<string>();
    for (const row of annotations) {
      const isProperty = textOf(term(row, PREDICATE)) === OWL.annotatedProperty;
      if (isProperty && !this.testOf(term(row, OBJECT))) needless.add(textOf(term(row, SUBJECT)));
    }
    if (needless.size > 0) rows = rows.filter((row) => !needless.has(textOf(term(row, SUBJECT))));

    this.leftOut += batch.count - rows.length;
    const bounds = new Int32Array(rows.length * 8);
    rows.forEach((row, at) => bounds.set(batch.bounds.subarray(row * 8, row * 8 + 8), at * 8));
    const kept = batch.annotations && rows.map((row) => batch.annotations![row]);
    return { ...batch, count: rows.length, bounds, annotations: kept };
  }

  private makeTest(predicate: string): Test {
    if (!isUriText(predicate)) return undefined;
    // A link's confidence may be in an annotation.
    if (AXIOM_PARTS.includes(predicate) || predicate.startsWith(SSSOM)) return () => 'annotation';
    const { vocabulary } = this.policy;
    const meaning = vocabulary.meaningOf({ predicate });
    if (meaning.needsKnownPage) return (subject) => this.isKnownPage(textOf(subject));
    if (meaning.relation === 'label')
      return (_, label) => (this.isWantedLabel(label) ? 'label' : !this.languages && 'foreign label');
    if (meaning.relation !== 'trait')
      return meaning.relation !== 'none' || meaning.shapesGroups || meaning.namePart ? () => true : undefined;
    const isTelling = remembering((object) =>
      object === OWL.Axiom
        ? 'annotation'
        : vocabulary.withObject(meaning, false, object, isUriText(object)) !== MEANINGLESS,
    );
    return (_, object) => isTelling(object);
  }

  private isKnownPage(term: string): boolean {
    return isUriText(term) && this.policy.rules.identify(term).match?.role === 'document';
  }

  /** A label with no language is always kept. */
  private isWantedLabel({ view, start, end }: Span): boolean {
    let after = end;
    while (after > start && view.getUint8(after - 1) !== QUOTE) after--;
    const hasLanguage = after < end && view.getUint8(after) === 0x40;
    return !hasLanguage || this.isWantedLanguage({ view, start: after + 1, end });
  }
}
