import { release } from '../../collections/release.js';
import { commonLength, viewOf } from '../../collections/spans.js';
import type { Block } from '../../collections/spill.js';
import { hashBytes } from '../../collections/text-arena.js';
import { TextPool, TEXTS_PER_BATCH } from '../../collections/text-pool.js';
import { Tuples } from '../../collections/tuples.js';
import { FULL_WEIGHT } from '../../formats/sssom/mapping.js';
import { literalText, literalValue } from '../../formats/term-text.js';
import type { Annotation, StatementBatch, TextQuad } from '../../formats/types.js';
import { type Context, contextText } from '../../store/layout/statement-table.js';
import type { Load } from '../state/part-size.js';
import { REGISTRATION_SOURCE } from '../state/source-names.js';
import { blankLabel, isBlankAt } from './blank-labels.js';
import { DocumentBlanks } from './document-blanks.js';
import type { Intern } from './intern.js';
import { type Held, SpilledStatements } from './spilled-statements.js';
import { NO_GRAPH, NO_SET, StagedDocument } from './staged-document.js';

/** Most statements bring one new term, or two. */
const TERMS_FOR_A_STATEMENT = 1.5;

/** Each statement gives the pool two texts, its subject and its object. */
const STATEMENTS_PER_BATCH = TEXTS_PER_BATCH / 2;

/** Whether the term with these bounds is the one in the same position of the statement before. */
function isRepeated(view: DataView, bounds: Int32Array, at: number): boolean {
  if (bounds[at] === bounds[at - 8] && bounds[at + 1] === bounds[at - 7]) return true;
  const term = { view, start: bounds[at]!, end: bounds[at + 1]! };
  const before = { view, start: bounds[at - 8]!, end: bounds[at - 7]! };
  return term.end - term.start === before.end - before.start && commonLength(term, before) === term.end - term.start;
}

/** Statements on their way in, numbered in memory or spilled, so that input is read in full before the registry is locked. */
export class Staging {
  /** (subject, object, context), by their numbers here. Until its document ends, a blank node has a negative one. */
  private statements = new Tuples();
  private pool = new TextPool();
  private contexts: Context[] = [];
  private sourceText = '';
  private source = 0;
  private curated = false;
  /** The source of registrations. A URI has one, which all curators edit, so its statements are nobody's own. */
  private registration: number | undefined;
  private blanks = new DocumentBlanks();
  /** By predicate, and then by the rest. */
  private documentContexts = new Map<number, Map<number | string, number>>();
  private documentStart = { statement: 0, context: 0 };
  private lastSet = { text: '', number: NO_SET };
  private objectBytes = 0;
  private notes = 0;
  private spilled: SpilledStatements | undefined;
  private spilledSoFar: Load = { statements: 0, textBytes: 0, contexts: 0, notes: 0 };
  /** Set once some of the document in hand has been spilled. */
  private cut: { pile: number; statements: number; predicates: Set<string> } | undefined;

  /** A part of what another staging has spilled, with so many statements. */
  static async of(spilled: SpilledStatements, blocks: AsyncIterable<Block>, count: number): Promise<Staging> {
    const staging = new Staging();
    [staging.statements, staging.pool] = [new Tuples(count), new TextPool(Math.ceil(count * TERMS_FOR_A_STATEMENT))];
    await spilled.load(blocks, staging.held);
    return staging;
  }

  get length(): number {
    return this.spilledSoFar.statements + this.statements.length;
  }

  get load(): Load {
    const { spilledSoFar: spilled, inMemory } = this;
    const sum = (count: keyof Load): number => spilled[count] + inMemory[count];
    return { statements: this.length, textBytes: sum('textBytes'), contexts: sum('contexts'), notes: sum('notes') };
  }

  /** Of what has not been spilled. */
  get inMemory(): Load {
    const { statements, objectBytes: textBytes, contexts, notes } = this;
    return { statements: statements.length, textBytes, contexts: contexts.length, notes };
  }

  /** The mapping sets of each source, as text. */
  get sets(): { source: string; set: string }[] {
    const inSets = this.contexts.filter(({ set }) => set !== NO_SET);
    const distinct = new Map(inSets.map((context) => [`${context.source} ${context.set}`, context])).values();
    return [
      ...(this.spilled?.shapes ?? []),
      ...Array.from(distinct, ({ source, set }) => ({ source: this.pool.textOf(source), set: this.pool.textOf(set) })),
    ].flatMap(({ source, set }) => (set ? { source: literalValue(source), set: literalValue(set) } : []));
  }

  get hasSpilled(): boolean {
    return this.spilled !== undefined;
  }

  private get held(): Held {
    return { statements: this.statements, pool: this.pool, contexts: this.contexts };
  }

  /** Call it before adding each document's statements. */
  begin(source: string, curated = false): this {
    this.source = this.pool.addText((this.sourceText = literalText(source)));
    this.curated = curated;
    if (source === REGISTRATION_SOURCE) this.registration = this.source;
    this.blanks = new DocumentBlanks();
    this.cut = undefined;
    this.documentContexts = new Map();
    this.documentStart = { statement: this.statements.length, context: this.contexts.length };
    return this;
  }

  /** Takes term text. A blank node keeps its label, so it must be one that the registry gave. */
  add(subject: string, predicate: string, object: string, annotation?: Annotation, graph = ''): this {
    const { pool } = this;
    this.statements.push(
      pool.addText(subject),
      pool.addText(object),
      this.contextOf(pool.addText(predicate), graph === '' ? NO_GRAPH : pool.addText(graph), annotation),
    );
    return this;
  }

  /** `notes` is about how many it will give. */
  addBatch(batch: StatementBatch, notes = 0): void {
    this.notes += notes;
    const view = viewOf(batch.bytes);
    for (let from = 0; from < batch.count; from += STATEMENTS_PER_BATCH)
      this.addSome(view, batch, from, Math.min(from + STATEMENTS_PER_BATCH, batch.count));
    if (this.cut) this.spill(true, batch);
  }

  private addSome(view: DataView, { bounds, annotations }: StatementBatch, from: number, to: number): void {
    const hashes = this.pool.hashesOf(view, bounds.subarray(from * 8, to * 8), 4);
    let lastPredicate = -1;
    let plainContext = -1;
    let predicate = 0;
    let predicateHash = 0;
    for (let i = from, at = from * 8, end = 0; i < to; i++, at += 8) {
      const subject = this.endNumber(view, bounds, at, hashes[end++]!);
      // Most lines have the predicate of the line before.
      if (i === from || !isRepeated(view, bounds, at + 2)) {
        predicateHash = hashBytes(view, bounds[at + 2]!, bounds[at + 3]!);
        predicate = this.pool.add(view, bounds[at + 2]!, bounds[at + 3]!, predicateHash);
      }
      this.blanks.note(predicateHash);
      const object = this.endNumber(view, bounds, at + 4, hashes[end++]!);
      this.objectBytes += bounds[at + 5]! - bounds[at + 4]!;
      const graph = bounds[at + 6] === bounds[at + 7] ? NO_GRAPH : this.number(view, bounds[at + 6]!, bounds[at + 7]!);
      const annotation = annotations?.[i];
      if (graph !== NO_GRAPH || annotation) {
        this.statements.push(subject, object, this.contextOf(predicate, graph, annotation));
        continue;
      }
      if (predicate !== lastPredicate) plainContext = this.contextOf((lastPredicate = predicate), graph, annotation);
      this.statements.push(subject, object, plainContext);
    }
  }

  /**
   * Ends a document. Its blank nodes are labelled by where it came from and what it holds: reading it again gives the
   * same nodes, and no other document does.
   */
  async end(origin: string): Promise<void> {
    if (this.blanks.size === 0) return;
    const scope = await this.blanks.scopeOf(origin);
    if (this.cut) return this.spilled!.setScope(this.cut.pile, scope);
    const numbers = new Int32Array(this.blanks.size).map((_, blank) => this.pool.addText(blankLabel(scope, blank)));
    const { data } = this.statements;
    for (let at = this.documentStart.statement * 3; at < this.statements.length * 3; at++) {
      if (data[at]! < 0) data[at] = numbers[~data[at]!]!;
    }
    for (const context of this.contexts.slice(this.documentStart.context)) {
      if (context.graph < 0) context.graph = numbers[~context.graph]!;
    }
  }

  /** The label that `end` would give the document's first blank node, if it has one. */
  async firstBlank(origin: string): Promise<string | undefined> {
    return this.blanks.size > 0 ? blankLabel(await this.blanks.scopeOf(origin), 0) : undefined;
  }

  /** The document that has just ended, if it has this predicate. It is brought back into memory if need be. */
  async documentWith(predicate: string, assertRoom: () => void): Promise<StagedDocument | undefined> {
    if (this.cut?.predicates.has(predicate)) {
      await this.spilled!.takeBack(this.cut.pile, this.held, assertRoom);
      this.spilledSoFar.statements -= this.cut.statements;
      this.cut = undefined;
    }
    const { held, documentStart: start } = this;
    const add = ([subject, predicate, object, graph]: TextQuad, annotation?: Annotation): void =>
      void this.add(subject, predicate, object, annotation, graph);
    const document = new StagedDocument({ ...held, start, add });
    return document.hasPredicate(predicate) ? document : undefined;
  }

  /** Moves the statements of an import out of memory. `isInDocument` says that the last document has not ended. */
  spill(isInDocument: boolean, batch?: StatementBatch): SpilledStatements {
    const spilled = (this.spilled ??= new SpilledStatements());
    const { statements, held, documentStart } = this;
    const ended = isInDocument ? documentStart.statement : statements.length;
    spilled.add(0, statements.slice(0, ended), held);
    if (isInDocument) {
      const cut = (this.cut ??= { pile: spilled.newPile(), statements: 0, predicates: new Set() });
      for (const { predicate } of spilled.add(cut.pile, statements.slice(ended, statements.length), held, batch))
        cut.predicates.add(predicate);
      cut.statements += statements.length - ended;
    }
    this.spilledSoFar = this.load;
    [this.statements, this.pool, this.contexts] = [new Tuples(), new TextPool(), []];
    this.objectBytes = this.notes = 0;
    this.source = this.pool.addText(this.sourceText);
    this.documentContexts = new Map();
    this.documentStart = { statement: 0, context: 0 };
    this.lastSet = { text: '', number: NO_SET };
    return spilled;
  }

  /** Gives back the space on disk. */
  close(): void {
    this.spilled?.close();
  }

  /**
   * Stores the terms, and gives the statements by their ids, in the order that they came. The curated ones are `by`'s.
   * It uses the staging up.
   */
  async store(intern: Intern, by?: string): Promise<Tuples> {
    const terms = await intern(this.pool);
    const contextPool = new TextPool();
    const numbers = this.contexts.map((context) => {
      context.by = context.curated && context.source !== this.registration ? by : undefined;
      context.graph = context.graph === NO_GRAPH ? 0 : terms[context.graph]!;
      context.set = context.set === NO_SET ? 0 : terms[context.set]!;
      context.predicate = terms[context.predicate]!;
      context.source = terms[context.source]!;
      return contextPool.addText(contextText(context));
    });
    const contexts = await intern(contextPool);
    const values = this.statements.values();
    for (let at = 0; at < values.length; at += 3) {
      values[at] = terms[values[at]!]!;
      values[at + 1] = terms[values[at + 1]!]!;
      values[at + 2] = contexts[numbers[values[at + 2]!]!]!;
    }
    release(terms);
    return this.statements;
  }

  /** Once a document is cut, each batch is spilled as it comes, so its subjects and objects need not go through the pool. */
  private endNumber(view: DataView, bounds: Int32Array, at: number, textHash: number): number {
    if (!this.cut || isBlankAt(view, bounds[at]!)) return this.number(view, bounds[at]!, bounds[at + 1]!, textHash);
    this.blanks.note(textHash);
    return at;
  }

  private number(view: DataView, start: number, end: number, textHash = hashBytes(view, start, end)): number {
    if (isBlankAt(view, start)) return ~this.blanks.add(view, start, end, textHash);
    this.blanks.note(textHash);
    return this.pool.add(view, start, end, textHash);
  }

  private contextOf(predicate: number, graph: number, annotation = FULL_WEIGHT): number {
    const { confidence, disputed, slots = '', set: setText } = annotation;
    // The rows of a table share one text for their set, which may be long.
    if (setText && setText !== this.lastSet.text)
      this.lastSet = { text: setText, number: this.pool.addText(literalText(setText)) };
    const set = setText ? this.lastSet.number : NO_SET;
    // A crawl has a graph for each page, and numbers are far quicker keys than texts.
    const isPlain = annotation === FULL_WEIGHT;
    const key = isPlain ? graph : `${graph} ${confidence} ${disputed} ${set} ${slots}`;
    let known = this.documentContexts.get(predicate);
    if (!known) this.documentContexts.set(predicate, (known = new Map()));
    let number = known.get(key);
    if (number === undefined) {
      const { source, curated } = this;
      number = this.contexts.push({ predicate, graph, source, curated, confidence, disputed, set, slots }) - 1;
      known.set(key, number);
    }
    return number;
  }
}
