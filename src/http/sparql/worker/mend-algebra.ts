import type * as RDF from '@rdfjs/types';
import { DataFactory } from 'n3';
import { type AlgebraNode, callOf, type ExtensionFunctions, nodesOf, replaceNode } from './nodes.js';

// Comunica answers some queries wrongly. Each of these writes such a query in a form that it gets right.

const { literal, namedNode, variable } = DataFactory;

const termOf = (term: RDF.Term): AlgebraNode => ({ type: 'expression', subType: 'term', term });
const operatorOf = (operator: string, ...args: AlgebraNode[]): AlgebraNode => ({
  type: 'expression',
  subType: 'operator',
  operator,
  args,
});
const filterOf = (input: unknown, expression: AlgebraNode): AlgebraNode => ({ type: 'filter', input, expression });
const extendOf = (input: unknown, name: unknown, expression: AlgebraNode): AlgebraNode => ({
  type: 'extend',
  input,
  variable: name,
  expression,
});

/** No query can spell such a name. */
const hiddenVariable = (name: string): RDF.Variable => variable(`${name} hidden`);
const isVariable = (term: unknown): term is RDF.Variable => (term as RDF.Term | undefined)?.termType === 'Variable';
const variablesMatchedIn = (tree: unknown): string[] =>
  nodesOf(tree).flatMap(({ subject, predicate, object, graph }) =>
    [subject, predicate, object, graph].filter(isVariable).map(({ value }) => value),
  );

const mentions = (tree: AlgebraNode, name: string): boolean =>
  nodesOf(tree).some((node) =>
    Object.values(node)
      .flat()
      .some((part) => isVariable(part) && part.value === name),
  );

/** Whether every solution binds a variable, and so does each pattern that a filter on it would be pushed into. */
function takesFilter(node: AlgebraNode, name: string): boolean {
  const inputs = [node.input ?? []].flat() as AlgebraNode[];
  if (!mentions(node, name) || node.type === 'group') return false;
  if (node.type === 'bgp' || node.type === 'pattern') return true;
  if (node.type === 'path')
    return !isVariable(node.graph) && !nodesOf(node).some(({ type }) => type.startsWith('Zero'));
  if (node.type === 'join') return inputs.every((input) => !mentions(input, name) || takesFilter(input, name));
  if (node.type === 'union') return inputs.every((input) => takesFilter(input, name));
  if (node.type === 'project' && !mentions({ type: '', variables: node.variables }, name)) return false;
  return inputs.length > 0 && takesFilter(inputs[0]!, name);
}

/** It pushes `?x = constant` down, and loses it wherever `?x` is unbound. `IN` means the same, and stays where it is. */
function keepEqualityInPlace({ input, expression }: AlgebraNode): void {
  for (const test of nodesOf(expression).filter(({ operator }) => operator === '=')) {
    const terms = (test.args as AlgebraNode[]).map(({ term }) => term);
    if (
      terms.every(Boolean) &&
      terms.some((term) => isVariable(term) && !takesFilter(input as AlgebraNode, term.value))
    )
      test.operator = 'in';
  }
}

/** It finds only the cycles of one step in `?x :p+ ?x`. */
function openCycle(path: AlgebraNode, at: number): void {
  if (!isVariable(path.subject) || !path.subject.equals(path.object as RDF.Term)) return;
  const end = hiddenVariable(`end ${at}`);
  replaceNode(path, filterOf({ ...path, object: end }, operatorOf('sameterm', termOf(path.subject), termOf(end))));
}

/** Inside `GRAPH ?g`, it takes away what any graph matches. */
function keepMinusInGraph(minus: AlgebraNode): void {
  const [left, right] = (minus.input as AlgebraNode[]).map(variablesMatchedIn) as [string[], string[]];
  const graph = (minus.graphScopeVar as RDF.Variable | undefined)?.value;
  if (left.some((name) => name !== graph && right.includes(name))) delete minus.graphScopeVar;
}

const AS_LITERAL = 'urn:referent:as-literal';
const AS_TERM = 'urn:referent:as-term';
const ENCODE = 'urn:referent:encode';
/** These sort before the datatypes of real literals, as blank nodes and IRIs do before literals. */
const STAND_IN_TYPES = { BlankNode: namedNode('a:blank'), NamedNode: namedNode('a:iri') };

/** Its MIN and MAX take only literals. */
function compareAnyTerms(group: AlgebraNode): void {
  let mended = { ...group };
  for (const aggregate of group.aggregates as AlgebraNode[]) {
    if (aggregate.aggregator !== 'min' && aggregate.aggregator !== 'max') continue;
    const [result, standIn] = [aggregate.variable, hiddenVariable((aggregate.variable as RDF.Variable).value)];
    Object.assign(aggregate, { variable: standIn, expression: callOf(AS_LITERAL, aggregate.expression) });
    mended = extendOf(mended, result, callOf(AS_TERM, termOf(standIn)));
  }
  replaceNode(group, mended);
}

/** It applies LIMIT to the triples, and describes everything for an unbound variable. So it gets one that is always bound. */
function describeSolutions(root: AlgebraNode): void {
  const describe = (root.type === 'slice' ? root.input : root) as AlgebraNode;
  if (describe.type !== 'describe') return;
  const terms = describe.terms as RDF.Term[];
  const [variables, constants] = [terms.filter(isVariable), terms.filter((term) => !isVariable(term))];
  const all = { type: 'project', input: describe.input, variables };
  const solutions = root.type === 'slice' ? { ...root, input: all } : all;
  const described = hiddenVariable('described');
  const each = { type: 'union', input: variables.map((one) => extendOf(solutions, described, termOf(one))) };
  const bound = filterOf(each, operatorOf('bound', termOf(described)));
  const input = { type: 'distinct', input: { type: 'project', input: bound, variables: [described] } };
  replaceNode(root, variables.length > 0 ? { type: 'describe', input, terms: [...constants, described] } : describe);
}

const MENDS: Record<string, (node: AlgebraNode, at: number) => void> = {
  filter: keepEqualityInPlace,
  path: openCycle,
  minus: keepMinusInGraph,
  group: compareAnyTerms,
  // Its own leaves "/", "&" and the other reserved characters as they are. CONCAT lets only strings through.
  expression: (node) =>
    node.operator === 'encode_for_uri' &&
    replaceNode(node, callOf(ENCODE, operatorOf('concat', ...(node.args as AlgebraNode[])))),
};

const FUNCTIONS: ExtensionFunctions = {
  async [AS_LITERAL]([term]) {
    const { termType, value } = term!;
    return termType === 'NamedNode' || termType === 'BlankNode' ? literal(value, STAND_IN_TYPES[termType]) : term!;
  },
  async [AS_TERM]([term]) {
    const { datatype, value } = term as RDF.Literal;
    if (STAND_IN_TYPES.BlankNode.equals(datatype)) return DataFactory.blankNode(value);
    return STAND_IN_TYPES.NamedNode.equals(datatype) ? namedNode(value) : term!;
  },
  async [ENCODE]([term]) {
    const escaped = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
    return literal(encodeURIComponent(term!.value).replace(/[!'()*]/g, escaped));
  },
};

/** Gives the functions that the changed query calls. */
export function mendAlgebra(operation: AlgebraNode): ExtensionFunctions {
  [...new Set(nodesOf(operation))].forEach((node, at) => MENDS[node.type]?.(node, at));
  describeSolutions(operation);
  return FUNCTIONS;
}
