import { IntList } from '../../collections/int-list.js';
import { inSlices } from '../../collections/maps.js';
import { Triples } from '../../collections/triples.js';
import type { Row, Tables, Transaction } from '../../store/contract.js';
import { PAGE_BITS, PAGE_MASK, PAGE_SIZE, Pages } from '../../store/layout/pages.js';
import { VarintReader, VarintWriter } from '../../store/layout/varints.js';

/** The term's node, as a distance back from the term. */
const NODE = 0;
/** The node's next spelling, as a distance on from the node, or 0. */
const NEXT = 1;
const HASH = 2;
const USES = 3;
const TRAITS = 4;
const CLUSTER = 5;
const COLUMNS = 6;
const PAGE_VALUES = PAGE_SIZE * COLUMNS;
const NAMES_PER_PUT = 1 << 17;
const PAGES_PER_PUT = 2048;

const writer = new VarintWriter();

function encode(page: Int32Array): Uint8Array {
  writer.begin(PAGE_VALUES);
  for (let at = 0; at < PAGE_VALUES; at++) writer.write(at < COLUMNS ? page[at]! : page[at]! - page[at - COLUMNS]!);
  return writer.finish();
}

/**
 * What the index knows of each term. A node is a URI with its variants, or a blank node, and is numbered by its first
 * term. `load` or `loadNodes` comes before any other call.
 */
export class NodeTable extends Pages<'nodes', Int32Array> {
  /** Sorted lists of (hash, node, 0) that `names` does not hold yet. */
  readonly unsavedNames: Triples[] = [];
  private readonly moved = new IntList();
  private readonly changedPages: boolean[] = [];

  constructor(
    tables: Tables,
    /** Terms from this one on are not in the stored index. */
    public firstFresh: number,
  ) {
    super(tables, 'nodes');
  }

  protected decode(bytes: Uint8Array): Int32Array {
    const reader = new VarintReader(bytes);
    const page = new Int32Array(PAGE_VALUES);
    for (let at = 0; at < PAGE_VALUES; at++) page[at] = reader.read() + (at < COLUMNS ? 0 : page[at - COLUMNS]!);
    return page;
  }

  /** Loads the terms and their nodes. */
  async loadNodes(terms: ArrayLike<number>): Promise<void> {
    await this.load(terms);
    const nodes = new IntList();
    for (let i = 0; i < terms.length; i++) if (this.get(terms[i]!, NODE) !== 0) nodes.push(this.nodeOf(terms[i]!));
    await this.load(nodes.values());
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
    return term - this.get(term, NODE);
  }

  /** A node's spellings start with the node itself, and end at 0. */
  nextSpelling(term: number): number {
    const distance = this.get(term, NEXT);
    return distance === 0 ? 0 : this.nodeOf(term) + distance;
  }

  spellingsOf(node: number): number[] {
    const spellings: number[] = [];
    for (let term = node; term !== 0; term = this.nextSpelling(term)) spellings.push(term);
    return spellings;
  }

  hashOf(term: number): number {
    return this.get(term, HASH);
  }

  /** How often the term is the subject or object of a statement. */
  usesOf(term: number): number {
    return this.get(term, USES);
  }

  traitsOf(term: number): number {
    return this.get(term, TRAITS);
  }

  nodeTraitsOf(term: number): number {
    return this.get(this.nodeOf(term), TRAITS);
  }

  /** The key of the cluster of the term's node, or 0 where no statement mentions it. */
  clusterOf(term: number): number {
    return this.get(this.nodeOf(term), CLUSTER);
  }

  /** Starts a term as a node of its own. Terms are created in order, after loading the one before. */
  create(term: number, hash: number, traits: number): void {
    this.pages[term >>> PAGE_BITS] ??= new Int32Array(PAGE_VALUES);
    this.set(term, HASH, hash);
    this.set(term, TRAITS, traits);
  }

  addSpelling(node: number, term: number): void {
    this.set(term, NODE, term - node);
    this.set(term, NEXT, this.get(node, NEXT));
    this.set(node, NEXT, term - node);
  }

  /** Gives the new number of uses. */
  addUses(term: number, amount: number): number {
    const uses = this.get(term, USES) + amount;
    this.set(term, USES, uses);
    return uses;
  }

  setTraits(term: number, traits: number): void {
    if (traits !== this.get(term, TRAITS)) this.set(term, TRAITS, traits);
  }

  setCluster(node: number, cluster: number): void {
    if (cluster === this.get(node, CLUSTER)) return;
    this.set(node, CLUSTER, cluster);
    if (node < this.firstFresh) this.moved.push(node);
  }

  async save(transaction: Transaction): Promise<void> {
    const moved = new Triples(this.moved.length);
    for (const node of this.moved.values()) moved.push(this.hashOf(node), node, 0);
    for (const names of [...this.unsavedNames, moved.sort()]) {
      for (const slice of names.slices(NAMES_PER_PUT)) {
        const values = slice.values();
        for (let at = 0; at < values.length; at += 3) values[at + 2] = this.get(values[at + 1]!, CLUSTER);
        await transaction.putNames(values);
      }
    }
    for (const pages of inSlices(Object.keys(this.changedPages).map(Number), PAGES_PER_PUT)) {
      await transaction.put(
        'nodes',
        pages.map((page): Row<'nodes'> => [page, encode(this.pages[page]!)]),
      );
    }
  }

  private get(term: number, column: number): number {
    return this.pages[term >>> PAGE_BITS]![(term & PAGE_MASK) * COLUMNS + column]!;
  }

  private set(term: number, column: number, value: number): void {
    this.pages[term >>> PAGE_BITS]![(term & PAGE_MASK) * COLUMNS + column] = value;
    this.changedPages[term >>> PAGE_BITS] = true;
  }
}
