import { countPairRows, isComment, isFilled } from '../../formats/tables/cells.js';
import { chooseSeparator, sampledRows, SEPARATOR_LINE } from '../../formats/tables/separator.js';

const ROWS_SHOWN = 6;

/** The first rows of a table, split as an import would split them. */
export function sampleRows(head: string, usualSeparator: string): string[][] {
  const declared = SEPARATOR_LINE.exec(head);
  const separator = declared?.[1] ?? chooseSeparator(head, usualSeparator, countPairRows);
  const rows = sampledRows(head.slice(declared?.[0].length), separator);
  return rows.filter((cells) => cells.some(isFilled) && !isComment(cells)).slice(0, ROWS_SHOWN);
}
