import { headingKey } from './cells.js';
import { parseFraction } from './numbers.js';

// A reviewer's yes or no beside each pair. A pair that got a no must not merge.

/** Spreadsheets write TRUE and FALSE in their user's language, and PostgreSQL as `t` and `f`. */
const YES =
  /^(?:y|yes|t|true|1|1\.0|ok|[✓✔]|match(?:ed)?|correct|valid|verified|confirmed|accept(?:ed)?|approved?|ja|wahr|waar|oui|vrai|s[iíì]m?|vero|verdade(?:i?ro))$/iu;
const NO =
  /^(?:n|no|f|false|0|0\.0|[✗✘]|(?:no|not a|non|mis)[ _-]?match|incorrect|invalid|wrong|reject(?:ed)?|declined|nein|nee|falsch|onwaar|non|faux|não|falso)$/iu;

/** By `headingKey`. */
const VERDICT_HEADING =
  /^(?:is)?(?:match(?:ed)?|same(?:as)?|correct|valid|verified|accepted|approved|confirmed|decision|verdict|judge?ment)$/;
/** These head other things as well. */
const STATUS_HEADING = /^(?:match|mapping|link|review)?(?:status|result|outcome|review)$/;

const MOST_MARKS = 4;

/** Undefined for anything but a yes or a no. */
export function parseVerdict(text: string): boolean | undefined {
  if (YES.test(text)) return true;
  return NO.test(text) ? false : undefined;
}

const isVerdict = (text: string): boolean => parseVerdict(text) !== undefined;

/** Whether a no in this column counts, whatever else it holds. */
export const maySayNo = (heading: string): boolean =>
  [VERDICT_HEADING, STATUS_HEADING].some((pattern) => pattern.test(headingKey(heading)));

/** Whether only a yes in this column lets a pair merge. `values` are its filled cells in `rows` sampled rows. */
export function holdsVerdicts(heading: string, values: string[], rows: number): boolean {
  const key = headingKey(heading);
  const verdicts = values.filter(isVerdict).length;
  if (verdicts * 2 > values.length) return VERDICT_HEADING.test(key) || key === 'label';
  if (!VERDICT_HEADING.test(key) || values.some((value) => !isVerdict(value) && parseFraction(value) !== undefined))
    return false;
  // A few marks that divide the rows are verdicts too, in words that are not known here.
  const marks = new Set(values).size + Number(values.length < rows);
  return verdicts > 0 || (marks > 1 && marks <= MOST_MARKS && !values.some((value) => /[\s:]/.test(value)));
}
