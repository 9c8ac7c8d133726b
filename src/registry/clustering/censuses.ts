import { sortedDistinct } from '../../collections/int-list.js';
import { personhoodOf } from '../../identity/merging/evidence/rival-types.js';
import { BLANK_SPACE } from '../../identity/spaces.js';
import { isBlankNode, LABELLED, RETIRED } from '../../identity/traits.js';
import { Census, type Counted, type Turnover } from '../../store/layout/census.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import type { RegistryState } from '../state/registry-state.js';

/** A retired URI is nobody's rival, so it is in no space. */
export function liveSpaceOf({ nodes }: RegistryState, node: number): number {
  const traits = nodes.traitsOf(node);
  return traits & RETIRED ? 0 : isBlankNode(traits) ? BLANK_SPACE : nodes.spaceOf(node);
}

function counted(state: RegistryState, node: number): Counted {
  const { nodes } = state;
  let other = nodes.nextSpelling(node);
  while (other !== 0 && nodes.usesOf(other) === 0) other = nodes.nextSpelling(other);
  return {
    space: liveSpaceOf(state, node),
    isLabelled: (nodes.traitsOf(node) & LABELLED) !== 0,
    isRespelled: other !== 0,
    personhood: personhoodOf(nodes.traitsOf(node)),
  };
}

/** The census of a stored cluster of several pages, or of none, as it is after a turnover of members. */
export async function censusAfter(
  state: RegistryState,
  cluster: Cluster | undefined,
  turnover: Turnover,
): Promise<Census> {
  for (const nodes of Object.values(turnover)) await state.nodes.loadSpellings(Int32Array.from(nodes ?? []));
  const census = cluster ? await state.clusters.loadCensus(cluster) : new Census();
  return census.after(turnover, (node) => counted(state, node));
}

/** A cluster of one page stores none, and is counted. */
export const censusOf = async (state: RegistryState, cluster: Cluster): Promise<Census> =>
  cluster.extras.pages
    ? state.clusters.loadCensus(cluster)
    : censusAfter(state, undefined, { gained: sortedDistinct(await state.clusters.allNodes(cluster)) });

/** What `censusOfDraft` reads of a draft. */
interface Growth {
  base: Cluster | undefined;
  members: { node: number }[];
  blanks: number[];
  retaken: readonly number[];
  loss: { nodes: Set<number> } | undefined;
}

export function censusOfDraft(state: RegistryState, { base, members, blanks, retaken, loss }: Growth): Promise<Census> {
  const nodes = members.map(({ node }) => node).concat(blanks);
  if (!base?.extras.pages)
    return censusAfter(state, undefined, { gained: sortedDistinct(nodes.concat(base?.nodes ?? [])) });
  const had = new Set(retaken.concat(base.extras.blanks ?? []));
  const gained = sortedDistinct(nodes).filter((node) => !had.has(node));
  return censusAfter(state, base, { lost: loss?.nodes, retaken, gained });
}
