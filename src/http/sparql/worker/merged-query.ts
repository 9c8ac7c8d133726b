import type * as RDF from '@rdfjs/types';
import { DataFactory } from 'n3';
import type { RegistrySnapshot } from '../../../registry/query/snapshot.js';
import { type AlgebraNode, callOf, type ExtensionFunctions, nodesOf, replaceNode } from './nodes.js';

/** The function that is put around `IRI(…)`. */
const PREFERRED = 'urn:referent:preferred';
const COMPARISONS = new Set(['=', '!=', 'in', 'notin', 'sameterm']);

/** Where a term sits in the algebra. */
type Place = [holder: Record<string, unknown>, part: string];

const termAt = ([holder, part]: Place): RDF.Term | undefined => holder[part] as RDF.Term | undefined;
const isPattern = ({ type }: AlgebraNode): boolean => type === 'pattern' || type === 'path';
const placesIn = (holder: object, parts: string[]): Place[] => parts.map((part) => [holder as Place[0], part]);

/** The variables that stand only for predicates or graphs, which the merged view leaves as they were asserted. */
function unmergedVariables(patterns: AlgebraNode[]): Set<string> {
  const namesAt = (...parts: string[]): string[] =>
    patterns
      .flatMap((pattern) => placesIn(pattern, parts).map(termAt))
      .flatMap((term) => (term?.termType === 'Variable' ? term.value : []));
  const ends = new Set(namesAt('subject', 'object'));
  return new Set(namesAt('predicate', 'graph').filter((name) => !ends.has(name)));
}

/** The expressions that give a predicate, a graph or a datatype, or are compared with one. */
function unmergedExpressions(nodes: AlgebraNode[], variables: Set<string>): Set<AlgebraNode> {
  const isUnmerged = (term: unknown): boolean =>
    (term as RDF.Term | undefined)?.termType === 'Variable' && variables.has((term as RDF.Term).value);
  const roots = nodes.flatMap(({ type, operator, args = [], variable, expression }) => {
    if (type === 'extend') return isUnmerged(variable) ? [expression] : [];
    if (operator === 'strdt') return (args as AlgebraNode[]).slice(1);
    const comparesUnmerged =
      COMPARISONS.has(operator as string) &&
      (args as AlgebraNode[]).some((one) => isUnmerged(one.term) || one.operator === 'datatype');
    return comparesUnmerged ? args : [];
  });
  return new Set(nodesOf(roots));
}

function placesOfResources(node: AlgebraNode, unmerged: Set<string>): Place[] {
  if (isPattern(node)) return placesIn(node, ['subject', 'object']);
  if (node.type === 'describe') return placesIn(node.terms as object, Object.keys(node.terms as object));
  if (node.type !== 'values') return node.subType === 'term' ? [[node, 'term']] : [];
  const names = (node.variables as RDF.Variable[]).map(({ value }) => value).filter((name) => !unmerged.has(name));
  return (node.bindings as object[]).flatMap((row) => placesIn(row, names));
}

/**
 * The merged view gives preferred URIs, and joins and filters compare terms as they are. So each URI that stands for
 * a resource in the query is replaced by its preferred one. Gives the functions that the changed query calls.
 */
export async function preferUris(operation: AlgebraNode, snapshot: RegistrySnapshot): Promise<ExtensionFunctions> {
  const all = nodesOf(operation);
  const variables = unmergedVariables(all.filter(isPattern));
  const unmerged = unmergedExpressions(all, variables);
  const nodes = [...new Set(all)].filter((node) => !unmerged.has(node));
  const places = nodes
    .flatMap((node) => placesOfResources(node, variables))
    .filter((place) => termAt(place)?.termType === 'NamedNode');
  const preferred = await snapshot.preferred(places.map((place) => termAt(place)!.value));
  places.forEach(([holder, part], i) => (holder[part] = DataFactory.namedNode(preferred[i]!)));

  for (const node of nodes.filter(({ operator }) => operator === 'iri' || operator === 'uri'))
    replaceNode(node, callOf(PREFERRED, { ...node }));
  return { [PREFERRED]: async ([term]) => DataFactory.namedNode((await snapshot.preferred([term!.value]))[0]!) };
}
