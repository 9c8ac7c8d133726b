import { sortedDistinct } from '../collections/int-list.js';
import type { Triples } from '../collections/triples.js';
import { rowsOf } from './describe.js';
import type { View } from './index/view.js';

/** Stored statements by term id. A part that is absent matches anything. */
export interface Selection {
  /** Loaded in the node table, as are `objects`. */
  subjects?: ArrayLike<number>;
  objects?: ArrayLike<number>;
  predicate?: number;
  graph?: number;
  source?: number;
  /** Takes statements that differ only in their graph for one. */
  ignoreGraphs?: boolean;
}

export function usesOf(view: View, terms: ArrayLike<number> | undefined): number {
  return terms ? Array.from(terms).reduce((sum, term) => sum + view.nodes.usesOf(term), 0) : Infinity;
}

/** The selected statements in batches, with their contexts loaded. A quad comes once, however many sources assert it. */
export async function* select(view: View, selection: Selection): AsyncGenerator<Triples> {
  const { statements } = view;
  const { subjects, objects, ignoreGraphs } = selection;
  const facets = (['source', 'graph', 'predicate'] as const).filter((facet) => selection[facet] !== undefined);
  const fits = (context: number): boolean =>
    facets.every((facet) => statements.context(context)[facet] === selection[facet]);
  const quadOf = (context: number): string => {
    const { predicate, graph } = statements.context(context);
    return `${predicate} ${ignoreGraphs ? 0 : graph}`;
  };
  /** Takes a batch in which statements with the same two ends are neighbours. */
  const firstOfEachQuad = async (batch: Triples): Promise<Triples> => {
    await statements.loadContexts(batch);
    let [lastSubject, lastObject, firstContext] = [0, 0, 0];
    let seen: Set<string> | undefined;
    return batch.filter((subject, object, context) => {
      if (facets.length > 0 && !fits(context)) return false;
      if (subject === lastSubject && object === lastObject) {
        seen ??= new Set([quadOf(firstContext)]);
        return seen.size < seen.add(quadOf(context)).size;
      }
      [lastSubject, lastObject, firstContext, seen] = [subject, object, context, undefined];
      return true;
    });
  };

  if (subjects || objects) {
    const bySubject = usesOf(view, subjects) <= usesOf(view, objects);
    const [scanned, checked] = bySubject ? [subjects!, objects] : [objects!, subjects];
    const others = checked && new Set(Array.from(checked));
    for await (const rows of rowsOf(
      view,
      bySubject ? statements.bySubject : statements.byObject,
      sortedDistinct(scanned),
    )) {
      const batch = others ? rows.filter((_term, other) => others.has(other)) : rows;
      yield await firstOfEachQuad(bySubject ? batch : batch.reordered(1, 0, 2));
    }
  } else if (facets.length === 0) {
    for await (const batch of statements.bySubject.between()) yield await firstOfEachQuad(batch);
  } else {
    const facet = facets.find((one) => selection[one] !== 0) ?? facets[0]!;
    const quads = new Set<string>();
    for (const context of (await statements.contextsWith(facet, selection[facet]!)).filter(fits)) {
      const mayRepeat = quads.size === quads.add(quadOf(context)).size;
      for await (const batch of statements.streamContext(context)) {
        const firsts = mayRepeat ? await firstOfEachQuad(await statements.bySubject.withPairs(batch)) : batch;
        yield firsts.filter((_subject, _object, own) => own === context);
      }
    }
  }
}
