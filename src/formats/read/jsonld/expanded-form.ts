import type { BaseQuad, NamedNode, Term } from '@rdfjs/types';
import { RDF } from '../../../common/vocabulary.js';
import { labellingFactory } from '../term-factory.js';
import type { VagueReferences } from '../vague-reference.js';
import { canonicalJson, datatypeOf, lexicalForm, type Scalar } from './native-values.js';
import { NEST, original, vagueFormOf } from './stand-ins.js';

interface ValueObject {
  '@value': Scalar;
  /** A list of types is not valid, but the processor lets it through. */
  '@type'?: string | string[];
  '@language'?: string;
}

type Properties = Record<string, object[]>;

/** The processor gives null for a type that looks like a keyword. */
type Iri = string | null;

interface NodeObject {
  '@id'?: Iri;
  '@type'?: Iri[];
  '@reverse'?: Properties;
  '@graph'?: object[];
  '@included'?: object[];
  [NEST]?: NodeObject[];
}

const NONE: never[] = [];
const NODE_KEYWORDS = new Set(['@id', '@type', '@reverse', '@graph', '@included', '@index', NEST]);

/**
 * Gives the statements of one document in expanded form: https://www.w3.org/TR/json-ld11-api/#rdf-serialization-deserialization-algorithms
 * The processor's own conversion takes quadratic time for a property with many values, and drops bad statements unseen.
 */
export class ExpandedForm {
  readonly #factory = labellingFactory();

  constructor(
    private readonly add: (quad: BaseQuad) => void,
    /** Gets the keywords that mean nothing where they stand. */
    private readonly unusedKeys: Set<string>,
    private readonly vague: VagueReferences,
  ) {}

  read(objects: object[], graph: Term = this.#factory.defaultGraph()): void {
    for (const object of objects) this.#termOf(object, graph);
  }

  #termOf(object: object, graph: Term): Term {
    if ('@value' in object) return this.#literalOf(object as ValueObject);
    return '@list' in object ? this.#readList(object['@list'] as object[], graph) : this.#readNode(object, graph);
  }

  #idOf(node: NodeObject): Term | undefined {
    if (node['@id'] !== undefined) return this.#resourceOf(node['@id']);
    return node[NEST]?.map((nested) => this.#idOf(nested)).find(Boolean);
  }

  #readNode(node: NodeObject, graph: Term, id = this.#idOf(node) ?? this.#factory.blankNode()): Term {
    for (const type of node['@type'] ?? NONE) this.#state(id, RDF.type, this.#resourceOf(type), graph);
    for (const key in node) {
      if (NODE_KEYWORDS.has(key)) continue;
      if (key.startsWith('@')) this.unusedKeys.add(key);
      else for (const value of (node as Properties)[key]!) this.#state(id, key, this.#termOf(value, graph), graph);
    }
    for (const key in node['@reverse'])
      for (const value of node['@reverse'][key]!) this.#state(this.#termOf(value, graph), key, id, graph);
    for (const nested of node[NEST] ?? NONE) this.#readNode(nested, graph, id);
    this.read(node['@included'] ?? NONE, graph);
    this.read(node['@graph'] ?? NONE, id);
    return id;
  }

  #readList(items: object[], graph: Term): Term {
    const cells = [...items.map(() => this.#factory.blankNode()), this.#iriOf(RDF.nil)];
    items.forEach((item, at) => {
      this.#state(cells[at]!, RDF.first, this.#termOf(item, graph), graph);
      this.#state(cells[at]!, RDF.rest, cells[at + 1]!, graph);
    });
    return cells[0]!;
  }

  /** RDF 1.1 has no base direction, and the conversion leaves it out. */
  #literalOf({ '@value': value, '@type': type, '@language': language }: ValueObject): Term {
    if (type === '@json') return this.#factory.literal(canonicalJson(value), this.#iriOf(RDF.JSON));
    const datatype = Array.isArray(type) ? type.join(' ') : (type ?? datatypeOf(value));
    const tag = datatype === undefined ? original(language ?? '') : this.#iriOf(datatype);
    return this.#factory.literal(original(lexicalForm(value, datatype)), tag);
  }

  #resourceOf(iri: Iri): Term {
    return iri?.startsWith('_:') ? this.#factory.blankNode(original(iri).slice(2)) : this.#iriOf(iri ?? '@…');
  }

  #iriOf(iri: string): NamedNode {
    return this.vague.mark(vagueFormOf(iri), this.#factory.namedNode(original(iri)));
  }

  #state(subject: Term, predicate: string, object: Term, graph: Term): void {
    this.add({ subject, predicate: this.#resourceOf(predicate), object, graph } as BaseQuad);
  }
}
