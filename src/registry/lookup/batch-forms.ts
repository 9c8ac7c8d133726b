import { ByteWriter, Phrase } from '../../collections/byte-writer.js';
import { idOfTerm } from '../../identity/ids.js';
import { KINDS } from '../../identity/traits.js';
import { StemPhrases } from '../../store/layout/member-index/stem-phrases.js';
import { Pace } from '../../threads/pace.js';
import type { Database } from '../state/database.js';
import type { Resolution, ResolveOptions } from '../types.js';
import { type Answer, listedBy, PlainAnswer, resolveLongBatch } from './long-batch.js';

/** About the size of a piece that a server sends. */
const RUN_BYTES = 60_000;
/** An answer that lists more, or comes after so much, is made into text only when its reader is ready. */
const [MAX_LISTED_AT_ONCE, MAX_BYTES_AT_ONCE] = [100, 16 * 2 ** 20];

function resolutionOf({ asked, canonical, row, head: { kind, anchor, size } }: PlainAnswer): Resolution {
  const { preferred, uris } = row.summary();
  const [id, uriId] = [idOfTerm(anchor), idOfTerm(row.node())];
  return {
    uri: asked,
    canonical,
    found: true,
    kind,
    id,
    uriId,
    preferred,
    size,
    equivalents: uris,
    documents: [],
    about: [],
  };
}

export async function asObjects(
  database: Database,
  uris: readonly string[],
  options?: ResolveOptions,
): Promise<Answer[]> {
  const entries = await resolveLongBatch(database, uris, options);
  const answers: Answer[] = [];
  await new Pace(options?.signal).forEach(entries, (one) =>
    answers.push(one instanceof PlainAnswer ? resolutionOf(one) : one),
  );
  return answers;
}

/** A phrase for each kind. */
const aroundKind = (before: string, after: string): Map<string, Phrase> =>
  new Map(KINDS.map((kind) => [kind, new Phrase(before + kind + after)]));

const [FIRST_CELL, NEXT_CELL, KIND_CELL] = [new StemPhrases(''), new StemPhrases('\t'), aroundKind('\t', '\t')];

/** Its `uri`, `preferred`, `kind` and `id`, with tabs between. */
function writeCells(cells: ByteWriter, { asked, canonical, row, head }: PlainAnswer): void {
  if (asked === canonical) row.writeMember(cells, FIRST_CELL);
  else cells.text(asked);
  row.writePreferred(cells, NEXT_CELL);
  cells.phrase(KIND_CELL.get(head.kind)!).ascii(idOfTerm(head.anchor));
}

// The text of `JSON.stringify(resolutionOf(answer))`, around its values. A stored URI has nothing that JSON escapes.
const URI = new StemPhrases('{"uri":"');
const CANONICAL = new StemPhrases('","canonical":"');
const KIND = aroundKind('","found":true,"kind":"', '","id":"');
const URI_ID = new Phrase('","uriId":"');
const PREFERRED = new StemPhrases('","preferred":"');
const SIZE = new Phrase('","size":');
const [FIRST_EQUIVALENT, NEXT_EQUIVALENT] = [new StemPhrases(',"equivalents":["'), new StemPhrases('","')];
const END = new Phrase('"],"documents":[],"about":[]}');

function writeJson(json: ByteWriter, { asked, canonical, row, head }: PlainAnswer): void {
  if (asked === canonical) row.writeMember(json, URI);
  else json.text(JSON.stringify({ uri: asked }).slice(0, -2));
  row.writeMember(json, CANONICAL);
  json.phrase(KIND.get(head.kind)!).ascii(idOfTerm(head.anchor)).phrase(URI_ID).ascii(idOfTerm(row.node()));
  row.writePreferred(json, PREFERRED);
  row.writeMembers(json.phrase(SIZE).ascii(`${head.size}`), FIRST_EQUIVALENT, NEXT_EQUIVALENT);
  json.phrase(END);
}

/** Runs of answers become lines, of JSON or else of cells. Others stay as they are. */
export async function asLineRuns(
  database: Database,
  uris: readonly string[],
  asJson: boolean,
): Promise<(Uint8Array | Answer)[]> {
  const runs: (Uint8Array | Answer)[] = [];
  const lines = new ByteWriter();
  for (const one of await resolveLongBatch(database, uris)) {
    const isPlain = one instanceof PlainAnswer;
    if (lines.length > (isPlain ? RUN_BYTES : 0)) runs.push(lines.take());
    if (!isPlain) {
      runs.push(one);
      continue;
    }
    if (asJson) writeJson(lines, one);
    else writeCells(lines, one);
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
  const json = new ByteWriter();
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
    if (one instanceof PlainAnswer) writeJson(json, one);
    else json.text(JSON.stringify(one));
  });
  endRun();
  return runs;
}
