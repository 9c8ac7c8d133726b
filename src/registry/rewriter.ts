import type { TextQuad } from '../formats/types.js';
import { isLink, type Meaning, MEANINGLESS } from '../identity/meaning.js';
import { NamespaceList } from '../identity/namespaces.js';
import { RETIRED } from '../identity/traits.js';
import { isStorable } from '../uri/index.js';
import { storableUri } from './curate.js';
import type { Cluster } from './index/cluster-record.js';
import { isUriText } from './index/names.js';
import type { View } from './index/view.js';
import { locateAll, parseQuery, type Place, type Query } from './locate.js';
import { resolveAt } from './resolve.js';

export interface Replacement {
  old: string;
  new: string;
  why: 'variant' | 'equivalent' | 'retired' | 'page-of-thing';
}

export interface RewriteOptions {
  /** Namespaces whose URIs are left as they are. */
  keep?: string[];
  /** Translates into this namespace, where a cluster has exactly one live identifier of it. */
  prefer?: string;
  /** Replaces a document by the one thing that it is about. */
  pagesToThings?: boolean;
  /** Called for each value changed. */
  onReplace?(replacement: Replacement): void;
}

/** Counts of values: subjects and objects that are URIs, or cells. */
export interface RewriteCounts {
  values: number;
  changed: number;
  /** Not in the registry. */
  unknown: number;
  /** Known, but with no identifier of the preferred namespace, or with several. */
  untranslated: number;
}

type Outcome = Replacement | 'unchanged' | 'unknown' | 'untranslated';

/** Replaces URIs by their preferred ones, a batch at a time, within one state of the registry. */
export class Rewriter {
  private readonly kept: NamespaceList;
  private readonly preferred: NamespaceList | undefined;
  private readonly meanings = new Map<string, Meaning>();

  constructor(
    private readonly view: View,
    private readonly options: RewriteOptions,
    private readonly counts: RewriteCounts,
  ) {
    const { rules } = view.settings;
    const listOf = (namespaces: string[]): NamespaceList => {
      // A bare prefix stands for its namespace, as `wd:` does.
      const uris = namespaces.map((namespace) =>
        storableUri(view, namespace.includes(':') ? namespace : `${namespace}:`),
      );
      return new NamespaceList(
        uris.map((uri) => rules.identify(uri).canonical),
        rules,
      );
    };
    this.kept = listOf(options.keep ?? []);
    this.preferred = options.prefer === undefined ? undefined : listOf([options.prefer]);
  }

  /** Changes the quads in place. Links and guards keep their ends, and a statement about a page keeps the page. */
  async rewriteQuads(quads: TextQuad[]): Promise<TextQuad[]> {
    const ends: [quad: TextQuad, position: 0 | 2, isPage: boolean][] = [];
    for (const quad of quads) {
      const meaning = this.meaningOf(quad[1]);
      const { relation } = meaning;
      if (isLink(meaning) || relation === 'different' || relation === 'replaced-by' || relation === 'replaces')
        continue;
      if (isUriText(quad[0])) ends.push([quad, 0, relation === 'topic']);
      if (isUriText(quad[2])) ends.push([quad, 2, relation === 'page' || relation === 'url']);
    }
    const outcomes = await this.outcomesOf(
      ends.map(([quad, position]) => quad[position]),
      false,
    );
    for (const [quad, position, isPage] of ends) {
      const outcome = outcomes.get(quad[position])!;
      const staysPage = isPage && typeof outcome === 'object' && outcome.why === 'page-of-thing';
      quad[position] = this.apply(quad[position], staysPage ? 'unchanged' : outcome);
    }
    return quads;
  }

  /** A CURIE in gives a CURIE out, where a prefix allows. */
  async rewriteCells(cells: string[]): Promise<string[]> {
    const outcomes = await this.outcomesOf(cells, true);
    return cells.map((cell) => this.apply(cell, outcomes.get(cell)!));
  }

  private meaningOf(predicate: string): Meaning {
    if (!this.meanings.has(predicate)) {
      // A stream of quads has been through no reader here, so its predicates may be anything.
      if (!isStorable(predicate)) return MEANINGLESS;
      this.meanings.set(
        predicate,
        this.view.settings.vocabulary.meaningOf({ predicate, source: '', confidence: 1, disputed: false }),
      );
    }
    return this.meanings.get(predicate)!;
  }

  private apply(value: string, outcome: Outcome): string {
    this.counts.values++;
    if (outcome === 'unknown' || outcome === 'untranslated') this.counts[outcome]++;
    if (typeof outcome === 'string') return value;
    this.counts.changed++;
    this.options.onReplace?.(outcome);
    return outcome.new;
  }

  private async outcomesOf(values: string[], takesCuries: boolean): Promise<Map<string, Outcome>> {
    const { view } = this;
    const { settings } = view;
    const outcomes = new Map<string, Outcome>();
    const queries: Query[] = [];
    for (const asked of values) {
      if (outcomes.has(asked)) continue;
      outcomes.set(asked, 'unknown');
      const uri = takesCuries ? settings.expand(asked) : asked;
      if (!isStorable(uri)) continue;
      const identity = settings.rules.identify(uri);
      if (this.kept.holding(identity.canonical).length > 0) outcomes.set(asked, 'unchanged');
      else queries.push({ asked, uri, identity, address: undefined });
    }
    const places = await locateAll(view, queries);
    const translations = new Map<number, string | undefined>();
    for (const [i, query] of queries.entries()) {
      const thing = this.options.pagesToThings ? await this.thingOf(query, places[i]) : undefined;
      const place = thing ?? places[i];
      if (!place) continue;
      const { cluster } = place;
      if (this.preferred && !translations.has(cluster.key))
        translations.set(cluster.key, await this.translate(cluster));
      const target = this.preferred ? translations.get(cluster.key) : cluster.preferred;
      const written = target && query.asked !== query.uri ? (settings.prefixMap.compact(target) ?? target) : target;
      if (target === undefined || target === query.uri)
        outcomes.set(query.asked, target ? 'unchanged' : 'untranslated');
      else
        outcomes.set(query.asked, {
          old: query.asked,
          new: written!,
          why: thing ? 'page-of-thing' : this.why(query, place, target),
        });
    }
    view.trim();
    return outcomes;
  }

  private why(query: Query, place: Place, target: string): Replacement['why'] {
    if (this.view.settings.rules.identify(target).key === query.identity.key) return 'variant';
    return this.view.nodes.traitsOf(place.node) & RETIRED ? 'retired' : 'equivalent';
  }

  private async thingOf(query: Query, place: Place | undefined): Promise<Place | undefined> {
    if (place ? place.cluster.kind !== 'document' : !query.identity.match?.topic) return undefined;
    const resolution = await resolveAt(this.view, query, place);
    if (!resolution.found || resolution.about.length !== 1) return undefined;
    const [thing] = await locateAll(this.view, [parseQuery(this.view.settings, resolution.about[0]!)]);
    return thing?.cluster.kind === 'document' ? undefined : thing;
  }

  private async translate(cluster: Cluster): Promise<string | undefined> {
    const { view } = this;
    const preferred = this.preferred!;
    const { uris, nodes } = await view.clusters.allMembers(cluster);
    const inside = uris.flatMap((uri, i) => (preferred.holding(uri).length > 0 ? [{ uri, node: nodes[i]! }] : []));
    await view.nodes.load(inside.map(({ node }) => node));
    const live = inside.filter(({ node }) => !(view.nodes.traitsOf(node) & RETIRED));
    if (new Set(live.map(({ node }) => node)).size !== 1) return undefined;
    const spellings = [view.settings.rules.identify(live[0]!.uri).key, ...live.map(({ uri }) => uri)];
    return spellings.find((uri) => uri.startsWith(preferred.namespaces[0]!)) ?? spellings[0];
  }
}
