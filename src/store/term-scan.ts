import { SCANNED_TERM_BYTES } from './contract.js';

/** SQL for either database: how many rows a scan of `terms` gives. It reads only their lengths. */
export const countTermRows = (from: string, limit: string): string => `SELECT count(*) FROM (
  SELECT sum(size) OVER (ORDER BY key) - size AS earlier FROM (
    SELECT key, coalesce(octet_length(data), 0) AS size FROM terms WHERE key >= ${from} ORDER BY key LIMIT ${limit}
  ) AS sizes) AS sums WHERE earlier < ${SCANNED_TERM_BYTES}`;
