import { toNTriples } from '../../formats/term-text.js';
import type { Statement } from '../../registry/types.js';
import { NAMESPACES } from '../../common/vocabulary.js';

const KNOWN_NAMESPACES = Object.entries(NAMESPACES);

/** A term of a well-known vocabulary as a CURIE, and any other as N-Triples has it. */
export function shortTerm(term: string): string {
  const known = KNOWN_NAMESPACES.find(([, namespace]) => term.startsWith(namespace));
  return known ? `${known[0]}:${term.slice(known[1].length)}` : toNTriples(term);
}

export function provenance({ sources = [], moreSources, confidence = 1, curated }: Partial<Statement>): string {
  const remarks = [sources.join(', ') + (moreSources ? ` and ${moreSources} more` : '')];
  if (curated && remarks[0] !== 'curated') remarks.push('curated');
  if (confidence < 1) remarks.push(`confidence ${confidence}`);
  return `[${remarks.join('; ')}]`;
}

export function statementLine(statement: Statement): string {
  const { subject, predicate, object, graph } = statement;
  const terms = [subject, predicate, object, ...(graph ? [graph] : [])];
  return `${terms.map(shortTerm).join(' ')}  ${provenance(statement)}`;
}
