import * as z from 'zod';
import { flag, named, text } from '../../common/fields.js';
import type { NamespaceList } from '../../identity/namespaces.js';
import { MAX_ID, TupleSet } from '../../store/layout/tuple-set.js';
import { namespaceCalled } from '../candidates/candidates.js';
import { mustFindSource } from '../curation/sources.js';
import { decodeCursor, encodeCursor } from '../cursors.js';
import { readOperation } from '../operations/define.js';
import { cursor, namespace } from '../schemas/options.js';
import { QueueItem } from '../schemas/queue.js';
import type { RegistryState } from '../state/registry-state.js';
import { presentItem, statementsOf } from './present-item.js';
import { QuestionReader } from './question-reader.js';
import { QUESTION_TYPES } from './question-types.js';
import { FIRST_DISMISSED, typeAt } from './queue-index.js';
import { type Case, caseOf } from './sides.js';

const USUAL_ITEMS = 20;
const MAX_ITEMS = 200;
/** A filtered page ends after reading this many questions, so it may be short and still have a `next`. */
const MAX_EXAMINED = 2000;

type Entry = [rank: number, term: number, other: number];

async function* entriesAfter(state: RegistryState, after: Entry, lastRank: number): AsyncGenerator<Entry> {
  for await (const batch of new TupleSet(state.tables, 'queue').between(after[0], lastRank, after[1])) {
    const later = batch.filter((rank, term, other) => (rank - after[0] || term - after[1] || other - after[2]) > 0);
    yield* later.map((...entry): Entry => entry);
  }
}

async function touches(state: RegistryState, { sides }: Case, within: NamespaceList): Promise<boolean> {
  for (const cluster of new Set(sides.flatMap(({ pieces }) => pieces.map((piece) => piece.cluster))))
    for (const { uris } of await state.clusters.allPages(cluster))
      if (uris.some((uri) => within.holding(uri).length > 0)) return true;
  return false;
}

/** Tells the cases that pass the filters. */
async function filterOf(
  state: RegistryState,
  { namespace, source }: { namespace?: string; source?: string },
): Promise<(found: Case) => Promise<boolean>> {
  const within = namespace === undefined ? undefined : namespaceCalled(state.policy, namespace);
  const stated =
    source === undefined ? undefined : state.statements.context((await mustFindSource(state, source)).contexts[0]!);
  const isFromSource = ([, , context]: number[]): boolean =>
    state.statements.context(context!).source === stated!.source;
  return async (found) =>
    (!stated || (await statementsOf(state, found)).some(isFromSource)) &&
    (!within || (await touches(state, found, within)));
}

export const queue = readOperation({
  tag: 'Review',
  summary: 'One question for each decision that a curator could make, the most consequential first',
  input: {
    type: z.enum(QUESTION_TYPES).describe('Only questions of this type').optional(),
    namespace,
    source: text('Only those about a statement of this source').optional(),
    dismissed: flag('The dismissed questions, in place of the open ones'),
    cursor,
    limit: z.int().min(1).max(MAX_ITEMS).describe('The size of the page').optional(),
  },
  result: named(
    'QueuePage',
    z.object({
      items: z.array(QueueItem),
      /** The open questions in the whole registry, whatever the filters. */
      total: z.int(),
      totals: z.record(z.enum(QUESTION_TYPES), z.int()),
      next: z.string().optional(),
    }),
  ),
  async run(state, options) {
    const { questions } = state.counters;
    const totals = Object.fromEntries(QUESTION_TYPES.map((type) => [type, questions[type] ?? 0]));
    const total = Object.values(totals).reduce((sum, some) => sum + some, 0);
    const page = { items: [] as QueueItem[], total, totals: totals as Required<typeof questions> };
    const [reader, passes] = [new QuestionReader(state), await filterOf(state, options)];
    let reached = decodeCursor<Entry>(options.cursor, [options.dismissed ? FIRST_DISMISSED : 0, 0, 0]);
    let examined = 0;
    for await (const entry of entriesAfter(state, reached, options.dismissed ? MAX_ID : FIRST_DISMISSED - 1)) {
      const [rank, term, other] = entry;
      const type = typeAt(rank);
      if (type !== (options.type ?? type)) continue;
      if (page.items.length === (options.limit ?? USUAL_ITEMS) || examined++ === MAX_EXAMINED)
        return { ...page, next: encodeCursor(...reached) };
      const found = await caseOf(state, (await reader.find({ type, term, other }))!);
      if (await passes(found)) page.items.push(await presentItem(state, found));
      reached = entry;
    }
    return page;
  },
});
