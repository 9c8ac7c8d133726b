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
