import type { TextQuad } from '../types.js';

export interface Writer {
  /** The text of the next statements, of which there is at least one. */
  write(quads: TextQuad[]): string;
  end?(): string;
}

const [SUBJECT, GRAPH] = [0, 3];

function* runs(quads: TextQuad[], position: number): Generator<[shared: string, quads: TextQuad[]]> {
  let start = 0;
  for (let end = 1; end <= quads.length; end++) {
    const shared = quads[start]![position]!;
    if (quads[end]?.[position] === shared) continue;
    yield [shared, quads.slice(start, end)];
    start = end;
  }
}

/** Neighbouring statements that share a subject. Nothing is sorted, so that writing needs no memory. */
export const subjectRuns = (quads: TextQuad[]): ReturnType<typeof runs> => runs(quads, SUBJECT);

export const graphRuns = (quads: TextQuad[]): ReturnType<typeof runs> => runs(quads, GRAPH);
