import type { ReadonlyTuples } from '../../collections/tuples.js';
import { isLink } from '../../identity/meaning.js';
import { mayBeRival } from '../../identity/merging/screen.js';
import { IS_BLANK, IS_HASH_URI, kindOf, LABELLED, RETIRED } from '../../identity/traits.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import { type Loss, pageOf } from '../../store/layout/members.js';
import type { RegistryState } from '../state/registry-state.js';
import { liveSpaceOf } from './censuses.js';

/** The nodes that have been cut from a stored cluster of several pages. */
export class CutPart {
  private constructor(
    private readonly state: RegistryState,
    private readonly cluster: Cluster,
    private readonly nodes: Set<number>,
    private readonly spellings: number[],
    /** The significant statements that mention them, types aside. */
    private readonly statements: ReadonlyTuples,
  ) {}

  static async of(state: RegistryState, cluster: Cluster, nodes: Set<number>): Promise<CutPart> {
    const list = [...nodes];
    await state.loadNames(list);
    const spellings = list.flatMap((node) => state.nodes.spellingsOf(node));
    return new CutPart(
      state,
      cluster,
      nodes,
      spellings,
      await state.around(list, ({ relation }) => relation !== 'trait'),
    );
  }

  /** Whether the cluster owes it nothing but URIs: not its id, kind or preferred URI, nor any note. `kept` is a node that stays. */
  leavesNoTrace(kept: number): boolean {
    const { state, cluster, statements } = this;
    const { nodes, meanings } = state;
    const kindAt = (term: number): string => kindOf(nodes.nodeTraitsOf(term));
    const isTraceless = (term: number): boolean =>
      !(nodes.traitsOf(term) & (IS_BLANK | IS_HASH_URI | RETIRED)) &&
      state.canonicalOf(term) !== cluster.preferred &&
      (kindAt(term) === 'unknown' || kindAt(kept) !== 'unknown');
    const inner = statements.filter(
      (subject, object, context) =>
        isLink(meanings.of(object, context)) &&
        meanings.verdictOf(subject, object, context) === 'merges' &&
        nodes.clusterOf(subject) === nodes.clusterOf(object),
    );
    return (
      !this.nodes.has(cluster.anchor) &&
      !cluster.notes.some((note) => 'node' in note && this.nodes.has(note.node)) &&
      this.spellings.every(isTraceless) &&
      inner.length === statements.length
    );
  }

  /**
   * Whether it hung by one link, whose `ends` these are, and has no cycle and no rival. Gaining such a branch changes no
   * decision, so neither does losing it.
   */
  wasPlainBranch(ends: number[]): boolean {
    const { state, nodes } = this;
    return (
      ends.length === 2 &&
      !(state.nodes.traitsOf(ends[0]!) & LABELLED) &&
      this.statements.length === nodes.size - 1 &&
      ![...nodes].some((node) => mayBeRival(liveSpaceOf(state, node), state.nodes.traitsOf(node)))
    );
  }

  async loss(): Promise<Loss> {
    const { state, cluster, nodes } = this;
    const pages = cluster.extras.pages!;
    const places = new Set(this.spellings.map((term) => pageOf(pages, state.canonicalOf(term))));
    const further = await state.clusters.loadPages([...places].flatMap((place) => pages[place]?.[1] ?? []));
    const members = [cluster, ...further].flatMap((page) => page.nodes);
    return { nodes, places, uris: members.filter((node) => nodes.has(node)).length };
  }
}
