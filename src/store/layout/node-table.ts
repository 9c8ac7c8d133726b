import { IntList, sortedDistinct } from '../../collections/int-list.js';
import { inSlices } from '../../collections/maps.js';
import { isUniform, PAGE_BITS, PAGE_MASK, PAGE_SIZE, SparseInts } from '../../collections/sparse-ints.js';
import type { ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import type { Row, Tables, Transaction } from '../contract.js';
import type { NameFilter } from './name-filter.js';
import { Pages } from './pages.js';
import { cutShort, MAX_VARINT_BYTES, RowReader, RowWriter } from './row-bytes.js';

import { FIRST_TERM } from './term-pages.js';

const NAMES_PER_PUT = 1 << 13;
const LIKE_SIZES = 1000;
const PAGES_PER_PUT = 2048;
const STATEMENTS_PER_LOAD = 1 << 16;

const writer = new RowWriter();
const values = new Int32Array(PAGE_SIZE);

function emptyColumns(): Record<'node' | 'next' | 'uses' | 'traits' | 'cluster' | 'space' | 'rule', SparseInts> {
  return {
    /** The term's node, as a distance back from the term. */
    node: new SparseInts(),
    /** The node's next spelling, as a distance on from the node, or 0. */
    next: new SparseInts(),
    uses: new SparseInts(),
    traits: new SparseInts(),
    cluster: new SparseInts(),
    space: new SparseInts(),
    rule: new SparseInts(),
  };
}

/** Each column in turn: 0 and its one value, or else 1 and the difference of each value from the one before. */
function encode(columns: SparseInts[], first: number): Uint8Array {
  writer.begin(columns.length * (PAGE_SIZE + 1) * MAX_VARINT_BYTES);
  for (const column of columns) {
    const count = isUniform(column.getPage(first, values)) ? 1 : PAGE_SIZE;
    writer.varint(count === 1 ? 0 : 1);
    writer.differences(values, 0, count, 1);
  }
  return writer.finish();
}

/** The part of the table that changes nothing. */
export type NodeReader = Omit<
  NodeTable,
  'expect' | 'create' | 'addSpelling' | 'addUses' | 'setTraits' | 'setCluster' | 'savePages' | 'saveNames'
>;

/**
 * What the index knows of each term. A node is a URI with its variants, or a blank node, and is numbered by its first
 * term. Asking about a term throws unless one of the `load` methods has fetched it.
 */
export class NodeTable extends Pages<'nodes'> {
  /** Sorted lists of (hash, node, 0) that `names` does not hold yet. */
  readonly unsavedNames: Tuples[] = [];
  hasStoredNames: boolean;
  /** The stored nodes that now belong to another cluster. */
  readonly moved = new IntList();
  private columns = emptyColumns();
  private readonly changedPages = new IntList();
  private readonly isChanged = new SparseInts();

  constructor(
    tables: Tables,
    /** Terms from this one on were not in the index before this write. */
    readonly firstFresh: number,
    /** A write in parts has one. */
    readonly nameFilter?: NameFilter,
  ) {
    super(tables, 'nodes');
    this.hasStoredNames = firstFresh > FIRST_TERM;
  }

  protected keep(page: number, bytes: Uint8Array): void {
    const reader = new RowReader(bytes);
    for (const column of Object.values(this.columns)) {
      // An upgrade reads the pages of format 2, which end before the spaces.
      if ((column === this.columns.space || column === this.columns.rule) && reader.done) values.fill(0);
      else if (reader.varint() === 0) values.fill(reader.varint());
      else if (reader.sums(values, 1) < PAGE_SIZE) throw cutShort();
      column.setPage(page << PAGE_BITS, values);
    }
  }

  protected forget(): void {
    this.columns = emptyColumns();
  }

  /** For a caller about to make or load `count` terms, all below `end`. */
  expect(count: number, end: number): void {
    for (const column of [this.columns.uses, this.columns.cluster]) column.expect(count, end);
  }

  /** Loads the terms and their nodes. */
  async loadNodes(terms: ArrayLike<number>): Promise<void> {
    if (this.hasAllBelow(this.firstFresh)) return;
    await this.load(terms);
    const nodes = new IntList();
    for (let i = 0; i < terms.length; i++) {
      // The node of a term that this write made is loaded already.
      if (terms[i]! < this.firstFresh && this.columns.node.get(terms[i]!) !== 0) nodes.push(this.nodeOf(terms[i]!));
    }
    await this.load(nodes.values());
  }

  /** Loads the subjects and objects of these statements, and their nodes. */
  async loadEnds(statements: ReadonlyTuples): Promise<void> {
    const { firstFresh } = this;
    for (const { data } of statements.slices(STATEMENTS_PER_LOAD)) {
      if (this.hasAllBelow(firstFresh)) return;
      const stored = new IntList();
      for (let at = 0; at < data.length; at += 3) {
        if (data[at]! < firstFresh) stored.push(data[at]!);
        if (data[at + 1]! < firstFresh) stored.push(data[at + 1]!);
      }
      await this.loadNodes(stored.values());
    }
  }

  /** Loads the nodes with all their spellings, and gives those. */
  async loadSpellings(nodes: ArrayLike<number>): Promise<Int32Array> {
    const spellings = new IntList();
    for (let i = 0; i < nodes.length; i++) spellings.push(nodes[i]!);
    for (let from = 0; from < spellings.length;) {
      const to = spellings.length;
      await this.load(spellings.data.subarray(from, to));
      for (; from < to; from++) {
        const next = this.nextSpelling(spellings.data[from]!);
        if (next !== 0) spellings.push(next);
      }
    }
    return spellings.values();
  }

  nodeOf(term: number): number {
    return term - this.get(this.columns.node, term);
  }

  /** A node's spellings start with the node itself, and end at 0. */
  nextSpelling(term: number): number {
    const distance = this.get(this.columns.next, term);
    return distance === 0 ? 0 : this.nodeOf(term) + distance;
  }

  spellingsOf(node: number): number[] {
    const spellings: number[] = [];
    for (let term = node; term !== 0; term = this.nextSpelling(term)) spellings.push(term);
    return spellings;
  }

  /** How often the term is the subject or object of a statement. */
  usesOf(term: number): number {
    return this.get(this.columns.uses, term);
  }

  traitsOf(term: number): number {
    return this.get(this.columns.traits, term);
  }

  nodeTraitsOf(term: number): number {
    return this.traitsOf(this.nodeOf(term));
  }

  /** The code of the term's identifier space, or 0. */
  spaceOf(term: number): number {
    return this.get(this.columns.space, term);
  }

  /** The rank of the authority rule that knows the term, or 0. */
  ruleOf(term: number): number {
    return this.get(this.columns.rule, term);
  }

  /** The key of the cluster of the term's node, or 0 where no statement mentions it. */
  clusterOf(term: number): number {
    return this.get(this.columns.cluster, this.nodeOf(term));
  }

  /** Starts a term as a node of its own. Terms are created in order, after loading the one before. */
  create(term: number, traits: number, space: number, rule: number): void {
    if ((term & PAGE_MASK) === 0 || term === this.firstFresh) {
      this.markLoaded(term >>> PAGE_BITS);
      this.markChanged(term >>> PAGE_BITS);
    }
    this.set(this.columns.traits, term, traits);
    this.set(this.columns.space, term, space);
    this.set(this.columns.rule, term, rule);
    if ((term & PAGE_MASK) !== PAGE_MASK) return;
    // The terms of a namespace have the same traits, space and rule, and can share a page.
    for (const column of [this.columns.traits, this.columns.space, this.columns.rule])
      column.setPage(term - PAGE_MASK, column.getPage(term - PAGE_MASK, values));
  }

  addSpelling(node: number, term: number): void {
    this.set(this.columns.node, term, term - node);
    this.set(this.columns.next, term, this.columns.next.get(node));
    this.set(this.columns.next, node, term - node);
  }

  /** Gives the new number of uses. */
  addUses(term: number, amount: number): number {
    const uses = this.usesOf(term) + amount;
    this.set(this.columns.uses, term, uses);
    return uses;
  }

  setTraits(term: number, traits: number): void {
    if (traits !== this.traitsOf(term)) this.set(this.columns.traits, term, traits);
  }

  setCluster(node: number, cluster: number): void {
    if (cluster === this.get(this.columns.cluster, node)) return;
    this.set(this.columns.cluster, node, cluster);
    if (node < this.firstFresh) this.moved.push(node);
  }

  async savePages(transaction: Transaction): Promise<void> {
    const columns = Object.values(this.columns);
    for (const pages of inSlices(Array.from(sortedDistinct(this.changedPages.values())), PAGES_PER_PUT)) {
      await transaction.put(
        'nodes',
        pages.map((page): Row<'nodes'> => [page, encode(columns, page << PAGE_BITS)]),
      );
    }
  }

  /** Points the name of each new or moved node at its cluster. `moved` has the sorted names of the moved ones. */
  async saveNames(transaction: Transaction, moved: Tuples): Promise<void> {
    this.hasStoredNames = true;
    // The two longest lists are merged unless one dwarfs the other, so that a database visits each of its pages once.
    const lists = [...this.unsavedNames.splice(0), moved].sort((a, b) => b.length - a.length);
    if (lists.length > 1 && lists[1]!.length * LIKE_SIZES > lists[0]!.length)
      lists[0] = lists.splice(1, 1)[0]!.append(lists[0]!).sort();
    for (const names of lists) {
      for (const { data } of names.slices(NAMES_PER_PUT)) {
        await transaction.putNames(this.withClusters(data));
      }
    }
  }

  private withClusters(names: Int32Array): Int32Array {
    const { cluster } = this.columns;
    for (let at = 0; at < names.length; at += 3) names[at + 2] = cluster.get(names[at + 1]!);
    return names;
  }

  private get(column: SparseInts, term: number): number {
    if (term < this.firstFresh) this.assertLoaded(term);
    return column.get(term);
  }

  private set(column: SparseInts, term: number, value: number): void {
    column.set(term, value);
    if (term < this.firstFresh) this.markChanged(term >>> PAGE_BITS);
  }

  private markChanged(page: number): void {
    if (this.isChanged.get(page) === 1) return;
    this.isChanged.set(page, 1);
    this.changedPages.push(page);
  }
}
