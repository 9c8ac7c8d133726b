import { inSlices } from '../../collections/maps.js';
import { TextList } from '../../collections/text-list.js';
import type { TextPool } from '../../collections/text-pool.js';
import type { Tuples } from '../../collections/tuples.js';
import type { Found, WholeDocument } from '../../formats/sssom/read-axioms.js';
import type { Annotation, TermText, TextQuad } from '../../formats/types.js';
import type { Context } from '../../store/layout/statement-table.js';

/** No pool's number, blank ones included. */
export const NO_GRAPH = 0x7fffffff;
export const NO_SET = -1;

const ROWS_PER_SLICE = 4096;

export interface StagedParts {
  statements: Tuples;
  pool: TextPool;
  contexts: Context[];
  start: { statement: number; context: number };
  add(quad: TextQuad, annotation?: Annotation): void;
}

/** The last document of a staging, once it has ended. Only the statements asked for become text. */
export class StagedDocument implements WholeDocument {
  constructor(private readonly parts: StagedParts) {}

  hasPredicate(predicate: TermText): boolean {
    const { pool, contexts, start } = this.parts;
    let number = -1;
    pool.findAll(TextList.of([predicate]), (_, found) => (number = found));
    return number !== -1 && contexts.slice(start.context).some((context) => context.predicate === number);
  }

  withPredicate(wanted: (predicate: TermText) => boolean): Found[] {
    const { pool, contexts, start, statements } = this.parts;
    const predicates = pool.textsOf(Int32Array.from(contexts.slice(start.context), ({ predicate }) => predicate));
    const isWanted = predicates.texts().map(wanted);
    return this.find((row) => isWanted[statements.at(row, 2) - start.context]!);
  }

  withSubjects(subjects: TermText[]): Found[] {
    const { pool, statements } = this.parts;
    const isWanted = new Uint8Array(pool.size);
    for (const subject of subjects) isWanted[pool.addText(subject)] = 1;
    return this.find((row) => isWanted[statements.at(row, 0)] === 1);
  }

  revise(removed: Set<number>, added: [TextQuad, Annotation?][]): void {
    const { statements, start, add } = this.parts;
    let kept = start.statement;
    for (let row = kept; row < statements.length; row++) {
      if (!removed.has(row)) statements.data.copyWithin(kept++ * 3, row * 3, row * 3 + 3);
    }
    statements.length = kept;
    for (const [quad, annotation] of added) add(quad, annotation);
  }

  private find(isWanted: (row: number) => boolean): Found[] {
    const { statements, pool, contexts, start } = this.parts;
    const shared = new Map<number, TermText>([[NO_GRAPH, '']]);
    const sharedText = (number: number): TermText =>
      shared.get(number) ?? shared.set(number, pool.textOf(number)).get(number)!;
    const rows: number[] = [];
    for (let row = start.statement; row < statements.length; row++) if (isWanted(row)) rows.push(row);
    const found: Found[] = [];
    for (const slice of inSlices(rows, ROWS_PER_SLICE)) {
      const [subjects, objects] = ([0, 1] as const).map((end) =>
        pool.textsOf(Int32Array.from(slice, (row) => statements.at(row, end))).texts(),
      );
      slice.forEach((row, i) => {
        const { predicate, graph } = contexts[statements.at(row, 2)]!;
        found.push({ row, quad: [subjects![i]!, sharedText(predicate), objects![i]!, sharedText(graph)] });
      });
    }
    return found;
  }
}
