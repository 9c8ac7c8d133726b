import * as z from 'zod';
import { ReferentError } from '../../common/errors.js';
import { flag, text } from '../../common/fields.js';
import { idOfTerm } from '../../identity/ids.js';
import { IS_URI } from '../../identity/traits.js';
import { pageSize } from '../cursors.js';
import { readOperation } from '../operations/define.js';
import { limit } from '../schemas/options.js';
import { SearchResult } from '../schemas/resolution.js';
import type { RegistryState } from '../state/registry-state.js';
import type { Hit } from './hit.js';
import { labelsOf } from './labels.js';
import { clustersOf } from './locate.js';
import { refOf } from './resolution.js';
import { urisStartingWith } from './search-uris.js';
import { labelsMatching } from './search-labels.js';

const MAX_QUERY_LENGTH = 2000;
const URIS_PER_RESULT = 5;

/** Finds clusters by the start of a URI or CURIE, by the starts of the words of a label, or by a near name. */
async function findClusters(
  state: RegistryState,
  asked: string,
  { limit, near }: { limit?: number; near?: boolean } = {},
): Promise<SearchResult[]> {
  const size = pageSize(limit, 20);
  const text = asked.trim();
  if (text === '' || text.length > MAX_QUERY_LENGTH || text.includes('\0')) {
    throw new ReferentError('invalid-argument', `A search is text of 1 to ${MAX_QUERY_LENGTH} characters.`);
  }
  const count = size * URIS_PER_RESULT;
  const hits = /^[a-z][\w.+-]*:\S*$/i.test(text) ? await urisStartingWith(state, text, count) : [];
  if (!/^\S+:\/\/\S*$/.test(text))
    hits.push(...(await labelsMatching(state, text, count, hits.length > 0 ? (near ?? false) : near)));
  await state.nodes.loadNodes(hits.map(({ term }) => term));
  const byCluster = new Map<number, Hit>();
  for (const hit of hits.sort((a, b) => b.score - a.score)) {
    const key = state.nodes.clusterOf(hit.term);
    if (key !== 0 && !byCluster.has(key) && byCluster.size < count) byCluster.set(key, hit);
  }
  const found = [...byCluster.values()];
  const clusters = await clustersOf(
    state,
    found.map(({ term }) => term),
  );
  const shown = found
    .map((hit, i) => ({ ...hit, cluster: clusters[i]! }))
    .filter(({ cluster }) => cluster.size > 0)
    .sort((a, b) => b.score - a.score || b.cluster.size - a.cluster.size)
    .slice(0, size);
  const unlabelled = shown.filter(({ label }) => label === undefined).map(({ cluster }) => cluster);
  const labels = await labelsOf(state, unlabelled);
  await state.loadNames(shown.map(({ term }) => state.nodes.nodeOf(term)));
  return shown.map(({ term, score, cluster, label: matched }) => {
    const label = matched ?? labels[unlabelled.indexOf(cluster)];
    const isUri = state.nodes.traitsOf(term) & IS_URI;
    const uri = isUri ? state.canonicalOf(term) : cluster.preferred;
    const uriId = idOfTerm(isUri ? state.nodes.nodeOf(term) : cluster.anchor);
    return { uri, uriId, ...refOf(cluster), kind: cluster.kind, ...(label !== undefined && { label }), score };
  });
}

export const search = readOperation({
  tag: 'Resources',
  summary: 'Find clusters by label, or by the start of a URI',
  input: {
    text: text('Words of a label, or the start of a URI'),
    limit,
    near: flag('Whether to look for near names too. By default, only if nothing else is found'),
  },
  result: z.array(SearchResult),
  run: (state, input) => findClusters(state, input.text, input),
});
