function terms<Name extends string>(namespace: string, ...names: Name[]): Readonly<Record<Name, string>> {
  return Object.fromEntries(names.map((name) => [name, namespace + name])) as Record<Name, string>;
}

export const NAMESPACES = {
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
  rdfs: 'http://www.w3.org/2000/01/rdf-schema#',
  owl: 'http://www.w3.org/2002/07/owl#',
  xsd: 'http://www.w3.org/2001/XMLSchema#',
  skos: 'http://www.w3.org/2004/02/skos/core#',
  foaf: 'http://xmlns.com/foaf/0.1/',
  schema: 'http://schema.org/',
  dcterms: 'http://purl.org/dc/terms/',
  referent: 'https://w3id.org/referent#',
} as const;

export const RDF = terms(NAMESPACES.rdf, 'type', 'first', 'rest', 'nil', 'langString', 'JSON');
export const RDFS = terms(NAMESPACES.rdfs, 'label', 'seeAlso');
export const XSD = terms(NAMESPACES.xsd, 'string', 'boolean', 'integer', 'double', 'date');
export const OWL = terms(
  NAMESPACES.owl,
  'sameAs',
  'differentFrom',
  'AllDifferent',
  'members',
  'distinctMembers',
  'Axiom',
  'annotatedSource',
  'annotatedProperty',
  'annotatedTarget',
);
export const SKOS = terms(NAMESPACES.skos, 'exactMatch', 'closeMatch', 'broadMatch', 'narrowMatch', 'relatedMatch');
export const FOAF = terms(NAMESPACES.foaf, 'Document', 'homepage', 'page', 'primaryTopic', 'isPrimaryTopicOf');

/** Kept in step with vocab/referent.ttl by a test. */
export const REFERENT = terms(
  NAMESPACES.referent,
  'Thing',
  'PhysicalThing',
  'AbstractThing',
  'Document',
  'Preferred',
  'mintKey',
  'candidate',
  'dismissed',
);
