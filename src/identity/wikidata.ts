// https://www.mediawiki.org/wiki/Wikibase/Indexing/RDF_Dump_Format

/**
 * By authority rule, the properties whose value identifies the item itself. The value's form alone cannot tell this:
 * the identifier of an encyclopedia's article about a person is published as a DOI too.
 */
const IDENTIFIER_PROPERTIES = {
  geonames: 'P1566',
  pleiades: 'P1584',
  viaf: 'P214',
  gnd: 'P227',
  loc: 'P244',
  orcid: 'P496',
  doi: 'P356',
  isni: 'P213',
  ror: 'P6782',
  // AAT, ULAN and TGN
  getty: 'P1014 P245 P1667',
  // GO, ChEBI, DOID, Mondo, Uberon, HPO and CL
  obo: 'P686 P683 P699 P5270 P1554 P3841 P7963',
  freebase: 'P646',
  mesh: 'P486',
  // Artist, work, release group, label, area and place
  musicbrainz: 'P434 P435 P436 P966 P982 P1004',
  bnf: 'P268',
  idref: 'P269',
  ndl: 'P349',
  libris: 'P906',
};

/** Exact match, and the identifiers as URIs (`wdtn:`). Wikidata gives both only for statements of the best rank. */
export const WIKIDATA_LINKS: readonly string[] = [
  'http://www.wikidata.org/prop/direct/P2888',
  ...Object.values(IDENTIFIER_PROPERTIES)
    .flatMap((properties) => properties.split(' '))
    .map((property) => `http://www.wikidata.org/prop/direct-normalized/${property}`),
];

export const INSTANCE_OF = 'http://www.wikidata.org/prop/direct/P31';
export const DIFFERENT_FROM = 'http://www.wikidata.org/prop/direct/P1889';
export const HUMAN = 'http://www.wikidata.org/entity/Q5';
