import { inSlices } from '../../collections/maps.js';
import { TextList } from '../../collections/text-list.js';
import { thresholds } from '../../common/thresholds.js';
import { MAX_LOOKUP_ROW_BYTES } from '../../store/contract.js';
import type { ClusterRow } from '../../store/layout/member-index/cluster-row.js';
import { Pace } from '../../threads/pace.js';
import type { Database } from '../state/database.js';
import type { Invalid, Miss, Resolution, ResolveOptions } from '../types.js';
import { parseQuery } from './locate.js';
import { answerAtOnce, MAX_BATCH, resolveBatch, sharingDecoder } from './lookup.js';
import { PlainAnswer } from './plain-answer.js';
import { latestStamp, type SharedIndex, sharedIndex } from './shared-index.js';

const URIS_PER_STEP = 500;
/** Past this, a batch's answers are made the usual way, in which those of one large cluster share their list. */
const MAX_ROW_BYTES = 8 * 2 ** 20;

export type Answer = Resolution | Miss | Invalid;

/** The answers that the rows in memory are enough for. */
async function answersInMemory(
  { index, policy, endings }: SharedIndex,
  uris: readonly string[],
  { baseUrl, signal }: ResolveOptions,
): Promise<(PlainAnswer | Answer | undefined)[]> {
  const bases = [policy.config.baseUrl, baseUrl].flatMap((base) => (base ? `${base}/id/` : []));
  const isAddress = (uri: string): boolean => {
    for (const base of bases) if (uri.startsWith(base)) return true;
    return false;
  };
  const [pace, decode] = [new Pace(signal), sharingDecoder()];
  const answers: (PlainAnswer | Answer | undefined)[] = [];
  let bytes = 0;
  for (const some of inSlices(uris, URIS_PER_STEP)) {
    await pace.pause();
    const expanded = some.map((uri) => (typeof uri === 'string' ? policy.expand(uri) : ''));
    const answerAt = (row: ClusterRow | undefined, i: number): PlainAnswer | Answer | undefined => {
      if (!row || (bytes += row.length) > MAX_ROW_BYTES) return undefined;
      const head = row.head();
      const canonical = expanded[i]!;
      const isPlain = row.isPlain && head.kind !== 'document';
      if (isPlain && !isAddress(canonical)) return new PlainAnswer(some[i]!, canonical, row, head, endings);
      if (row.length > MAX_LOOKUP_ROW_BYTES) return undefined;
      return answerAtOnce(policy, parseQuery(policy, some[i]!, baseUrl), [row.text()], decode);
    };
    answers.push(...index.find(TextList.of(expanded).spans(), answerAt));
  }
  return answers;
}

export const listedBy = (answer: PlainAnswer | Answer): number => {
  if (answer instanceof PlainAnswer) return Math.min(answer.head.size, thresholds.membersPerPage);
  return answer.found ? answer.equivalents.length + answer.documents.length + answer.about.length : 0;
};

/** As `resolveBatch`, but in a long run of batches most answers come from memory, and are left for the caller to write. */
export async function resolveLongBatch(
  database: Database,
  uris: readonly string[],
  options: ResolveOptions = {},
): Promise<(PlainAnswer | Answer)[]> {
  const { include, signal, maxListed = Infinity } = options;
  const isLong = Array.isArray(uris) && uris.length >= thresholds.urisInLongBatch && uris.length <= MAX_BATCH;
  const mayUseIndex = isLong && database.readsLatest && !include?.length;
  const shared = mayUseIndex ? await sharedIndex(database, uris.length, signal) : undefined;
  if (!shared) return resolveBatch(database, uris, options);

  const known = await answersInMemory(shared, uris, options);
  const open = uris.filter((_, i) => !known[i]);
  const others = open.length > 0 ? (await resolveBatch(database, open, options)).reverse() : [];
  const answers = known.map((answer) => answer ?? others.pop()!);
  const isOneState = open.length === 0 || (await latestStamp(database)) === shared.stamp;
  const isFew = answers.reduce((listed, answer) => listed + listedBy(answer), 0) <= maxListed;
  // The usual way then answers from one state, or refuses the batch.
  return isOneState && isFew ? answers : resolveBatch(database, uris, options);
}
