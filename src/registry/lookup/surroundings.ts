import { Least } from '../../collections/least.js';
import { compareText, inSlices } from '../../collections/maps.js';
import type { DocumentNote } from '../../identity/notes.js';
import { isBlankNode } from '../../identity/traits.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import type { RegistryState } from '../state/registry-state.js';
import type { Resolution } from '../types.js';
import { locateAll, parseQuery } from './locate.js';
import { DocumentList, documentNotes, LISTED_PER_PAGE, type Shown, topicNotes } from './resolution.js';

const CLUSTERS_PER_READ = 1000;

type Lists = [Resolution['documents'], Resolution['about']];

const blankDocuments = (cluster: Cluster): DocumentNote[] =>
  documentNotes(cluster).filter(({ uri }) => uri === undefined);

/** The documents and topics of clusters, which lie in other clusters. Each is read once, for one state of the registry. */
export class Surroundings {
  private readonly clusters = new Map<number, Cluster>();
  private readonly ruledTopics = new Map<string, Cluster | undefined>();
  private readonly loaded = new Set<number>();
  private readonly listed = new Map<number, Lists>();

  constructor(private readonly state: RegistryState) {}

  /** Reads for a whole batch at once what its URIs would otherwise each read. `topics` are those of pages not found. */
  async load(clusters: Cluster[], topics: string[] = []): Promise<void> {
    const { state, loaded } = this;
    const others: number[] = [];
    const ruled = new Set(topics);
    await state.pace.forEach(clusters, (cluster) => {
      if (loaded.size === loaded.add(cluster.key).size) return;
      for (const notes of [blankDocuments(cluster), topicNotes(cluster)])
        for (const { other } of notes) others.push(other!);
      for (const uri of this.topicsByRule(cluster)) ruled.add(uri);
    });
    for (const some of inSlices(others, CLUSTERS_PER_READ)) {
      await state.nodes.load(some);
      const keys = [...new Set(some.map((node) => state.nodes.clusterOf(node)))].filter(
        (key) => !this.clusters.has(key),
      );
      for (const cluster of await state.clusters.load(keys)) this.clusters.set(cluster.key, cluster);
    }
    const unread = [...ruled].filter((uri) => !this.ruledTopics.has(uri));
    for (const uris of inSlices(unread, CLUSTERS_PER_READ)) {
      const queries = uris.map((uri) => parseQuery(state.policy, uri));
      (await locateAll(state, queries)).forEach((place, i) => this.ruledTopics.set(uris[i]!, place?.cluster));
    }
  }

  /** The cluster of the thing that a rule says a page is about. */
  async ofTopic(topic: string): Promise<Cluster | undefined> {
    await this.load([], [topic]);
    return this.ruledTopics.get(topic);
  }

  /** The first page of each list, with one more entry if there are more. */
  async of(cluster: Cluster): Promise<Lists> {
    if (!this.listed.has(cluster.key)) this.listed.set(cluster.key, await this.after(cluster));
    return this.listed.get(cluster.key)!;
  }

  /** A later page, likewise. */
  async after(cluster: Cluster, shown?: Shown): Promise<Lists> {
    const about = new Least(LISTED_PER_PAGE + 1, compareText, shown?.topic);
    if (shown?.topic !== '') await this.addTopics(about, cluster);
    if (shown?.document.uri === '') return [[], about.sorted()];
    return [await (await this.documentsOf(cluster)).page(this.state.pace, shown?.document), about.sorted()];
  }

  private at(node: number): Cluster {
    return this.clusters.get(this.state.nodes.clusterOf(node))!;
  }

  private topicsByRule(cluster: Cluster): string[] {
    const { rules } = this.state.policy;
    return cluster.kind === 'document' ? cluster.uris.flatMap((uri) => rules.identify(uri).match?.topic ?? []) : [];
  }

  /** A blank document's `schema:url` stands for it. */
  private async documentsOf(cluster: Cluster): Promise<DocumentList> {
    await this.load([cluster]);
    const documents = new DocumentList(this.state.policy.rules);
    await this.state.pace.forEach(documentNotes(cluster), ({ role, uri, other }) => {
      if (uri !== undefined) return documents.add(uri, role);
      const blank = this.at(other!);
      if (blank.kind !== 'document') return;
      if (blank.size > 0) documents.add(blank.preferred, role);
      for (const url of blank.extras.notes ?? []) {
        if (url.type === 'document' && url.role === 'url' && url.uri) documents.add(url.uri, role);
      }
    });
    return documents;
  }

  private async addTopics(about: Least<string>, document: Cluster, isStoodFor = false): Promise<void> {
    await this.load([document]);
    const blanks: Cluster[] = [];
    await this.state.pace.forEach(topicNotes(document), ({ role, other, ifThing }) => {
      const topic = this.at(other);
      if (topic.kind !== 'document' || (role !== 'url' && role !== 'reference')) {
        if (topic.size > 0 && (!ifThing || topic.kind === 'thing')) about.add(topic.preferred);
      } else if (role === 'url' && !isStoodFor && isBlankNode(this.state.nodes.traitsOf(other))) blanks.push(topic);
    });
    await this.load(blanks);
    for (const blank of blanks) await this.addTopics(about, blank, true);
    for (const uri of this.topicsByRule(document)) about.add(this.ruledTopics.get(uri)?.preferred ?? uri);
  }
}
