import type { Quad, Quad_Graph, Term } from '@rdfjs/types';
import { pushTo } from '../../../collections/maps.js';
import { RDF } from '../../../common/vocabulary.js';
import { isUnlabelled, termFactory } from '../term-factory.js';

/** The parser puts the cells of every list in the default graph. This holds them back, to follow their list's owner. */
export class ListCells {
  readonly #cells = new Map<string, Quad[]>();
  /** Unlabelled objects in named graphs: any may be the head of a list. */
  readonly #heads: [head: Term, graph: Quad_Graph][] = [];

  /** Returns whether the statement was held back. */
  hold(quad: Quad): boolean {
    const { subject, predicate, object, graph } = quad;
    if (graph.termType !== 'DefaultGraph') {
      if (isUnlabelled(object)) this.#heads.push([object, graph]);
      return false;
    }
    if (!isUnlabelled(subject) || (predicate.value !== RDF.first && predicate.value !== RDF.rest)) return false;
    pushTo(this.#cells, subject.value, quad);
    return true;
  }

  /** Call it at the end of the document. */
  *release(): Generator<Quad> {
    for (const [cell, graph] of this.#heads) {
      for (const { subject, predicate, object } of this.#cells.get(cell.value) ?? []) {
        if (isUnlabelled(object)) this.#heads.push([object, graph]);
        yield termFactory.quad(subject, predicate, object, graph);
      }
      this.#cells.delete(cell.value);
    }
    for (const quads of this.#cells.values()) yield* quads;
  }
}
