import { type Span, spanOf, textOf, viewOf } from '../../collections/spans.js';
import { type Block, Spill } from '../../collections/spill.js';
import type { TextList } from '../../collections/text-list.js';
import type { TextPool } from '../../collections/text-pool.js';
import type { ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import type { StatementBatch } from '../../formats/types.js';
import type { Context } from '../../store/layout/statement-table.js';
import { blankLabel, fillScope, UNKNOWN_SCOPE } from './blank-labels.js';
import { RecordReader, writeRecord } from './spilled-record.js';
import { NO_GRAPH, NO_SET } from './staged-document.js';

const ROWS_PER_SLICE = 4096;
const NOTHING = spanOf('');

/** Statements by their numbers in a pool, as a staging holds them. */
export interface Held {
  statements: Tuples;
  pool: TextPool;
  contexts: Context[];
}

/** The terms of a context that many statements share. They stay in memory. */
export interface Shape {
  source: string;
  predicate: string;
  set: string | undefined;
}

/** The rest of a context is its graph, a NUL, and these in JSON. It is empty for a plain statement. */
type Remarks = [confidence: number, disputed: boolean, slots: string];
const PLAIN: Remarks = [1, false, ''];

/** Staged statements that do not fit in memory, as text on disk. They lie in piles, and only imports have any. */
export class SpilledStatements {
  readonly shapes: Shape[] = [];
  private readonly shapeNumbers = new Map<string, number>();
  private readonly spill = new Spill();
  /** By pile: the scope of its blank nodes, if they were spilled before that was known. */
  private readonly scopes: (string | undefined)[] = [undefined];

  /** For a document that is spilled before its end. All others share pile 0. */
  newPile(): number {
    return this.scopes.push(undefined) - 1;
  }

  setScope(pile: number, scope: string): void {
    this.scopes[pile] = scope;
  }

  /** Gives the shapes of the rows. With a batch, their subjects and objects are places in its bounds, and not in the pool. */
  add(pile: number, rows: ReadonlyTuples, { pool, contexts }: Held, batch?: StatementBatch): Shape[] {
    const blankAt = (number: number): string => blankLabel(UNKNOWN_SCOPE, ~number);
    const shapes = new Map<string, number>();
    const describe = (context: Context): [shape: number, rest: Span] => {
      const { source, predicate, set, graph, confidence, disputed, slots } = context;
      const key = `${source} ${predicate} ${set}`;
      if (!shapes.has(key)) {
        const setText = set === NO_SET ? undefined : pool.textOf(set);
        shapes.set(
          key,
          this.numberOf({ source: pool.textOf(source), predicate: pool.textOf(predicate), set: setText }),
        );
      }
      const graphText = graph === NO_GRAPH ? '' : graph < 0 ? blankAt(graph) : pool.textOf(graph);
      const remarks = JSON.stringify([confidence, disputed, slots] satisfies Remarks);
      const isPlain = graphText === '' && remarks === JSON.stringify(PLAIN);
      return [shapes.get(key)!, isPlain ? NOTHING : spanOf(`${graphText}\0${remarks}`)];
    };
    const view = batch && viewOf(batch.bytes);
    for (const slice of rows.slices(ROWS_PER_SLICE)) {
      const [subjects, objects] = ([0, 1] as const).map((end) =>
        batch ? undefined : pool.textsOf(slice.column(end).map((number) => Math.max(number, 0))),
      );
      const endAt = (number: number, row: number, texts: TextList | undefined): Span =>
        number < 0
          ? spanOf(blankAt(number))
          : (texts?.span(row) ?? { view: view!, start: batch!.bounds[number]!, end: batch!.bounds[number + 1]! });
      const described = new Map<number, ReturnType<typeof describe>>();
      for (let row = 0; row < slice.length; row++) {
        const context = slice.at(row, 2);
        const description =
          described.get(context) ?? described.set(context, describe(contexts[context]!)).get(context)!;
        const subject = endAt(slice.at(row, 0), row, subjects);
        writeRecord(this.spill, pile, description[0], subject, endAt(slice.at(row, 1), row, objects), description[1]);
      }
    }
    return [...shapes.values()].map((shape) => this.shapes[shape]!);
  }

  async *blocks(): AsyncGenerator<Block> {
    for (let pile = 0; pile < this.scopes.length; pile++) yield* this.blocksOf(pile);
  }

  /** Moves a pile back into memory. `check` is called as that goes on. */
  async takeBack(pile: number, into: Held, check: () => void): Promise<void> {
    await this.load(this.blocksOf(pile), into, check);
    this.spill.drop(pile);
  }

  /** Stages the statements of blocks that came from here. */
  async load(blocks: AsyncIterable<Block>, { statements, pool, contexts }: Held, check?: () => void): Promise<void> {
    const known = new Map<number | string, number>();
    const contextOf = (shape: number, rest: string): number => {
      const key = rest === '' ? shape : `${shape} ${rest}`;
      const number = known.get(key);
      if (number !== undefined) return number;
      const { source, predicate, set } = this.shapes[shape]!;
      const [graph, remarks] = rest.split('\0');
      const [confidence, disputed, slots] = remarks ? (JSON.parse(remarks) as Remarks) : PLAIN;
      known.set(key, contexts.length);
      contexts.push({
        predicate: pool.addText(predicate),
        graph: graph ? pool.addText(graph) : NO_GRAPH,
        source: pool.addText(source),
        curated: false,
        confidence,
        disputed,
        set: set === undefined ? NO_SET : pool.addText(set),
        slots,
      });
      return contexts.length - 1;
    };
    for await (const block of blocks) {
      for (const records = new RecordReader(block); records.readBatch();) {
        const { view, bounds, count } = records;
        const hashes = pool.hashesOf(view, bounds, 2);
        for (let record = 0, at = 0; record < count; record++, at += 4)
          statements.push(
            pool.add(view, bounds[at]!, bounds[at + 1]!, hashes[record * 2]!),
            pool.add(view, bounds[at + 2]!, bounds[at + 3]!, hashes[record * 2 + 1]!),
            contextOf(
              records.shapeOf(record),
              records.restLengthOf(record) === 0 ? '' : textOf(records.restOf(record)),
            ),
          );
      }
      check?.();
    }
  }

  /** Gives up the statements, and keeps the shapes. */
  close(): void {
    this.spill.close();
  }

  private async *blocksOf(pile: number): AsyncGenerator<Block> {
    const scope = this.scopes[pile];
    for await (const block of this.spill.blocks(pile)) {
      for (const records = new RecordReader(block); scope !== undefined && records.readBatch();) {
        const { view, bounds, count } = records;
        for (let record = 0; record < count; record++) {
          fillScope(view, bounds[record * 4]!, scope);
          fillScope(view, bounds[record * 4 + 2]!, scope);
          if (records.restLengthOf(record) > 0) fillScope(view, bounds[record * 4 + 3]!, scope);
        }
      }
      yield block;
    }
  }

  private numberOf(shape: Shape): number {
    const key = JSON.stringify(shape);
    if (!this.shapeNumbers.has(key)) this.shapeNumbers.set(key, this.shapes.push(shape) - 1);
    return this.shapeNumbers.get(key)!;
  }
}
