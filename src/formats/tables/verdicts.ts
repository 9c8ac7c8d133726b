import { headingKey } from './cells.js';
import { namesRelation } from './relations.js';

// A reviewer's yes or no beside each pair. A pair that got a no must not merge.

/** Spreadsheets write TRUE and FALSE in their user's language, and PostgreSQL as `t` and `f`. */
const YES =
  /^(?:y|yes|t|true|1|1\.0|ok|keep|[✓✔✅]|match(?:ed)?|correct|valid|verified|confirmed|accept(?:ed)?|approved?|ja|wahr|waar|oui|vrai|s[iíì]m?|vero|verdadei?ro)$/iu;
const NO = /^(?:n|no|f|false|0|0\.0|nein|nee|falsch|onwaar|non|faux|não|falso)$/iu;
/** These say no whatever the question was. */
const REJECTION =
  /^(?:[✗✘❌]|(?:no|not|not a|non|mis|un)[ _-]?match(?:ed)?|not (?:the )?same|false positive|incorrect|invalid|wrong|reject(?:ed)?|drop|declined|denied)$/iu;

// By `headingKey`.
const WHOSE = '(?:is|reviewer|review|human|manual|curator|expert|final|match|mapping|link)?';
const VERDICT_HEADING = new RegExp(
  `^${WHOSE}(?:match(?:ed)?|same(?:as)?|(?<=is)duplicate|correct|valid|decision|verdict|judge?ment)$`,
);
/** Such a column often holds a date or someone's initials instead. */
const SIGNED_HEADING = new RegExp(`^${WHOSE}(?:verified|accepted|approved|confirmed)$`);
/** A 0 or an N there may mean anything. */
const STATUS_HEADING = new RegExp(`^${WHOSE}(?:status|result|outcome|review)$`);

/** Such a column says how close a match is, or how it was found. */
const MATCH_TYPE_HEADING = /^(?:(?:match|mapping|link)(?:type|kind)|equivalence)$/;
const WEAKER_TYPE =
  /^(?:none|partial|inexact|close|related(?:to)?|broad(?:er)?|wider|narrow(?:er)?|subsumes|specializes|disjoint)$/i;

export const isVerdictHeading = (heading: string): boolean =>
  [VERDICT_HEADING, SIGNED_HEADING].some((pattern) => pattern.test(headingKey(heading)));

/** Undefined for anything but a yes or a no. */
export function parseVerdict(text: string): boolean | undefined {
  if (YES.test(text)) return true;
  return NO.test(text) || REJECTION.test(text) ? false : undefined;
}

/** Gives the test of whether a cell under this heading says no, if one can, whatever else the column holds. */
export function noTestFor(heading: string): ((text: string) => boolean) | undefined {
  if (isVerdictHeading(heading)) return (text) => parseVerdict(text) === false;
  const key = headingKey(heading);
  if (MATCH_TYPE_HEADING.test(key)) return (text) => REJECTION.test(text) || WEAKER_TYPE.test(text);
  // Under "review", a no may mean that none is needed.
  const isPlainNo = (text: string): boolean => key !== 'review' && /^(?:no|false)$/i.test(text);
  return STATUS_HEADING.test(key) ? (text) => REJECTION.test(text) || isPlainNo(text) : undefined;
}

/** Whether only a yes in this column lets a pair merge. `values` are its filled cells in `rows` sampled rows. */
export function holdsVerdicts(heading: string, values: string[], rows: number): boolean {
  const key = headingKey(heading);
  const others = values.filter((value) => parseVerdict(value) === undefined);
  if (others.length * 2 < values.length) return isVerdictHeading(heading) || key === 'label';
  if (!isVerdictHeading(heading) || others.some((value) => /\d/.test(value) || namesRelation(value))) return false;
  // A single letter may be an initial.
  if (values.some((value) => value.length > 1 && parseVerdict(value) !== undefined)) return true;
  // Two marks that divide the rows are a yes and a no too, in words that are not known here.
  const marks = new Set(values).size;
  const divides = marks === 2 || (marks === 1 && values.length < rows);
  return VERDICT_HEADING.test(key) && divides && !values.some((value) => /\s/.test(value));
}

export function saysYesAndNo(values: string[]): boolean {
  const verdicts = new Set(values.map(parseVerdict));
  return verdicts.size === 2 && !verdicts.has(undefined);
}
