import { invalidInput } from '../limits.js';

/** A bracket, or a string with its content and, if it is a key, its colon. A sample may end inside a string. */
export const JSON_TOKEN = /"([^"\\]*(?:\\[^][^"\\]*)*)(?:"|\\?$)(\s*:)?|[[\]{}]/g;

/** The keys as written, of which `JSON.parse` keeps one of each name in an object. */
export function countKeys(text: string): number {
  let keys = 0;
  for (const [, , colon] of text.matchAll(JSON_TOKEN)) if (colon) keys++;
  return keys;
}

export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // V8 quotes the text around some errors, which may hold part of a password.
    const cause = (error as Error).message.replace(/(?: in JSON)? at position .*$|, (?:\.\.\.)?".*$/s, '');
    const position = /at position (\d+)/.exec((error as Error).message)?.[1];
    const line = position === undefined ? undefined : text.slice(0, Number(position)).split(/\r\n?|\n/).length;
    throw invalidInput(file, line, `the file is truncated, or not valid JSON. ${cause}.`);
  }
}
