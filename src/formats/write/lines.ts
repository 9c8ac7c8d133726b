import { toNTriples } from '../term-text.js';
import type { Writer } from './writer.js';

/** N-Quads, or N-Triples. */
export function lineWriter({ graphs }: { graphs: boolean }): Writer {
  return {
    write(quads) {
      let text = '';
      for (const [subject, predicate, object, graph] of quads) {
        const end = graphs && graph !== '' ? ` ${toNTriples(graph)} .\n` : ' .\n';
        text += `${toNTriples(subject)} <${predicate}> ${toNTriples(object)}${end}`;
      }
      return text;
    },
  };
}
