import type * as RDF from '@rdfjs/types';
import { DataFactory } from 'n3';

/** By IRI. */
export type ExtensionFunctions = Record<string, (terms: RDF.Term[]) => Promise<RDF.Term>>;

/** An operation or expression of the SPARQL algebra. Code that walks it looks only at the parts that it knows. */
export interface AlgebraNode {
  type: string;
  [part: string]: unknown;
}

/** Parents first. */
export function nodesOf(value: unknown, found: AlgebraNode[] = []): AlgebraNode[] {
  if (typeof value !== 'object' || value === null) return found;
  if (typeof (value as AlgebraNode).type === 'string') found.push(value as AlgebraNode);
  for (const part of Object.values(value)) nodesOf(part, found);
  return found;
}

/** Changes a node in place, so that its parent need not be known. */
export function replaceNode(node: AlgebraNode, replacement: AlgebraNode): void {
  const parts = { ...replacement };
  for (const part of Object.keys(node)) delete node[part];
  Object.assign(node, parts);
}

export const callOf = (name: string, argument: unknown): AlgebraNode => ({
  type: 'expression',
  subType: 'named',
  name: DataFactory.namedNode(name),
  args: [argument],
});
