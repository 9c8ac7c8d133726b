// The outline of a line, whether or not its terms are valid.
const TERM = String.raw`(?:<[^>]*>|_:[\w\x80-\uffff-]+(?:\.[\w\x80-\uffff-]+)*|"[^"\\]*(?:\\.[^"\\]*)*"(?:@[\w-]+|\^\^<[^>]*>)?)\s*`;
const WHOLE_STATEMENT = new RegExp(String.raw`^(?:${TERM}){3,4}\.\s*(?:#|$)`);
const ENDED = new RegExp(String.raw`^(?:${TERM}){1,5}\.`);

export const isWholeStatement = (line: string): boolean => WHOLE_STATEMENT.test(line);

/** It begins as a statement does, and has no end. */
export function isCutShort(line: string): boolean {
  const text = line.trim();
  return /^[<_]/.test(text) && !ENDED.test(text) && !/>\s*\.$/.test(text);
}
