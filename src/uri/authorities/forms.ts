import type { DocumentForm, Form, Placeholder, RuleFamily, ThingForm } from '../rules/authority-rule.js';

// Shorthands for the built-in rules. Each gives plain data, as a user would write it.

const inEitherScheme = (pattern: string): string => pattern.replace(/^https?:/, 'http[s]:');

/** These authorities all answer in both schemes, though which one is official differs. */
export const web = (...patterns: string[]): string[] => patterns.map(inEitherScheme);

export const form = (official: string, ...others: string[]): Form => ({ official, others: web(official, ...others) });

/** Makes forms for each of which the `hosts` pattern may stand in place of the official host. */
export const onHosts =
  (hosts: string) =>
  (official: string, ...others: string[]): Form => ({
    official,
    others: web(official, ...others).map((pattern) => pattern.replace(/(?<=\/\/)[^/]+/, hosts)),
  });

export const about = (topic: string, ...pages: Form[]): DocumentForm[] => pages.map((page) => ({ ...page, topic }));

export const naming = (names: RuleFamily, thing: Form): ThingForm[] => [{ ...thing, names }];

/** What programs print for a value that is not there. */
export const NULL_WORDS = ['None', 'null', 'NULL', 'nan', 'NaN', 'undefined', 'N/A'];
/** With what people write. Some of these are real names in a vocabulary, as `NA` is Namibia. */
export const MISSING_WORDS = [
  ...NULL_WORDS,
  ...'none NONE Null nil NAN NA na n/a unknown Unknown UNKNOWN -'.split(' '),
];

/** The reserved characters that a path may hold either escaped or plain. */
export const PATH_PUNCTUATION = "!$&'()*+,;=:@/";

export const NUMBER: Placeholder = { type: 'digits', first: '1-9' };

/** The placeholders of `identifiersIn`, and `path` for any page of a site. */
export const ANYTHING = { junk: 'segment', missing: { oneOf: MISSING_WORDS }, path: 'path' } as const;

/**
 * The fields for namespaces in which one segment is an identifier or a mistake. Longer paths are left alone, since
 * authorities keep other things there, such as `viaf/sourceID/…`. The site's root is as bare as the namespace.
 */
export function identifiersIn(...namespaces: string[]): { namespaces: string[]; invalid: string[] } {
  const starts = web(...namespaces);
  return {
    namespaces: starts.flatMap((start) => [
      `${start}[/]`,
      ...(start.endsWith('/') ? [`${start}#{path}`, start.replace(/(?<=\/\/[^/]+\/).+/, '')] : []),
      ...(/\/\/.*\/.+\/$/.test(start) ? [start.slice(0, -1)] : []),
    ]),
    invalid: starts.flatMap((start) => [
      `${start}{junk}[/]`,
      `${start}{missing}[/][#{path}]`,
      `${start}{missing}/{path}`,
    ]),
  };
}
