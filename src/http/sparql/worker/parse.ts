import type * as RDF from '@rdfjs/types';
import { toAlgebra } from '@traqula/algebra-sparql-1-1';
import { Parser } from '@traqula/parser-sparql-1-1';
import { Problem } from '../../../protocol/problems.js';
import type { Dataset } from '../messages.js';
import { updateRefused } from '../refusals.js';
import { mendGraphPatterns } from './graph-patterns.js';
import { type AlgebraNode, nodesOf } from './nodes.js';

const parser = new Parser({ lexerConfig: { positionTracking: 'full' } });

export class UnparsedQuery extends Error {}

function syntaxOf(text: string, baseIRI: string, prefixes: Record<string, string>): ReturnType<Parser['parse']> {
  try {
    return parser.parse(text, { prefixes: { ...prefixes }, baseIRI });
  } catch (error) {
    throw new UnparsedQuery((error as Error).message);
  }
}

/** The variables of a syntax tree in the order that they are written. The algebra sorts those of `SELECT *` by name. */
const variablesIn = (syntax: unknown): string[] =>
  nodesOf(syntax).flatMap(({ type, subType, value }) =>
    type === 'term' && subType === 'variable' ? String(value) : [],
  );

/** Gives the query apart from its FROM clauses, and refuses any that would write or fetch. */
export function parseQuery(
  text: string,
  baseIri: string,
  prefixes: Record<string, string>,
): { operation: AlgebraNode; baseIri: string; dataset?: Dataset; columnOrder: string[] } {
  const syntax = syntaxOf(text, baseIri, prefixes);
  if (syntax.type !== 'query') {
    if (syntax.updates.some(({ operation }) => operation)) throw updateRefused();
    throw new Problem('invalid-request', 'The request has no query.');
  }
  mendGraphPatterns(syntax, (query) => parser.parse(query));
  const options = { quads: true, blankToVariable: true, prefixes: { ...prefixes }, baseIRI: baseIri };
  const root = toAlgebra(syntax, options) as unknown as AlgebraNode;
  if (nodesOf(root).some(({ type }) => type === 'service')) {
    throw new Problem('invalid-request', 'SERVICE is not supported, because this server fetches nothing.');
  }
  const base = syntax.context.findLast((definition) => definition.subType === 'base')?.value.value ?? baseIri;
  const isSelectAll = syntax.subType === 'select' && syntax.variables[0]?.type === 'wildcard';
  const columnOrder = isSelectAll ? variablesIn([syntax.where, syntax.values]) : [];
  if (root.type !== 'from') return { operation: root, baseIri: base, columnOrder };
  const uris = (graphs: unknown): string[] => (graphs as RDF.NamedNode[]).map(({ value }) => value);
  const dataset = { defaultGraphs: uris(root.default), namedGraphs: uris(root.named) };
  return { operation: root.input as AlgebraNode, baseIri: base, dataset, columnOrder };
}
