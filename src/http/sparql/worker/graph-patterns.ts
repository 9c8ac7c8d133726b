import { Problem } from '../../../protocol/problems.js';
import { type AlgebraNode, nodesOf } from './nodes.js';

// The algebra has no GRAPH: it only gives the graph's name to each triple pattern inside.

const isPattern = (node: AlgebraNode, subType: string): boolean => node.type === 'pattern' && node.subType === subType;

/** Whether every solution of a group has matched a triple. */
const needsTriple = (group: AlgebraNode): boolean =>
  (group.patterns as AlgebraNode[]).some(
    (node) =>
      isPattern(node, 'bgp') ||
      (isPattern(node, 'group') && needsTriple(node)) ||
      (isPattern(node, 'union') && (node.patterns as AlgebraNode[]).every(needsTriple)),
  );

/**
 * Makes a GRAPH that needs no triple ask for the graph itself, as `GRAPH ?g {}` does to list them. `parse` gives the
 * syntax tree of a query.
 */
export function mendGraphPatterns(syntax: object, parse: (query: string) => object): void {
  const firstIn = (tree: object, subType: string): AlgebraNode =>
    nodesOf(tree).find((node) => isPattern(node, subType))!;
  for (const graph of nodesOf(syntax).filter((node) => isPattern(node, 'graph'))) {
    const name = graph.name as AlgebraNode;
    const variable = name.subType === 'variable' && `?${name.value}`;
    // Such a subquery would read all the graphs at once.
    const readsTriples = (node: AlgebraNode): boolean => node.type === 'query' && firstIn(node, 'bgp') !== undefined;
    if (variable && nodesOf(graph.patterns).some(readsTriples)) {
      const problem = `GRAPH ${variable} cannot be put around a subquery. Put it inside the subquery.`;
      throw new Problem('invalid-request', problem);
    }
    if (needsTriple(graph)) continue;
    const anyTriple = `GRAPH ${variable || '?g'} { ?in_graph_s ?in_graph_p ?in_graph_o }`;
    const test = variable ? `{ SELECT DISTINCT ${variable} { ${anyTriple} } }` : `FILTER EXISTS { ${anyTriple} }`;
    const group = firstIn(parse(`ASK { ${test} }`), 'group');
    firstIn(group, 'graph').name = name;
    graph.patterns = [group.patterns, graph.patterns].flat();
  }
}
