import * as z from 'zod';
import { ReferentError } from '../../common/errors.js';
import { ceiling, uri } from '../../common/fields.js';
import { isBlank } from '../../formats/term-text.js';
import { isLink } from '../../identity/meaning.js';
import { reviewCluster } from '../../identity/suspects/review-cluster.js';
import { readOperation } from '../operations/define.js';
import { baseUrl } from '../schemas/options.js';
import { Review } from '../schemas/review.js';
import { describeConflicts } from './conflicts.js';
import type { RegistryState } from '../state/registry-state.js';
import { labelsByNode } from '../lookup/labels.js';
import { notFound } from '../lookup/locate.js';
import { mustResolve } from '../lookup/resolve.js';
import { LinkGraph, mostSuspectFirst } from './review-links.js';
import { heldNotesOf, holdOn, type Link } from './holds.js';

export const HELD_SHOWN = 1000;

const ReviewOptions = z.strictObject({
  baseUrl,
  /** Refuses a larger cluster, for a caller that cannot wait. */
  maxMembers: ceiling,
  /** Likewise, for the statements that mention its members. */
  maxStatements: ceiling,
});
export type ReviewOptions = z.infer<typeof ReviewOptions>;

export async function reviewOf(state: RegistryState, uri: string, options: ReviewOptions = {}): Promise<Review> {
  const { resolution, place } = await mustResolve(state, uri, options);
  if (!place) throw notFound(uri);
  if (resolution.size > (options.maxMembers ?? Infinity)) {
    throw new ReferentError(
      'limit-exceeded',
      `This cluster has ${resolution.size} members, and at most ${options.maxMembers} are reviewed here.`,
    );
  }
  const nodes = await state.clusters.allNodes(place.cluster);
  await state.loadNames(nodes);
  const uses = (await state.nodes.loadSpellings(nodes)).reduce((sum, term) => sum + state.nodes.usesOf(term), 0);
  if (uses > (options.maxStatements ?? Infinity))
    throw new ReferentError('limit-exceeded', `This cluster has more than ${options.maxStatements} statements.`);
  const links = await state.around(nodes, isLink);
  const labels = await labelsByNode(state, await state.statements.withSubjects(await state.nodes.loadSpellings(nodes)));
  const merging = links.filter((...link) => holdOn(state, ...link) === undefined);
  const graph = new LinkGraph(state, merging, labels, nodes);
  const review = reviewCluster(graph);
  const leading: Link[] = [];
  links.forEach((...link) => {
    const isApart = state.nodes.clusterOf(link[0]) !== state.nodes.clusterOf(link[1]);
    if (isApart && leading.length < HELD_SHOWN && holdOn(state, ...link)) leading.push(link);
  });
  const held = (await heldNotesOf(state, leading)).filter((note) => note !== undefined);
  const groups: string[][] = [];
  const members = graph.members.map(({ uri, authority, labels: [label] }, i) => {
    if (!isBlank(uri)) (groups[review.groups[i]!] ??= []).push(uri);
    return { uri, authority, label, community: review.communities[i]!, group: review.groups[i]! };
  });
  const listed = Array.from(groups, (group) => group?.sort() ?? []);
  return {
    resolution,
    members,
    links: graph.scored(review.links).sort(mostSuspectFirst),
    groups: listed,
    held: await describeConflicts(state, held),
  };
}

export const review = readOperation({
  tag: 'Review',
  summary: 'One cluster as a graph, with its communities, scored links and held links',
  input: { uri: uri(), ...ReviewOptions.shape },
  result: Review,
  run: (state, input) => reviewOf(state, input.uri, input),
});
