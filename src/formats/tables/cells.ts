const WRAPPED = /^(?:"([^"]*)"|'([^']*)')$/;
const IDENTIFIER = /^<?[a-z_][\w.+-]*:(?:\/\/|[^\s\\]+$)/i;
const SPREADSHEET_ERROR = /^#(?:N\/A|[A-Z/0]+[!?])$/;

/** A cell's text, without padding or the quotes that padding hid from the parser. */
export function cellText(cell: string | undefined): string {
  const text = cell?.trim() ?? '';
  if (text[0] !== '"' && text[0] !== "'") return text;
  const [, doubleQuoted, singleQuoted] = WRAPPED.exec(text) ?? [];
  return (doubleQuoted ?? singleQuoted ?? text).trim();
}

export const withoutBrackets = (text: string): string =>
  text[0] === '<' && text.endsWith('>') ? text.slice(1, -1) : text;

/** Whether a cell was meant as a URI or a CURIE. It may still be an invalid one. */
export const looksLikeIdentifier = (cell: string | undefined): boolean => IDENTIFIER.test(cellText(cell));

export const countPairRows = (rows: string[][]): number =>
  rows.filter((cells) => cells.filter(looksLikeIdentifier).length >= 2).length;

/** Whether text holds several identifiers. A URI may hold a comma or a semicolon, as in `Paris,_Texas`. */
export function looksLikeList(text: string): boolean {
  const isItem = (item: string): boolean => /^[a-z<]/i.test(item) && looksLikeIdentifier(item);
  const items = (separators: RegExp): string[] => text.split(separators).filter(Boolean);
  const closelyPacked = items(/[,;]/);
  const spaced = items(/[\s|"'[\]]+/);
  if (text.includes('|')) return spaced.some(isItem);
  return spaced.filter(isItem).length > 1 || (closelyPacked.length > 1 && closelyPacked.every(isItem));
}

export const isFilled = (cell: string | undefined): boolean => cell !== undefined && cell.trim() !== '';

/** A row that starts with `#`, unless that is a spreadsheet's `#N/A` or `#REF!`. */
export const isComment = ([first = '']: string[]): boolean => first[0] === '#' && !SPREADSHEET_ERROR.test(first);

/** What is left of a heading without its case, spaces and punctuation: `Subject ID` and `subject_id` have one key. */
export const headingKey = (heading: string): string => heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** Whether the cell after a URI is the rest of it, as `_Texas` is of an unquoted `…/Paris,_Texas`, or `4-Dioxane`. */
export const continuesUri = (cell = ''): boolean => /^(?:_[^\s:]|%20|\d+[_-][A-Za-z])/.test(cell);
