import { roughOrder } from '../../collections/rough-order.js';
import { compareSpans, findByte, type Span, textOf } from '../../collections/spans.js';
import { PAGE_BITS, SparseInts } from '../../collections/sparse-ints.js';
import { TextList } from '../../collections/text-list.js';
import type { UriMeasures } from '../../identity/preference.js';
import type { Cluster, Outline } from './cluster-record.js';
import type { ClusterTable } from './cluster-table.js';
import type { Member, MemberPage } from './member-page.js';
import type { TermPages } from './term-pages.js';

const SLASH = 0x2f;

export const SPAN_MEASURES: UriMeasures<Span> = {
  text: textOf,
  length: ({ start, end }) => end - start,
  originLength({ view, start, end }) {
    const slash = findByte(view, SLASH, start + 'https://'.length, end);
    return slash < end ? slash - start : 0;
  },
  compare: compareSpans,
};

/** Makes the members of one cluster after another, as bytes that are ready to be stored. Each is good until `clear`. */
export class MemberTexts {
  private readonly list = new TextList();
  /** The texts of the last `fetch`, and for each of its terms in turn: where the text starts and ends. */
  private readonly fetched = new TextList();
  private found = new Int32Array(0);
  /** By page of terms: 1 more than its stem, once that is known. */
  private readonly pageStems = new SparseInts();

  constructor(
    private readonly terms: TermPages,
    private readonly clusters: ClusterTable,
  ) {}

  clear(): void {
    this.list.clear();
  }

  outlineOf(cluster: Cluster, members?: Member[]): Outline {
    return cluster.outline(this.list, members);
  }

  ofPage(page: MemberPage): Member[] {
    return page.members(this.list);
  }

  /**
   * Gets loaded terms ready for `ofFetched`, and passes over each 0. The members of a cluster lie far apart, and reading
   * many in the order of their terms spares a wait for memory on each. The members of an earlier call must be done with.
   */
  fetch(terms: Int32Array): void {
    const { fetched } = this;
    if (this.found.length < terms.length * 2) this.found = new Int32Array(terms.length * 2);
    const { found } = this;
    const order = roughOrder(terms);
    fetched.clear();
    for (let i = 0; i < order.length; i++) {
      const place = order[i]!;
      if (terms[place] === 0) continue;
      found[place * 2] = fetched.end;
      this.terms.copyTo(fetched, terms[place]!);
      found[place * 2 + 1] = fetched.end - 1;
    }
  }

  /** Like `ofTerm`, for the node at this place in the last `fetch`. */
  ofFetched(place: number, node: number): Member {
    const { found, fetched } = this;
    return { view: fetched.view, start: found[place * 2]!, end: found[place * 2 + 1]!, node, stem: this.stemOf(node) };
  }

  /** The member with the very text of a loaded term. */
  ofTerm(term: number, node: number): Member {
    const start = this.list.end;
    this.terms.copyTo(this.list, term);
    return this.lastFrom(start, node, this.stemOf(term));
  }

  ofText(text: string, node: number): Member {
    const start = this.list.end;
    this.list.pushText(text);
    return this.lastFrom(start, node, 0);
  }

  private lastFrom(start: number, node: number, stem: number): Member {
    return { view: this.list.view, start, end: this.list.end - 1, node, stem };
  }

  /** A namespace that starts all 64 terms of a page is stored once, and rows refer to it by number. */
  private stemOf(term: number): number {
    const page = term >>> PAGE_BITS;
    if (this.pageStems.get(page) === 0) {
      const { terms, clusters } = this;
      const start = terms.startAround(term);
      if (page < terms.nextId >>> PAGE_BITS) clusters.stems = clusters.stems.including(start);
      this.pageStems.set(page, clusters.stems.find(start) + 1);
    }
    return this.pageStems.get(page) - 1;
  }
}
