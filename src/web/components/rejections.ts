import { shielded } from '../../common/formulas.js';
import { count, number } from '../../common/words.js';
import type { ImportReport } from '../../index.js';
import { inFormWords } from '../curation/form-words.js';
import { table } from './controls.js';
import { html, type Html } from './html.js';

export const MAX_REJECTIONS_KEPT = 10_000;

export type Rejected = Pick<ImportReport, 'rejected' | 'rejections'>;

export function rejectionTable({ rejected, rejections }: Rejected, shown: number): Html {
  const rows = rejections
    .slice(0, shown)
    .map(({ line, text, reason }) => [line, html`<code>${text}</code>`, inFormWords(reason)]);
  return html`${table(['Line', 'Rejected', 'Why'], rows, 'rejections')}
  ${rejected > rows.length && html`<p class="muted">These are the first ${number(rows.length)} of ${count(rejected, 'rejected row')}.</p>`}`;
}

const cell = (text: string): string => `"${shielded(text).replaceAll('"', '""')}"`;

export function rejectionsAsCsv({ rejections }: Rejected): string {
  const rows = rejections.map(({ file, line = '', text, reason }) => [file, String(line), text, inFormWords(reason)]);
  return [['file', 'line', 'text', 'reason'], ...rows].map((cells) => `${cells.map(cell).join()}\r\n`).join('');
}
