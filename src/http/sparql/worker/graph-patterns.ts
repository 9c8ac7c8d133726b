import { Problem } from '../../../protocol/problems.js';
import { type AlgebraNode, nodesOf } from './nodes.js';

// The algebra has no GRAPH: it only gives the graph's name to each triple pattern inside.

const isPattern = (node: AlgebraNode, subType: string): boolean => node.type === 'pattern' && node.subType === subType;

/**
 * Makes a GRAPH with no triple pattern ask for the graph, as `GRAPH ?g {}` does to list them. `parse` gives the syntax
 * tree of a query.
 */
export function mendGraphPatterns(syntax: object, parse: (query: string) => object): void {
  const firstIn = (tree: object, subType: string): AlgebraNode =>
    nodesOf(tree).find((node) => isPattern(node, subType))!;
  for (const graph of nodesOf(syntax).filter((node) => isPattern(node, 'graph'))) {
    const [name, inside] = [graph.name as AlgebraNode, nodesOf(graph.patterns)];
    const variable = name.subType === 'variable' && `?${name.value}`;
    if (variable && inside.some(({ type }) => type === 'query')) {
      const problem = `A subquery inside GRAPH ${variable} is not supported. Put the GRAPH inside the subquery.`;
      throw new Problem('invalid-request', problem);
    }
    if (inside.some((node) => isPattern(node, 'bgp'))) continue;
    const anyTriple = `GRAPH ${variable || '?g'} { ?in_graph_s ?in_graph_p ?in_graph_o }`;
    const test = variable ? `{ SELECT DISTINCT ${variable} { ${anyTriple} } }` : `FILTER EXISTS { ${anyTriple} }`;
    const group = firstIn(parse(`ASK { ${test} }`), 'group');
    firstIn(group, 'graph').name = name;
    Object.assign(graph, { subType: 'group', patterns: [...(group.patterns as object[]), { ...graph }] });
  }
}
