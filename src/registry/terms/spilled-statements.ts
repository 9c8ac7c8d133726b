import { type Span, spanOf, textOf } from '../../collections/spans.js';
import { type Block, Spill } from '../../collections/spill.js';
import { hashBytes } from '../../collections/text-arena.js';
import type { TextPool } from '../../collections/text-pool.js';
import type { ReadonlyTuples, Tuples } from '../../collections/tuples.js';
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

type Remarks = [confidence: number, disputed: boolean, slots: string];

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

  /** Gives the shapes of the rows. */
  add(pile: number, rows: ReadonlyTuples, { pool, contexts }: Held): Shape[] {
    const textAt = (number: number): string => pool.textsOf(Int32Array.of(number)).text(0);
    const blankAt = (number: number): Span => spanOf(blankLabel(UNKNOWN_SCOPE, ~number));
    const shapes = new Map<string, number>();
    const describe = (context: Context): [shape: number, graph: Span, remarks: Span] => {
      const { source, predicate, set, graph, confidence, disputed, slots } = context;
      const key = `${source} ${predicate} ${set}`;
      if (!shapes.has(key)) {
        const setText = set === NO_SET ? undefined : textAt(set);
        shapes.set(key, this.numberOf({ source: textAt(source), predicate: textAt(predicate), set: setText }));
      }
      const isPlain = confidence === 1 && !disputed && slots === '';
      return [
        shapes.get(key)!,
        graph === NO_GRAPH ? NOTHING : graph < 0 ? blankAt(graph) : spanOf(textAt(graph)),
        isPlain ? NOTHING : spanOf(JSON.stringify([confidence, disputed, slots] satisfies Remarks)),
      ];
    };
    for (const slice of rows.slices(ROWS_PER_SLICE)) {
      const [subjects, objects] = ([0, 1] as const).map((end) =>
        pool.textsOf(slice.column(end).map((number) => Math.max(number, 0))),
      );
      const described = new Map<number, ReturnType<typeof describe>>();
      let row = 0;
      slice.forEach((subject, object, context) => {
        if (!described.has(context)) described.set(context, describe(contexts[context]!));
        const [shape, graph, remarks] = described.get(context)!;
        writeRecord(this.spill, pile, shape, [
          subject < 0 ? blankAt(subject) : subjects!.span(row),
          object < 0 ? blankAt(object) : objects!.span(row),
          graph,
          remarks,
        ]);
        row++;
      });
    }
    return [...shapes.values()].map((shape) => this.shapes[shape]!);
  }

  *blocks(): Generator<Block> {
    for (let pile = 0; pile < this.scopes.length; pile++) yield* this.blocksOf(pile);
  }

  /** Moves a pile back into memory. `check` is called as that goes on. */
  takeBack(pile: number, into: Held, check: () => void): void {
    this.load(this.blocksOf(pile), into, check);
    this.spill.drop(pile);
  }

  /** Stages the statements of blocks that came from here. */
  load(blocks: Iterable<Block>, { statements, pool, contexts }: Held, check?: () => void): void {
    const known = new Map<number | string, number>();
    const contextOf = ({ view, shape, graph, remarks, end }: RecordReader): number => {
      const key = graph === end ? shape : `${shape} ${textOf({ view, start: graph, end })}`;
      if (known.has(key)) return known.get(key)!;
      const { source, predicate, set } = this.shapes[shape]!;
      const [confidence, disputed, slots]: Remarks =
        remarks === end ? [1, false, ''] : JSON.parse(textOf({ view, start: remarks, end }));
      known.set(key, contexts.length);
      contexts.push({
        predicate: pool.addText(predicate),
        graph: graph === remarks ? NO_GRAPH : pool.add(view, graph, remarks, hashBytes(view, graph, remarks)),
        source: pool.addText(source),
        curated: false,
        confidence,
        disputed,
        set: set === undefined ? NO_SET : pool.addText(set),
        slots,
      });
      return contexts.length - 1;
    };
    for (const block of blocks) {
      for (const record = new RecordReader(block); record.next();) {
        const { view, subject, object, graph } = record;
        statements.push(
          pool.add(view, subject, object, hashBytes(view, subject, object)),
          pool.add(view, object, graph, hashBytes(view, object, graph)),
          contextOf(record),
        );
      }
      check?.();
    }
  }

  /** Gives up the statements, and keeps the shapes. */
  close(): void {
    this.spill.close();
  }

  private *blocksOf(pile: number): Generator<Block> {
    const scope = this.scopes[pile];
    for (const block of this.spill.blocks(pile)) {
      for (const record = new RecordReader(block); scope !== undefined && record.next();) {
        const { view, subject, object, graph, remarks } = record;
        for (const start of graph === remarks ? [subject, object] : [subject, object, graph])
          fillScope(view, start, scope);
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
