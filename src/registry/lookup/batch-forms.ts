import { MemberWriter } from '../../store/layout/member-index/member-writer.js';
import { Pace } from '../../threads/pace.js';
import type { Database } from '../state/database.js';
import type { ResolveOptions } from '../types.js';
import { type Answer, listedBy, resolveLongBatch } from './long-batch.js';
import { PlainAnswer } from './plain-answer.js';

/** About the size of a piece that a server sends. */
const RUN_BYTES = 60_000;
const USUAL_URI_BYTES = 56;
/** An answer that lists more, or comes after so much, is made into text only when its reader is ready. */
const [MAX_LISTED_AT_ONCE, MAX_BYTES_AT_ONCE] = [100, 16 * 2 ** 20];

export async function asObjects(
  database: Database,
  uris: readonly string[],
  options?: ResolveOptions,
): Promise<Answer[]> {
  const entries = await resolveLongBatch(database, uris, options);
  const answers: Answer[] = [];
  await new Pace(options?.signal).forEach(entries, (one) =>
    answers.push(one instanceof PlainAnswer ? one.resolution() : one),
  );
  return answers;
}

/** Runs of answers become lines, of JSON or else of cells. Others stay as they are. */
export async function asLineRuns(
  database: Database,
  uris: readonly string[],
  asJson: boolean,
): Promise<(Uint8Array | Answer)[]> {
  const runs: (Uint8Array | Answer)[] = [];
  const answers = await resolveLongBatch(database, uris);
  const lines = new MemberWriter();
  // The other fields of the JSON are about as long as six URIs.
  const urisIn = (one: PlainAnswer | Answer): number => (asJson && one instanceof PlainAnswer ? listedBy(one) + 6 : 2);
  lines.reserve(answers.reduce((sum, one) => sum + urisIn(one), 0) * USUAL_URI_BYTES);
  for (const one of answers) {
    if (!(one instanceof PlainAnswer)) {
      if (lines.length > 0) runs.push(lines.take());
      runs.push(one);
      continue;
    }
    if (asJson) one.writeJson(lines);
    else one.writeCells(lines);
    lines.ascii('\n');
  }
  return lines.length > 0 ? [...runs, lines.take()] : runs;
}

/** Runs of answers become their JSON, with commas between them. Large answers stay as they are. */
export async function asJsonRuns(
  database: Database,
  uris: readonly string[],
  options?: ResolveOptions,
): Promise<(Uint8Array | Answer)[]> {
  const entries = await resolveLongBatch(database, uris, options);
  const runs: (Uint8Array | Answer)[] = [];
  const json = new MemberWriter();
  let written = 0;
  const endRun = (): void => {
    written += json.length;
    if (json.length > 0) runs.push(json.take());
  };
  await new Pace(options?.signal).forEach(entries, (one) => {
    const waits = !(one instanceof PlainAnswer) && (listedBy(one) > MAX_LISTED_AT_ONCE || written > MAX_BYTES_AT_ONCE);
    if (waits || json.length > RUN_BYTES) endRun();
    if (waits) return void runs.push(one);
    if (json.length > 0) json.ascii(',');
    if (one instanceof PlainAnswer) one.writeJson(json);
    else json.text(JSON.stringify(one));
  });
  endRun();
  return runs;
}
