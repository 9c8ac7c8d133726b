import { inSlices } from '../../collections/maps.js';
import { ReferentError } from '../../common/errors.js';
import { invalidOption } from '../../common/option-errors.js';
import { hasMintedForm } from '../../identity/minted.js';
import { Pace } from '../../threads/pace.js';
import { maskPassword } from '../../uri/index.js';
import { type Database, stampOf } from '../state/database.js';
import type { Lookup, Store } from '../../store/contract.js';
import { decodeNode, decodeSummary, NO_EXTRAS, type Summary } from '../../store/layout/cluster-record.js';
import { hashKey } from '../../store/layout/name-hash.js';
import type { Policy } from '../state/policy.js';
import { parseQuery, type Query } from './locate.js';
import { documentNotes, listDocuments, presentResolution, topicNotes } from './resolution.js';
import { missOf, resolveAll } from './resolve.js';
import type { Invalid, Miss, Resolution, ResolveOptions } from '../types.js';

export const MAX_BATCH = 10_000;
/** For one answer of a server: about 100 MB of JSON. */
export const MAX_LISTED_URIS = 2_000_000;
/** A batch goes in parts, since the rows of a whole one can take hundreds of megabytes. */
const URIS_PER_READ = 1000;
const SHARED_ROW_LENGTH = 1024;

type Answer = Resolution | Miss;

/** The answer, where the rows of one lookup are enough for it. */
export function answerAtOnce(
  { rules, stems }: Policy,
  query: Query,
  rows: string[],
  decode = decodeSummary,
): Answer | undefined {
  const { identity } = query;
  if (query.address || identity.match?.topic || rows.includes('')) return undefined;
  if (rows.length === 0) return hasMintedForm(identity.key) ? undefined : missOf(query, []);
  const summaries = rows.map((row) => decode(row, stems));
  const isAsked = (uri: string): boolean => uri === identity.canonical;
  const isVariant = (uri: string): boolean => rules.identify(uri).key === identity.key;
  const exact = summaries.find(({ uris }) => uris.includes(identity.canonical));
  const summary = exact ?? summaries.find(({ uris }) => uris.length < 50 && uris.some(isVariant));
  if (!summary || needsOtherClusters(summary)) return undefined;
  return presentResolution(
    query,
    decodeNode(rows[summaries.indexOf(summary)]!, summary.uris.findIndex(exact ? isAsked : isVariant)),
    summary,
    summary.extras === NO_EXTRAS ? [] : listDocuments(documentNotes(summary), rules),
    [],
  );
}

function needsOtherClusters(summary: Summary): boolean {
  if (summary.kind === 'document' && (summary.size > 1 || topicNotes(summary).length > 0)) return true;
  return summary.extras !== NO_EXTRAS && documentNotes(summary).some((note) => note.uri === undefined);
}

const isCurrent = ({ epoch }: Policy, stamp: string | undefined): boolean =>
  epoch === undefined ? stamp === undefined : stamp?.startsWith(epoch) === true && stamp[epoch.length] === ' ';

const lookUpAlone = (store: Store, hashes: readonly number[]): Promise<Lookup> => store.lookup(hashes);

export async function resolveOne(
  database: Database,
  uri: string,
  options?: ResolveOptions,
  lookUp = lookUpAlone,
): Promise<Answer> {
  const { cursor, baseUrl, include } = options ?? {};
  const { policy } = database;
  if (policy && cursor === undefined && !include?.length) {
    const query = parseQuery(policy, uri, baseUrl);
    const { epoch, clusters } = await lookUp(database.store, [hashKey(query.identity.key)]);
    const answer = isCurrent(policy, epoch) && answerAtOnce(policy, query, clusters[0]!);
    if (answer) return answer;
  }
  return database.read(async (state) => {
    const [answer] = await resolveAll(state, [parseQuery(state.policy, uri, baseUrl)], options);
    return answer!;
  }, options?.signal);
}

function parseInBatch(policy: Policy, uri: string, baseUrl: string | undefined): Query | Invalid {
  try {
    return parseQuery(policy, uri, baseUrl);
  } catch (error) {
    if (!(error instanceof ReferentError)) throw error;
    return { uri: typeof uri === 'string' ? maskPassword(uri) : uri, found: false, error: error.message };
  }
}

type Entry = Answer | Invalid | undefined;

/** Adds up the URIs that answers list, and refuses the batch as soon as they are too many. */
function listedCounter(maxListed = Infinity): (answers: Entry[]) => void {
  let listed = 0;
  return (answers) => {
    for (const one of answers)
      if (one?.found) listed += one.equivalents.length + one.documents.length + one.about.length;
    if (listed <= maxListed) return;
    throw new ReferentError(
      'limit-exceeded',
      `The answers of a batch list at most ${maxListed} URIs. Send smaller batches.`,
    );
  };
}

/** Members of one large cluster share its list. A short row is decoded sooner than it is found in a map. */
export function sharingDecoder(): typeof decodeSummary {
  const decoded = new Map<string, Summary>();
  return (row, stems) => {
    if (row.length < SHARED_ROW_LENGTH) return decodeSummary(row, stems);
    if (!decoded.has(row)) decoded.set(row, decodeSummary(row, stems));
    return decoded.get(row)!;
  };
}

/** The answers that need no further read, and the stamp of their state. It gives up if the state changes meanwhile. */
async function lookUpBatch(
  database: Database,
  uris: readonly string[],
  { baseUrl, signal, maxListed }: ResolveOptions,
): Promise<{ answers: Entry[]; stamp?: string } | undefined> {
  const policy = database.policy ?? (await database.read((state) => state.policy));
  const pace = new Pace(signal);
  const answers: Entry[] = [];
  const [decode, count] = [sharingDecoder(), listedCounter(maxListed)];
  let stamp: string | undefined;
  for (const some of inSlices(uris, database.store.hashesPerLookup)) {
    const queries = some.map((uri) => parseInBatch(policy, uri, baseUrl));
    const hashes = queries.map((query) => ('error' in query ? 0 : hashKey(query.identity.key)));
    const { epoch, clusters } = await pace.run(() => database.store.lookup(hashes));
    if (!isCurrent(policy, epoch) || (answers.length > 0 && epoch !== stamp)) return undefined;
    stamp = epoch;
    let i = 0;
    await pace.forEach(queries, (query) => {
      answers.push('error' in query ? query : answerAtOnce(policy, query, clusters[i]!, decode));
      i++;
    });
    count(answers.slice(-some.length));
  }
  return { answers, stamp };
}

/** All answers come from one committed state. */
export async function resolveBatch(
  database: Database,
  uris: readonly string[],
  options: ResolveOptions = {},
): Promise<(Answer | Invalid)[]> {
  const { baseUrl, include, signal, maxListed } = options;
  if (!Array.isArray(uris)) throw invalidOption('uris', 'It must be a list');
  if (uris.length > MAX_BATCH) {
    throw new ReferentError(
      'limit-exceeded',
      `A batch holds at most ${MAX_BATCH} URIs, and this one has ${uris.length}.`,
    );
  }
  const found = database.readsLatest && !include?.length ? await lookUpBatch(database, uris, options) : undefined;
  if (found && !found.answers.includes(undefined)) return found.answers as (Answer | Invalid)[];

  return database.read(async (state) => {
    const isSameState = found?.stamp === stampOf(state.policy.epoch!, state.counters.version);
    const answers = isSameState ? found.answers : uris.map((): Entry => undefined);
    const count = listedCounter(maxListed);
    count(answers);
    const open = [...answers.keys()].filter((i) => !answers[i]);
    for (const places of inSlices(open, URIS_PER_READ)) {
      const entries = places.map((i) => parseInBatch(state.policy, uris[i]!, baseUrl));
      const queries = entries.filter((entry) => 'identity' in entry);
      const resolved = (await resolveAll(state, queries, { include })).reverse();
      entries.forEach((entry, i) => (answers[places[i]!] = 'identity' in entry ? resolved.pop() : entry));
      count(places.map((i) => answers[i]));
    }
    return answers as (Answer | Invalid)[];
  }, signal);
}
