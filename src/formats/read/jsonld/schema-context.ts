import { NAMESPACES } from '../../../common/vocabulary.js';
import { DATE_PROPERTIES, IRI_PROPERTIES, OTHER_TERMS } from './schema-terms.js';

export const SCHEMA_CONTEXT_URL = /^https?:\/\/(?:www\.)?schema\.org(?:\/(?:docs\/jsonldcontext\.json(?:ld)?)?)?#?$/i;

const { rdf, rdfs, owl, xsd, skos, foaf, schema, dcterms } = NAMESPACES;

/** The part of the context that the vocabulary does not give, as in release 29.0. */
const KEYWORDS_AND_PREFIXES = {
  '@vocab': schema,
  id: '@id',
  type: '@type',
  HTML: { '@id': `${rdf}HTML` },
  ...{ rdf, rdfs, owl, xsd, skos, foaf, schema, dcterms },
  brick: 'https://brickschema.org/schema/Brick#',
  csvw: 'http://www.w3.org/ns/csvw#',
  dc: 'http://purl.org/dc/elements/1.1/',
  dcam: 'http://purl.org/dc/dcam/',
  dcat: 'http://www.w3.org/ns/dcat#',
  dcmitype: 'http://purl.org/dc/dcmitype/',
  dct: dcterms,
  dctype: 'http://purl.org/dc/dcmitype/',
  doap: 'http://usefulinc.com/ns/doap#',
  odrl: 'http://www.w3.org/ns/odrl/2/',
  org: 'http://www.w3.org/ns/org#',
  prof: 'http://www.w3.org/ns/dx/prof/',
  prov: 'http://www.w3.org/ns/prov#',
  qb: 'http://purl.org/linked-data/cube#',
  sh: 'http://www.w3.org/ns/shacl#',
  sosa: 'http://www.w3.org/ns/sosa/',
  ssn: 'http://www.w3.org/ns/ssn/',
  time: 'http://www.w3.org/2006/time#',
  vann: 'http://purl.org/vocab/vann/',
  void: 'http://rdfs.org/ns/void#',
  xml: 'http://www.w3.org/XML/1998/namespace',
};

const definitions = (names: string, coercion?: object): [string, object][] =>
  names.match(/\S+/g)!.map((name) => [name, { '@id': schema + name, ...coercion }]);

const TERMS = new Map([
  ...definitions(OTHER_TERMS),
  ...definitions(IRI_PROPERTIES, { '@type': '@id' }),
  ...definitions(DATE_PROPERTIES, { '@type': `${schema}Date` }),
  // The original makes this an IRI, but a search box gives a template there, such as `/find?q={query}`, which is none.
  ...definitions('target'),
]);

/**
 * schema.org's context, with only the terms that a document mentions. The others cannot change its statements, and the
 * parser would spend longer on their three thousand definitions than on most documents.
 */
export class SchemaContext {
  readonly definitions: Record<string, unknown> = { ...KEYWORDS_AND_PREFIXES };

  /** Call it for every key and string in the document and its other contexts. */
  mention(word: string): void {
    const definition = TERMS.get(word);
    if (definition) this.definitions[word] = definition;
  }
}
