import { textOf, viewOf } from '../../collections/spans.js';
import { isUriText } from '../../formats/term-text.js';
import type { StatementBatch } from '../../formats/types.js';
import { tiesEnds } from '../../identity/meaning.js';
import { kindOf, traitsOfUri } from '../../identity/traits.js';
import type { Policy } from '../state/policy.js';

/** A prime, so that it does not keep step with records of a fixed length. */
const STATEMENTS_FOR_A_SAMPLE = 2039;

/**
 * About how many notes a batch will give its clusters, to plan memory by. `earlier` statements came before it, so the
 * total does not depend on how the input was cut.
 */
export function estimateNotes({ vocabulary, rules }: Policy, batch: StatementBatch, earlier: number): number {
  const { bytes, bounds, count } = batch;
  const isPage = (term: string): boolean =>
    isUriText(term) && kindOf(traitsOfUri(term, rules.identify(term))) === 'document';
  let noted = 0;
  const first = STATEMENTS_FOR_A_SAMPLE - 1 - (earlier % STATEMENTS_FOR_A_SAMPLE);
  for (let row = first; row < count; row += STATEMENTS_FOR_A_SAMPLE) {
    const [subject, predicate, object] = [0, 2, 4].map((at) =>
      textOf({ view: viewOf(bytes), start: bounds[row * 8 + at]!, end: bounds[row * 8 + at + 1]! }),
    ) as [string, string, string];
    const meaning = vocabulary.meaningOf({ predicate });
    if (meaning.relation === 'link' ? isPage(subject) || isPage(object) : tiesEnds(meaning)) noted++;
  }
  // One for each end.
  return 2 * noted * STATEMENTS_FOR_A_SAMPLE;
}
