import stringWidth from 'string-width';
import { uriSpans } from '../../uri/index.js';

function bracket(width: number): string {
  if (width <= 2) return '┬─'.slice(0, Math.max(width, 1));
  const left = (width - 1) >> 1;
  return `└${'─'.repeat(left - 1)}┬${'─'.repeat(width - left - 2)}┘`;
}

/** The URI with a bracket under each part, and a line from each bracket to the part's name. */
export function anatomyLines(uri: string): string[] {
  let brackets = '';
  let stems = '';
  const labels: string[] = [];
  for (const { part, text, start } of uriSpans(uri)) {
    // An empty part is marked under the delimiter that announces it.
    const column = stringWidth(uri.slice(0, start)) - (text === '' ? 1 : 0);
    brackets = brackets.padEnd(column) + bracket(stringWidth(text));
    stems = stems.padEnd(brackets.lastIndexOf('┬'));
    labels.unshift(`${stems}└ ${part}${text === '' ? ' (empty)' : ''}`);
    stems += '│';
  }
  return [uri, brackets, ...labels];
}
