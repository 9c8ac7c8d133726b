import { createHash, type Hash } from 'node:crypto';
import { hashBytes } from '../../collections/text-arena.js';
import { TextList } from '../../collections/text-list.js';
import { Tuples } from '../../collections/tuples.js';
import { thresholds } from '../../common/thresholds.js';
import type { Table } from '../../store/contract.js';
import { CLUSTER_TABLES } from '../../store/layout/cluster-table.js';
import { TupleSet } from '../../store/layout/tuple-set.js';
import { openStore } from '../../store/open-store.js';
import { scanAll, scanNames, scanSpellings } from '../../store/scan-all.js';
import { DATA_TABLES, INDEX_TABLES, isBlockTable, isKeyedTable } from '../../store/tables.js';
import { QUESTION_TYPES } from '../queue/question-types.js';
import { abortable } from '../state/abortable.js';
import type { MemoryBudget } from '../state/memory.js';
import type { RegistryState } from '../state/registry-state.js';
import { copyTables } from '../state/whole-table.js';
import type { Stats } from '../types.js';
import { rebuild } from '../write/rebuild.js';
import { statsOf } from './stats.js';

/** These hold the keys of clusters, which a rebuild gives out anew. */
const WITH_CLUSTER_KEYS: Table[] = ['nodes', ...CLUSTER_TABLES];

async function hashTable({ tables }: RegistryState, table: Table, hash: Hash): Promise<void> {
  if (isBlockTable(table)) for await (const batch of new TupleSet(tables, table).between()) hash.update(batch.values());
  else
    for await (const rows of scanAll(tables, table)) for (const [key, row] of rows) hash.update(` ${key} `).update(row);
}

/** A digest of each part of the index, which does not depend on how rows are cut or clusters keyed. */
function partsOf(state: RegistryState): Record<string, (hash: Hash) => Promise<void>> {
  const { tables, nodes } = state;
  /** By cluster key: its first node. */
  const firstNodes = new Int32Array(state.counters.nextKey);
  const plain = INDEX_TABLES.filter(isKeyedTable).filter((table) => !WITH_CLUSTER_KEYS.includes(table));
  return {
    ...Object.fromEntries(plain.map((table) => [table, (hash: Hash) => hashTable(state, table, hash)])),
    async spellings(hash) {
      for await (const spellings of scanSpellings(tables)) hash.update(JSON.stringify(spellings));
    },
    async nodes(hash) {
      for await (const terms of state.allNodes()) {
        const rows = new Tuples();
        for (const term of terms) {
          const key = nodes.clusterOf(term);
          if (key !== 0) firstNodes[key] ||= term;
          rows.push(nodes.nodeOf(term), nodes.usesOf(term), 0);
          rows.push(nodes.traitsOf(term), firstNodes[key] ?? -1, 0);
        }
        hash.update(rows.values());
      }
    },
    async names(hash) {
      for await (const names of scanNames(tables, state.counters.nextTerm)) {
        for (let at = 2; at < names.length; at += 3) names[at] = firstNodes[names[at]!] ?? 1;
        hash.update(Tuples.of(names).sort().values());
      }
    },
    async clusters(hash) {
      const [sum, list] = [new Int32Array(1), new TextList()];
      for await (const clusters of state.clusters.all()) {
        for (const cluster of await state.clusters.addNotes(clusters)) {
          const { key, anchor, kind, size, rank, extras, notes } = cluster;
          list.clear();
          const { view, start, end } = cluster.outline(list).preferredUri;
          const numbers = [firstNodes[key], anchor, size, rank, hashBytes(view, start, end)];
          list.clear();
          // The list gets the members' URIs, and then all the rest.
          for (const page of extras.pages ? await state.clusters.allPages(cluster) : [cluster]) {
            page.members(list);
            numbers.push(...page.nodes);
          }
          // Whether a smaller cluster has pages depends on its history.
          const census = size >= thresholds.membersPerPage * 2 && (await state.clusters.loadCensus(cluster));
          const counted = census && Buffer.from(census.encode()).toString('base64');
          list.pushText(JSON.stringify([numbers, kind, extras.written, extras.blanks, notes, counted]));
          sum[0]! += hashBytes(list.view, 0, list.end);
        }
      }
      hash.update(sum);
    },
    totals: async (hash) =>
      void hash.update(
        JSON.stringify([statsOf(state), QUESTION_TYPES.map((type) => state.counters.questions[type] ?? 0)]),
      ),
  };
}

async function digestOf(part: (hash: Hash) => Promise<void>): Promise<string> {
  const hash = createHash('sha256');
  await part(hash);
  return hash.digest('hex');
}

/** Rebuilds the index in a throwaway database, so that checking neither locks nor writes the registry. */
export async function compareWithRebuild(
  state: RegistryState,
  budget: MemoryBudget,
  signal?: AbortSignal,
): Promise<{ problems: string[]; stats: Stats }> {
  const scratch = await openStore(':memory:', { memory: budget.given });
  try {
    const transaction = abortable(
      budget.watching(
        await scratch.begin({
          frugal: !budget.affordsThread,
          bulk: state.counters.statements >= thresholds.statementsForBulk,
        }),
      ),
      signal,
    );
    await copyTables(state, transaction, DATA_TABLES);
    const rebuilt = (await rebuild({ transaction, before: state, policy: state.policy, budget })).state;
    const stored = partsOf(state);
    const problems: string[] = [];
    for (const [name, part] of Object.entries(partsOf(rebuilt))) {
      // A damaged row can fail in any way, and each is a finding.
      const found = await digestOf(stored[name]!).catch((error: Error) => error);
      if (found instanceof Error) problems.push(`${name}: cannot be read (${found.message})`);
      if ((await digestOf(part)) !== found && !(found instanceof Error))
        problems.push(`${name}: not what the statements give`);
    }
    return { problems, stats: statsOf(rebuilt) };
  } finally {
    await scratch.close();
  }
}
