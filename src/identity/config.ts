import type { AuthorityRule } from '../uri/index.js';
import { FOAF, NAMESPACES, OWL, RDFS, REFERENT, SKOS } from '../common/vocabulary.js';
import { WIKIDATA_LINKS } from './wikidata.js';

/** Stored in the registry, so that every process agrees. */
export interface Config {
  /** Where the registry is served, with no final slash. */
  baseUrl: string | null;
  /** Minted URIs start with this, or else are `urn:uuid:`s. */
  mintNamespace: string | null;
  prefixes: Record<string, string>;
  rules: AuthorityRule[];
  disabledRules: string[];
  /** For a namespace, its other spellings, as `import --uri-synonyms` takes them from a prefix map. */
  uriSynonyms: Record<string, string[]>;
  linkPredicates: string[];
  /** Sources whose `schema:sameAs` means `owl:sameAs`. */
  schemaSameAsSources: string[];
  minConfidence: number;
  /** `careful` holds links that the evidence speaks against. `all` leaves that to explicit guards. */
  merging: 'careful' | 'all';
  /** Strongest first. A folder stands for every file in it. Sources not listed come after these. */
  sourcePriority: string[];
  uniqueNamespaces: string[];
  /** Most preferred first. */
  preferredNamespaces: string[];
  /** In these three, a class of schema.org, CIDOC-CRM or the GND stands for its subclasses too. */
  thingTypes: string[];
  documentTypes: string[];
  /** Books, articles and the like: things that may have a topic. Any other sign of being a document outweighs this. */
  workTypes: string[];
  /** Properties that join two things, and do not make them one. */
  thingProperties: string[];
  /** Properties whose object is a document about their subject, each with the role that the document is listed under. */
  pageProperties: Record<string, string>;
  /** Properties whose subject is a document about their object, likewise. */
  topicProperties: Record<string, string>;
  /** The subject is retired in favour of the object, a URI or a literal that names one. */
  replacedByProperties: string[];
  /** The object, a URI or a literal holding one, is retired in favour of the subject. */
  replacesProperties: string[];
  /** The subject is retired if the object is true. */
  deprecatedProperties: string[];
  labelProperties: string[];
}

/** Changing only these leaves the index as it is, unless a prefix changes what a stored URI means. */
export const UNINDEXED_SETTINGS: readonly (keyof Config)[] = ['baseUrl', 'mintNamespace', 'prefixes'];

export const within = (namespace: string, names: string): string[] => names.split(' ').map((name) => namespace + name);
const { schema, foaf, dcterms, skos } = NAMESPACES;
export const CRM = 'http://www.cidoc-crm.org/cidoc-crm/';
export const BIBO = 'http://purl.org/ontology/bibo/';
const BIBO_PUBLICATIONS = within(
  BIBO,
  'Book EditedBook Proceedings Journal AcademicArticle Chapter Thesis Report Patent',
);
const GND_ENTITIES = 'Person CorporateBody PlaceOrGeographicName SubjectHeading Work ConferenceOrEvent Family';
export const GND = 'https://d-nb.info/standards/elementset/gnd#';

/** The label properties that give a further name, which different things often share. */
export const ALTERNATIVE_LABELS: readonly string[] = [
  `${skos}altLabel`,
  ...within(`${GND}variantNameForThe`, GND_ENTITIES),
  `${GND}variantName`,
  `${schema}alternateName`,
  'http://www.geonames.org/ontology#alternateName',
  'http://www.geneontology.org/formats/oboInOwl#hasExactSynonym',
  `${skos}hiddenLabel`,
];

const VCARD = 'http://www.w3.org/2006/vcard/ns#';
export const GIVEN_NAMES = [
  ...within(foaf, 'givenName givenname firstName'),
  `${schema}givenName`,
  `${VCARD}given-name`,
];
export const FAMILY_NAMES = [
  ...within(foaf, 'familyName family_name lastName surname'),
  `${schema}familyName`,
  `${VCARD}family-name`,
];

export function defaultConfig(): Config {
  return {
    baseUrl: null,
    mintNamespace: null,
    prefixes: {},
    rules: [],
    disabledRules: [],
    uriSynonyms: {},
    linkPredicates: [OWL.sameAs, SKOS.exactMatch, ...WIKIDATA_LINKS],
    schemaSameAsSources: [],
    minConfidence: 0.5,
    merging: 'careful',
    sourcePriority: [],
    uniqueNamespaces: [],
    preferredNamespaces: [],
    thingTypes: [
      REFERENT.Thing,
      REFERENT.PhysicalThing,
      REFERENT.AbstractThing,
      ...within(foaf, 'Agent Person Organization Group Project'),
      ...within(schema, 'Person Organization Place Event Product Book ScholarlyArticle'),
      ...within(schema, 'Brand Service Occupation Language DefinedTerm Taxon BioChemEntity MedicalEntity'),
      ...BIBO_PUBLICATIONS,
      ...within('http://www.w3.org/ns/prov#', 'Agent Person Organization'),
      `${skos}Concept`,
      `${CRM}E1_CRM_Entity`,
      `${GND}AuthorityResource`,
    ],
    documentTypes: [
      REFERENT.Document,
      ...within(foaf, 'Document PersonalProfileDocument Image'),
      ...within(BIBO, 'Webpage Website'),
      ...within(schema, 'WebPage WebSite'),
    ],
    workTypes: [
      ...within(schema, 'Article Book Chapter Thesis Manuscript CreativeWorkSeries PublicationIssue PublicationVolume'),
      ...within(schema, 'Movie Episode Play MusicComposition MusicRecording MusicPlaylist Dataset SoftwareApplication'),
      ...within(schema, 'VisualArtwork Painting Sculpture Drawing Photograph Map'),
      ...BIBO_PUBLICATIONS,
      `${BIBO}Article`,
      ...within(CRM, 'E24_Physical_Human-Made_Thing E24_Physical_Man-Made_Thing'),
      `${GND}Work`,
    ],
    thingProperties: [`${foaf}focus`],
    pageProperties: {
      [FOAF.homepage]: 'homepage',
      [FOAF.page]: 'page',
      [`${foaf}weblog`]: 'page',
      [`${foaf}openid`]: 'page',
      [FOAF.isPrimaryTopicOf]: 'description',
      'http://www.w3.org/2007/05/powder-s#describedby': 'description',
      [`${schema}mainEntityOfPage`]: 'description',
    },
    topicProperties: { [FOAF.primaryTopic]: 'description', [`${schema}mainEntity`]: 'description' },
    replacedByProperties: [
      `${dcterms}isReplacedBy`,
      'http://purl.obolibrary.org/obo/IAO_0100001',
      'http://dbpedia.org/ontology/wikiPageRedirects',
    ],
    replacesProperties: [
      ...['https', 'http'].map((scheme) => `${scheme}://d-nb.info/standards/elementset/dnb#deprecatedUri`),
      'http://www.geneontology.org/formats/oboInOwl#hasAlternativeId',
    ],
    deprecatedProperties: [`${NAMESPACES.owl}deprecated`],
    labelProperties: [
      `${skos}prefLabel`,
      RDFS.label,
      `${schema}name`,
      `${foaf}name`,
      `${dcterms}title`,
      'http://purl.org/dc/elements/1.1/title',
      `${schema}headline`,
      'http://www.geonames.org/ontology#name',
      ...within(`${GND}preferredNameForThe`, GND_ENTITIES),
      `${GND}preferredName`,
      ...within(
        CRM,
        'P102_has_title P1_is_identified_by P131_is_identified_by P87_is_identified_by P190_has_symbolic_content',
      ),
      ...ALTERNATIVE_LABELS,
    ],
  };
}
