import * as z from 'zod';
import { compareSpans, type Span, textOf } from '../../collections/spans.js';
import { TextList, textsOfSpans } from '../../collections/text-list.js';
import { TextPool } from '../../collections/text-pool.js';
import { callback, flag, uri } from '../../common/fields.js';
import { NamespaceList } from '../../identity/namespaces.js';
import { isStorable } from '../../uri/index.js';
import type { RegistryState } from '../state/registry-state.js';
import { type Target, Targets } from './rewrite-targets.js';
import { expandStrictly } from '../curation/storable-uri.js';

export interface Replacement {
  old: string;
  new: string;
  why: 'variant' | 'equivalent' | 'retired' | 'page-of-thing';
}

export const RewriteOptions = z.strictObject({
  keep: z.array(uri()).describe('Namespaces whose URIs are left as they are').optional(),
  prefer: uri('Translate into this namespace, where a cluster has exactly one live identifier of it').optional(),
  pagesToThings: flag('Replace a document by the one thing that it is about'),
  /** Called for each value changed. */
  onReplace: callback<Replacement>(),
  /** Called once for each distinct value that is not in the registry. */
  onUnknown: callback<string>(),
});
export type RewriteOptions = z.infer<typeof RewriteOptions>;

/** Counts of values: subjects and objects that are URIs, or cells. */
export interface RewriteCounts {
  values: number;
  changed: number;
  /** Not in the registry. */
  unknown: number;
  /** Known, but with no identifier of the preferred namespace, or with several. */
  untranslated: number;
}

const NO_PAGES: ReadonlySet<number> = new Set();

/** Whether it starts with `http:` or `https:`. Such a value needs no look at the prefixes. */
const startsAsWebUri = ({ view, start, end }: Span): boolean =>
  end - start > 5 &&
  view.getUint32(start) === 0x68747470 &&
  (view.getUint8(start + 4) === 0x3a || view.getUint16(start + 4) === 0x733a);

const differ = (a: Span, b: Span): boolean => a.end - a.start !== b.end - b.start || compareSpans(a, b) !== 0;

/** Replaces URIs by their preferred ones, a batch at a time, within one state of the registry. */
export class Rewriter {
  private readonly kept: NamespaceList;
  private readonly targets: Targets;
  private readonly unknown = new TextPool();

  constructor(
    private readonly state: RegistryState,
    private readonly options: RewriteOptions,
    private readonly counts: RewriteCounts,
    /** How much of the input has been read, from 0 to 1. */
    shareRead = (): number => 1,
    /** May refuse a new text, which leaves the old one. */
    private readonly accepts: (text: Span) => boolean = () => true,
  ) {
    const { rules } = state.policy;
    const listOf = (namespaces: string[]): NamespaceList => {
      // A bare prefix stands for its namespace, as `wd:` does.
      const uris = namespaces.map((namespace) =>
        expandStrictly(state.policy, namespace.includes(':') ? namespace : `${namespace}:`),
      );
      return new NamespaceList(
        uris.map((uri) => rules.identify(uri).canonical),
        rules,
      );
    };
    this.kept = listOf(options.keep ?? []);
    this.targets = new Targets(
      state,
      options.prefer === undefined ? undefined : listOf([options.prefer]),
      options.pagesToThings === true,
      options.onReplace !== undefined,
      shareRead,
    );
  }

  /** Gives the new text of each URI that changes. `pages` has the places of those that must stay documents. */
  replaceUris(uris: Span[], pages: ReadonlySet<number>): Promise<(Span | undefined)[]> {
    return this.replace(uris, uris, pages);
  }

  /** The same for values in a table, where a CURIE gives a CURIE if a prefix allows. */
  replaceValues(values: Span[]): Promise<(Span | undefined)[]> {
    const places: number[] = [];
    for (let i = 0; i < values.length; i++) if (!startsAsWebUri(values[i]!)) places.push(i);
    if (places.length === 0) return this.replace(values, values, NO_PAGES);
    const others = textsOfSpans(places.map((i) => values[i]!));
    const expanded = others.map((value) => this.state.policy.expand(value));
    const list = TextList.of(expanded);
    const uris = [...values];
    places.forEach((i, at) => expanded[at] === others[at] || (uris[i] = list.span(at)));
    return this.replace(values, uris, NO_PAGES);
  }

  /** A value is the same object as its URI, unless it is a CURIE. Strings are made only for an option that needs them. */
  private async replace(values: Span[], uris: Span[], pages: ReadonlySet<number>): Promise<(Span | undefined)[]> {
    const { state, counts } = this;
    const { onReplace } = this.options;
    const targets = await this.targets.of(uris);
    counts.values += values.length;
    const kept = this.kept.namespaces.length > 0 ? textsOfSpans(uris).map((uri) => this.isKept(uri)) : [];
    const replaced = targets.map((target, i) => {
      if ((kept.length > 0 && kept[i]) || (target?.isTopic && pages.has(i))) return undefined;
      if (!target) return this.noteUnknown(values[i]!);
      if (!target.uri) counts.untranslated++;
      return target.uri && differ(target.uri, uris[i]!) ? target.uri : undefined;
    });
    if (values !== uris) this.compact(replaced, (i) => values[i] !== uris[i]);
    replaced.forEach((text, i) => {
      if (!text) return;
      if (!this.accepts(text)) return void (replaced[i] = undefined);
      counts.changed++;
      onReplace?.({ old: textOf(values[i]!), new: textOf(text), why: this.why(textOf(uris[i]!), targets[i]!) });
    });
    state.trim();
    return replaced;
  }

  /** Turns the URIs that replace CURIEs into CURIEs, in place. */
  private compact(uris: (Span | undefined)[], wasCurie: (index: number) => boolean): void {
    const places: number[] = [];
    uris.forEach((uri, i) => uri && wasCurie(i) && places.push(i));
    if (places.length === 0) return;
    const { prefixMap } = this.state.policy;
    const curies = TextList.of(textsOfSpans(places.map((i) => uris[i]!)).map((uri) => prefixMap.compact(uri) ?? uri));
    places.forEach((i, at) => (uris[i] = curies.span(at)));
  }

  private noteUnknown(value: Span): undefined {
    const { unknown, options } = this;
    this.counts.unknown++;
    if (!options.onUnknown) return;
    const [text, known] = [textOf(value), unknown.size];
    // As JSON it holds no NUL, which a pool cannot take.
    if (unknown.addText(JSON.stringify(text)) === known) options.onUnknown(text);
  }

  private isKept(uri: string): boolean {
    const { kept, state } = this;
    return isStorable(uri) && kept.holding(state.policy.rules.identify(uri).canonical).length > 0;
  }

  private why(uri: string, target: Target): Replacement['why'] {
    const { policy } = this.state;
    if (target.isTopic) return 'page-of-thing';
    if (policy.rules.identify(textOf(target.uri!)).key === policy.rules.identify(uri).key) return 'variant';
    return target.isRetired ? 'retired' : 'equivalent';
  }
}
