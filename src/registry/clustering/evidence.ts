import { IntList, sortedDistinct } from '../../collections/int-list.js';
import type { ReadonlyTuples } from '../../collections/tuples.js';
import { isLink, type Meaning } from '../../identity/meaning.js';
import {
  EVIDENCE,
  IS_RESOURCE,
  IS_URI,
  isBlankNode,
  kindOf,
  LINK_OBJECT,
  LINK_SUBJECT,
  onlyAddsToCluster,
  PINNED,
  STANDS_IN,
} from '../../identity/traits.js';
import { mayRankHigher, mayRankLower } from '../../identity/preference.js';
import { areJudgedAlike, judgeLink } from '../../identity/verdict.js';
import type { NodeTable } from '../../store/layout/node-table.js';
import type { Difference } from '../../store/layout/tuple-set.js';
import { expectHeap } from '../state/memory.js';
import type { RegistryState } from '../state/registry-state.js';
import { namespacesDiffer } from './namespaces-differ.js';

/** How a change of evidence bears on the stored clusters. */
export interface Repercussions {
  /** Nodes whose cluster must be made anew. */
  unsettled: IntList;
  /** The subject and the object of each lost link that merged. Their cluster may still hang together. */
  severed: IntList;
  /** Nodes that have only gained something, such as a kind or a pin, which their stored cluster can take in. */
  refreshed: IntList;
  /** Nodes that may have dropped in the order of preference. */
  demoted: IntList;
}

const HEAP_FOR_AN_ENTRY = 80;

type TraitWriter = Pick<NodeTable, 'setTraits'>;

const isEvidence = (meaning: Meaning): boolean => (meaning.subjectTraits | meaning.objectTraits) !== 0;
const isUrl = (meaning: Meaning): boolean => meaning.relation === 'url';

/** Brings the traits of nodes up to date with a change of significant statements. */
export const weighEvidence = (state: RegistryState, change: Difference, traits: TraitWriter): Promise<Repercussions> =>
  new EvidenceUpdate(state, traits).apply(change);

class EvidenceUpdate {
  /** The earlier traits of each stored node whose traits were touched. */
  private readonly before = new Map<number, number>();
  private readonly repercussions: Repercussions = {
    unsettled: new IntList(),
    severed: new IntList(),
    refreshed: new IntList(),
    demoted: new IntList(),
  };

  constructor(
    private readonly state: RegistryState,
    private readonly traits: TraitWriter,
  ) {}

  async apply({ added, removed }: Difference): Promise<Repercussions> {
    const doubted = await this.forget(removed);
    const { meanings } = this.state;
    for (const statements of [await this.state.around(doubted, (m) => isEvidence(m) || m.isDirected), added]) {
      this.gather(await meanings.select(statements, isEvidence));
      (await this.betweenNamespaces(statements)).forEach((subject, object) => {
        this.mark(this.state.nodes.nodeOf(subject), LINK_SUBJECT);
        this.mark(this.state.nodes.nodeOf(object), LINK_OBJECT);
      });
    }
    await this.updateStandIns([await meanings.select(added, isUrl), await meanings.select(removed, isUrl)]);
    await this.findRepercussions();
    return this.repercussions;
  }

  /** Clears the evidence of each node that has lost some, and gives those nodes. */
  private async forget(removed: ReadonlyTuples): Promise<Int32Array> {
    const { nodes, meanings } = this.state;
    const { unsettled, severed, demoted } = this.repercussions;
    const doubted = new IntList();
    removed.forEach((subject, object, context) => {
      const meaning = meanings.of(object, context);
      const { subjectTraits, objectTraits, relation } = meaning;
      if (subjectTraits) doubted.push(nodes.nodeOf(subject));
      if (objectTraits) doubted.push(nodes.nodeOf(object));
      if (subjectTraits === PINNED) demoted.push(nodes.nodeOf(subject));
      if (relation === 'trait') return;
      // No trait has changed yet, so this is the verdict that the stored clusters follow.
      const merged =
        isLink(meaning) &&
        nodes.clusterOf(subject) === nodes.clusterOf(object) &&
        meanings.verdictOf(subject, object, context) === 'merges';
      (merged ? severed : unsettled).push(nodes.nodeOf(subject));
      (merged ? severed : unsettled).push(nodes.nodeOf(object));
    });
    (await this.betweenNamespaces(removed)).forEach((subject, object) => {
      doubted.push(nodes.nodeOf(subject));
      doubted.push(nodes.nodeOf(object));
    });
    const distinct = sortedDistinct(doubted.values());
    for (const term of await nodes.loadSpellings(distinct)) this.setTraits(term, nodes.traitsOf(term) & ~EVIDENCE);
    return distinct;
  }

  /** The links whose direction bears on the preferred URI: those between two namespaces that the rules rank alike. */
  private async betweenNamespaces(statements: ReadonlyTuples): Promise<ReadonlyTuples> {
    const { nodes, meanings } = this.state;
    const alike = (await meanings.select(statements, (meaning) => meaning.isDirected)).filter(
      (subject, object) =>
        nodes.ruleOf(subject) === nodes.ruleOf(object) &&
        (nodes.traitsOf(subject) & nodes.traitsOf(object) & IS_URI) !== 0,
    );
    await this.state.loadTexts(alike);
    return alike.filter(namespacesDiffer(this.state));
  }

  private gather(statements: ReadonlyTuples): void {
    const { nodes, meanings } = this.state;
    statements.forEach((subject, object, context) => {
      const { subjectTraits, objectTraits } = meanings.of(object, context);
      if (subjectTraits === PINNED) this.repercussions.refreshed.push(nodes.nodeOf(subject));
      if (subjectTraits) this.mark(subjectTraits === PINNED ? subject : nodes.nodeOf(subject), subjectTraits);
      if (objectTraits && nodes.traitsOf(object) & IS_RESOURCE) this.mark(nodes.nodeOf(object), objectTraits);
    });
  }

  /** Marks the `schema:url` of each blank document as a document. The kinds of blank nodes must be known first. */
  private async updateStandIns(changes: ReadonlyTuples[]): Promise<void> {
    const { nodes } = this.state;
    const ofBlank = (subject: number): boolean => isBlankNode(nodes.traitsOf(subject));
    const blanks = [...this.before.keys()].filter(ofBlank);
    const urls = new Set<number>();
    for (const statements of [...changes, await this.state.around(blanks, isUrl)]) {
      statements.filter(ofBlank).forEach((_blank, url) => nodes.traitsOf(url) & IS_URI && urls.add(nodes.nodeOf(url)));
    }
    for (const url of urls) this.setTraits(url, nodes.traitsOf(url) & ~STANDS_IN);
    (await this.state.around([...urls], isUrl)).filter(ofBlank).forEach((blank, object) => {
      const url = nodes.nodeOf(object);
      if (kindOf(nodes.traitsOf(blank)) === 'document') this.setTraits(url, nodes.traitsOf(url) | STANDS_IN);
    });
  }

  private async findRepercussions(): Promise<void> {
    const { nodes, meanings } = this.state;
    const { unsettled, refreshed, demoted } = this.repercussions;
    const rejudged: number[] = [];
    for (const [node, before] of this.before) {
      const after = nodes.traitsOf(node);
      if (!areJudgedAlike(before, after)) rejudged.push(node);
      if (!onlyAddsToCluster(before, after)) unsettled.push(node);
      else if (kindOf(before) !== kindOf(after) || mayRankHigher(before, after)) refreshed.push(node);
      if (mayRankLower(before, after)) demoted.push(node);
    }
    const traitsBefore = (node: number): number => this.before.get(node) ?? nodes.traitsOf(node);
    (await this.state.around(rejudged, isLink)).forEach((subject, object, context) => {
      const [a, b] = [nodes.nodeOf(subject), nodes.nodeOf(object)];
      const was = judgeLink(meanings.ofContext(context), traitsBefore(a), traitsBefore(b));
      if (was === meanings.verdictOf(subject, object, context)) return;
      unsettled.push(a);
      unsettled.push(b);
    });
  }

  private mark(term: number, traits: number): void {
    this.setTraits(term, this.state.nodes.traitsOf(term) | traits);
  }

  private setTraits(term: number, traits: number): void {
    const { nodes } = this.state;
    const isStoredNode = term < nodes.firstFresh && nodes.nodeOf(term) === term;
    if (isStoredNode && !this.before.has(term)) {
      expectHeap(HEAP_FOR_AN_ENTRY);
      this.before.set(term, nodes.traitsOf(term));
    }
    this.traits.setTraits(term, traits);
  }
}
