import { sortedDistinct } from '../../collections/int-list.js';
import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import { isUriText } from '../../formats/term-text.js';
import type { Meaning } from '../../identity/meaning.js';
import { IS_CANONICAL, IS_URI } from '../../identity/traits.js';
import type { Tables } from '../../store/contract.js';
import { StatementTable } from '../../store/layout/statement-table.js';
import { FIRST_TERM, TermPages } from '../../store/layout/term-pages.js';
import { TupleSet } from '../../store/layout/tuple-set.js';
import { ClusterTable } from '../../store/layout/cluster-table.js';
import { ImpliedTable } from '../../store/layout/implied-table.js';
import { LogTable } from '../../store/layout/log-table.js';
import { Pace } from '../../threads/pace.js';
import { MoveTable } from '../../store/layout/move-table.js';
import { memoryOfMachine } from './machine.js';
import { Meanings } from './meanings.js';
import { type NodeReader, NodeTable } from '../../store/layout/node-table.js';
import type { Policy } from './policy.js';
import type { Counters } from './counters.js';

/** What is kept behind a read that goes through the terms in order. */
const MAX_PAGES_PASSED = 2000;
const MAX_CACHED_PAGES = 60_000;
/** For pages of long literals. */
const MAX_CACHED_BYTES = memoryOfMachine() / 8;

/**
 * One state of the registry, with what has been read of it so far. Rows are fetched in batches by the `load` methods,
 * and the getters that follow do not wait. A getter throws if its load was forgotten.
 */
export class RegistryState {
  readonly terms: TermPages;
  readonly statements: StatementTable;
  readonly clusters: ClusterTable;
  /** What lists, literals, redirects and links to pages say of resources, as statements that nobody asserted. */
  readonly implied: ImpliedTable;
  readonly words: TupleSet;
  /** (node, change, 0) for each change that names the node's id. */
  readonly history: TupleSet;
  readonly moves: MoveTable;
  readonly log: LogTable;
  readonly meanings: Meanings;

  constructor(
    readonly tables: Tables,
    readonly counters: Readonly<Counters>,
    readonly policy: Policy,
    /** A write gives its own table, so that it reads what it has changed. */
    readonly nodes: NodeReader = new NodeTable(tables, counters.nextTerm),
    /** Calls to the tables pause by themselves. A long loop that makes none has to. */
    readonly pace = new Pace(),
  ) {
    this.terms = new TermPages(tables, counters.nextTerm);
    this.statements = new StatementTable(tables, this.terms);
    this.clusters = new ClusterTable(tables, policy.stems, () => pace.pause());
    this.implied = new ImpliedTable(tables);
    this.words = new TupleSet(tables, 'words');
    this.history = new TupleSet(tables, 'history');
    this.moves = new MoveTable(this.tables);
    this.log = new LogTable(tables);
    this.meanings = new Meanings(this);
  }

  /** Needs the term's text and node loaded. Anything but a URI is left as it is. */
  canonicalOf(term: number, text = this.terms.text(term)): string {
    return (this.nodes.traitsOf(term) & (IS_URI | IS_CANONICAL)) === IS_URI
      ? this.policy.rules.identify(text).canonical
      : text;
  }

  keyOf(term: number): string {
    const text = this.terms.text(term);
    return isUriText(text) ? this.policy.rules.identify(text).key : text;
  }

  /** The canonical URIs of a node's spellings that are in use. Needs `loadNames`. */
  urisOf(node: number): string[] {
    return this.nodes
      .spellingsOf(node)
      .filter((term) => this.nodes.usesOf(term) > 0)
      .map((term) => this.canonicalOf(term));
  }

  /** The URI that stands for a loaded node in messages: the first of its canonical spellings in use. */
  nameOf(node: number): string {
    if (this.nodes.nextSpelling(node) === 0) return this.canonicalOf(node);
    return this.urisOf(node).sort()[0] ?? this.canonicalOf(node);
  }

  async loadNames(nodes: ArrayLike<number>): Promise<void> {
    await this.terms.load(await this.nodes.loadSpellings(nodes));
  }

  async loadTexts(statements: ReadonlyTuples): Promise<void> {
    await this.terms.load(statements.column(0));
    await this.terms.load(statements.column(1));
  }

  /** The significant statements, implied ones too, that have a spelling of these nodes at either end. Each comes once. */
  async around(nodes: ArrayLike<number>, wanted?: (meaning: Meaning) => boolean): Promise<ReadonlyTuples> {
    if (nodes.length === 0) return new Tuples();
    const spellings = sortedDistinct(await this.nodes.loadSpellings(nodes));
    const [statements, incoming] = await Promise.all([
      this.statements.withSubjects(spellings),
      this.statements.withObjects(spellings),
    ]);
    await this.meanings.load(incoming);
    // A type says nothing of its class, which may have millions of instances.
    statements.append(incoming.filter((_s, _o, context) => this.meanings.ofContext(context).relation !== 'trait'));
    statements.append(await this.implied.mentioning(spellings));
    return this.meanings.significant(statements.sort(), wanted);
  }

  /** Every term, in slices whose nodes are loaded. */
  async *allNodes(): AsyncGenerator<Int32Array> {
    for await (const terms of this.nodes.loadRange(FIRST_TERM, this.terms.nextId)) {
      await this.nodes.loadNodes(terms);
      yield terms;
      this.nodes.trim(MAX_PAGES_PASSED);
    }
  }

  /** A long read calls this between batches, to bound its memory. */
  trim(): void {
    this.terms.trim(MAX_CACHED_PAGES, MAX_CACHED_BYTES);
    this.nodes.trim(MAX_CACHED_PAGES);
  }
}
