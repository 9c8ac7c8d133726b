import { parse } from 'csv-parse/sync';
import { addTo } from '../../collections/maps.js';

const SEPARATORS = [',', '\t', ';', '|'];
const SAMPLE_LINES = 40;
const SAMPLE_LENGTH = 16 * 1024;

/** The line by which Excel is told a file's separator. */
export const SEPARATOR_LINE = /^"?sep=([^\r\n"])"?[,;\t]*(?:\r\n|\r|\n)/i;

/** How well rows, split one way, hold what the caller is after. */
export type Evidence = (rows: string[][]) => number;

/**
 * URIs hold commas and semicolons, so counting characters would mislead. Each separator is tried instead: the caller's
 * evidence decides, then how evenly the rows split, then the format's usual separator.
 */
export function chooseSeparator(head: string, usual: string, evidence: Evidence): string {
  const lines = head.split(/[\r\n]+/).filter((line) => !/^"?#/.test(line));
  const sample = lines.slice(0, SAMPLE_LINES).join('\n').slice(0, SAMPLE_LENGTH);
  const candidates = [...new Set([usual, ...SEPARATORS])].filter((separator) => sample.includes(separator));
  if (candidates.length < 2) return candidates[0] ?? usual;

  const trials = candidates.map((delimiter) => {
    const rows = sampledRows(sample, delimiter);
    return { delimiter, evidence: evidence(rows), evenness: countAtCommonWidth(rows) };
  });
  return trials.sort((a, b) => b.evidence - a.evidence || b.evenness - a.evenness)[0]!.delimiter;
}

/** A sample may end anywhere, so a row that cannot be split is left out. */
export const sampledRows = (sample: string, delimiter: string): string[][] =>
  parse(sample, {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_quotes: true,
    relax_column_count: true,
    skip_records_with_error: true,
  });

function countAtCommonWidth(rows: string[][]): number {
  const counts = new Map<number, number>();
  for (const { length } of rows) if (length > 1) addTo(counts, length, 1);
  return Math.max(0, ...counts.values());
}
