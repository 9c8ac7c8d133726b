import { invalidInput } from '../limits.js';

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
