import type { Triples } from '../../collections/triples.js';
import type { View } from '../index/view.js';
import type { Statement } from '../types.js';
import type { TextQuad } from '../../formats/types.js';

/** Stored statements for a reader: each quad once, in the order given, with all of its sources. */
export async function presentStatements(view: View, stored: Triples): Promise<Statement[]> {
  const { terms, statements, meanings } = view;
  const contexts = await statements.loadContexts(stored);
  await meanings.loadContexts(contexts);
  await terms.load(contexts.map((id) => statements.context(id).graph).filter((graph) => graph !== 0));
  await view.loadTexts(stored);
  const quads = new Map<string, Statement>();
  stored.forEach((subject, object, context) => {
    const { predicate, graph, confidence, curated } = statements.context(context);
    const key = `${subject} ${predicate} ${object} ${graph}`;
    const known = quads.get(key);
    quads.set(key, {
      subject: terms.text(subject),
      predicate: terms.text(predicate),
      object: terms.text(object),
      ...(graph !== 0 && { graph: terms.text(graph) }),
      sources: [...new Set([...(known?.sources ?? []), meanings.sourceOf(context)])].sort(),
      confidence: Math.max(known?.confidence ?? 0, confidence),
      curated: known?.curated || curated,
    });
  });
  return [...quads.values()];
}

export const quadOf = ({ subject, predicate, object, graph = '' }: Statement): TextQuad => [
  subject,
  predicate,
  object,
  graph,
];
