import type { Resolution } from '../../src/index.js';
import { openRegistry } from '../referent.js';

/** A resolution to ask about, with another member of its cluster and a label. */
export type Asked = Resolution & { other: string; label: string };

export interface Subject {
  db: string;
  asked: Asked[];
}

/** Median milliseconds, by the name of the work, with nothing for work that was refused. */
export type Timings = Map<string, number | undefined>;

/** A URI that the generated data lacks, and that is this subject's own. */
export const freshUri = ({ uri }: Asked): string => `http://bench.example/${encodeURIComponent(uri)}`;

export const oneLink = (asked: Asked): string =>
  `<${asked.uri}> <http://www.w3.org/2002/07/owl#sameAs> <${freshUri(asked)}> .\n`;

/** Asks about each cluster once, unless `others` names the second member for each URI. */
export async function subjectOf(db: string, uris: string[], others?: string[]): Promise<Subject> {
  const registry = await openRegistry(db);
  const asked = new Map<string, Asked>();
  for (const [i, one] of ((await registry.resolveMany(uris)) as Resolution[]).entries()) {
    const { label = 'unlabelled' } = await registry.describe(one.uri, { limit: 1 });
    const other = others?.[i] ?? one.equivalents.find((uri) => uri !== one.uri)!;
    asked.set(others ? one.uri : one.id!, { ...one, other, label });
  }
  await registry.close();
  return { db, asked: [...asked.values()] };
}
