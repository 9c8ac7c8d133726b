import * as z from 'zod';
import { inSlices } from '../../collections/maps.js';
import { named } from '../../common/fields.js';
import { invalidOption } from '../../common/option-errors.js';
import { NamespaceList } from '../../identity/namespaces.js';
import { isStorable } from '../../uri/index.js';
import { MAX_PAGE_SIZE } from '../cursors.js';
import { labelsOf } from '../lookup/labels.js';
import { clustersOf } from '../lookup/locate.js';
import { refOf } from '../lookup/resolution.js';
import { readOperation } from '../operations/define.js';
import { namespace, PageOptions } from '../schemas/options.js';
import { ClusterRef } from '../schemas/resolution.js';
import { Suspect } from '../schemas/review.js';
import type { Policy } from '../state/policy.js';
import type { RegistryState } from '../state/registry-state.js';
import { findCandidates, type FoundCandidate } from './find-candidates.js';
import { thingOf } from './holders.js';
import { pageOfCandidates } from './page.js';

const Side = ClusterRef.extend({ label: z.string().optional() });

const Candidate = named(
  'Candidate',
  z.object({
    /** The same for as long as the strongest evidence is about these two members. */
    key: z.string(),
    ...Suspect.shape,
    /** The clusters of `subject` and `object`. */
    sides: z.array(Side),
  }),
);
type Candidate = z.infer<typeof Candidate>;

/** Each open registry has its own policy. Its last listing is kept, so that only the first page costs a pass. */
const lastListings = new WeakMap<Policy, { version: number; namespace?: string; ranked: FoundCandidate[] }>();

export function namespaceCalled(policy: Policy, name: string): NamespaceList {
  const typed = name.includes(':') ? name : `${name}:`;
  const namespace = policy.expand(typed);
  if (!isStorable(namespace) || policy.unknownPrefix(typed) !== undefined) {
    throw invalidOption('namespace', 'It must be the start of a URI, or a known prefix');
  }
  return new NamespaceList([namespace], policy.rules);
}

async function touching(state: RegistryState, all: FoundCandidate[], within: NamespaceList): Promise<FoundCandidate[]> {
  const kept: FoundCandidate[][] = [];
  for (const slice of inSlices(all, MAX_PAGE_SIZE)) {
    const clusters = await clustersOf(
      state,
      slice.flatMap(({ nodes }) => nodes),
    );
    const isWithin = (at: number): boolean =>
      clusters[at]!.uris.some((uri) => [uri, thingOf(state.policy, uri)].some((one) => within.holding(one).length > 0));
    kept.push(slice.filter((_, i) => isWithin(i * 2) || isWithin(i * 2 + 1)));
  }
  return kept.flat();
}

export async function candidatesWithin(state: RegistryState, namespace: string | undefined): Promise<FoundCandidate[]> {
  const { version } = state.counters;
  const last = lastListings.get(state.policy);
  if (last?.version === version && last.namespace === namespace) return last.ranked;
  const within = namespace === undefined ? undefined : namespaceCalled(state.policy, namespace);
  const all = await findCandidates(state);
  const ranked = within ? await touching(state, all, within) : all;
  lastListings.set(state.policy, { version, namespace, ranked });
  return ranked;
}

async function presentCandidates(state: RegistryState, found: FoundCandidate[]): Promise<Candidate[]> {
  const ends = found.flatMap(({ nodes }) => nodes);
  await state.loadNames(ends);
  const clusters = (await clustersOf(state, ends)).map((cluster) => cluster!);
  const labels = await labelsOf(state, clusters);
  return found.map(({ key, nodes, score, reasons }, i) => ({
    key,
    subject: thingOf(state.policy, state.nameOf(nodes[0])),
    object: thingOf(state.policy, state.nameOf(nodes[1])),
    score,
    reasons: structuredClone(reasons),
    sides: [i * 2, i * 2 + 1].map((at) => ({ ...refOf(clusters[at]!), ...(labels[at] && { label: labels[at] }) })),
  }));
}

export const candidates = readOperation({
  tag: 'Review',
  summary: 'Records that are probably the same and are not linked, the likeliest first',
  input: {
    namespace,
    ...PageOptions.shape,
  },
  result: named(
    'CandidatePage',
    z.object({ candidates: z.array(Candidate), total: z.int(), next: z.string().optional() }),
  ),
  slow: true,
  async run(state, options) {
    const ranked = await candidatesWithin(state, options.namespace);
    const page = pageOfCandidates(ranked, options);
    return { ...page, candidates: await presentCandidates(state, page.candidates), total: ranked.length };
  },
});
