import { NAMESPACES, REFERENT } from '../../common/vocabulary.js';
import { BIBO, CRM, GND, within } from '../config.js';
import { ANY_WORK, ARTEFACT, EVENT, FAMILIES_OF, ORGANISATION_OR_PLACE, PERSON, PIECE } from '../traits.js';
import { HUMAN } from '../wikidata.js';

const { foaf, schema, owl, rdfs, skos, dcterms } = NAMESPACES;
const PROV = 'http://www.w3.org/ns/prov#';
const DBO = 'http://dbpedia.org/ontology/';

/** The `whole` classes are each vocabulary's name for a family. `parts` are subclasses that no built-in tree has. */
const FAMILIES = {
  person: {
    whole: [...[foaf, schema, PROV, GND, DBO].map((one) => `${one}Person`), `${CRM}E21_Person`, HUMAN],
    parts: [],
  },
  organisation: {
    whole: [
      ...[foaf, schema, PROV, 'http://www.w3.org/ns/org#'].map((one) => `${one}Organization`),
      `${DBO}Organisation`,
      `${GND}CorporateBody`,
    ],
    parts: [`${DBO}Company`, `${CRM}E74_Group`, `${foaf}Group`],
  },
  place: {
    whole: [
      ...[schema, DBO].map((one) => `${one}Place`),
      `${CRM}E53_Place`,
      `${GND}PlaceOrGeographicName`,
      `${dcterms}Location`,
      'http://www.geonames.org/ontology#Feature',
    ],
    parts: within(DBO, 'City Country Mountain'),
  },
  work: {
    whole: [`${schema}CreativeWork`, `${GND}Work`, `${DBO}Work`],
    parts: within(DBO, 'Book Film Album'),
  },
  event: { whole: [`${schema}Event`, `${DBO}Event`, `${CRM}E5_Event`, `${GND}HistoricSingleEventOrEra`], parts: [] },
};

/** Almost anything can have these, so they tell nothing apart. */
const GENERAL = new Set([
  ...within(owl, 'Thing Class NamedIndividual'),
  ...within(rdfs, 'Resource Class'),
  ...[foaf, PROV, dcterms, DBO].map((one) => `${one}Agent`),
  `${skos}Concept`,
  `${schema}Thing`,
  `${CRM}E1_CRM_Entity`,
  `${CRM}E39_Actor`,
  `${GND}AuthorityResource`,
  ...Object.values(REFERENT),
]);

/** Vocabularies are published under both schemes. */
const plain = (uri: string): string => uri.replace(/^https:/, 'http:');
const BY_CLASS = new Map(
  Object.entries<{ whole: string[]; parts: string[] }>(FAMILIES).flatMap(([family, { whole, parts }]) =>
    [...whole, ...parts].map((uri) => [plain(uri), { family, isWhole: whole.includes(uri) }]),
  ),
);

export const isGeneralClass = (uri: string): boolean => GENERAL.has(uri) || GENERAL.has(plain(uri));
const familiesOf = (classes: string[]): string[] => classes.flatMap((uri) => BY_CLASS.get(plain(uri))?.family ?? []);

/** A class below a vocabulary's own name for works is of whole works, unless it is listed below. */
const FAMILY_TRAITS: Record<string, number> = { ...FAMILIES_OF, work: ARTEFACT, event: EVENT };

/** Classes whose traits their family does not give. The first that fits counts. */
const SPECIAL_TRAITS: [classes: string[], traits: number][] = [
  // schema.org has these under organisations, and uses them for a solo musician and for one doctor or lawyer too.
  [within(schema, 'MusicGroup Physician Dentist Attorney Notary RealEstateAgent'), PERSON | ORGANISATION_OR_PLACE],
  // A report is under `schema:Article`, and may well have an ISBN.
  [[`${schema}Report`], ANY_WORK],
  [within(schema, 'Article Chapter'), PIECE],
  [[`${schema}Product`, ...within(BIBO, 'Book EditedBook Proceedings Journal')], ARTEFACT],
  [[`${schema}Brand`], ORGANISATION_OR_PLACE],
];

/** The families, as traits, that an instance of a class may be of. Give its superclasses too. */
export function familyTraitsOf(lineage: string[]): number {
  if (meet([plain(lineage[0]!)], FAMILIES.work.whole.map(plain))) return ANY_WORK;
  const special = SPECIAL_TRAITS.find(([classes]) => meet(lineage.map(plain), classes.map(plain)));
  return special?.[1] ?? familiesOf(lineage).reduce((traits, family) => traits | FAMILY_TRAITS[family]!, 0);
}

const vocabularyOf = (uri: string): string => uri.replace(/[^/#]*$/, '');
const meet = (a: string[], b: string[]): boolean => a.some((one) => b.includes(one));

/** Whether something of these classes is a `wanted`. A `foaf:Person` is a `schema:Person`. */
export function isOfClass(classes: string[], wanted: string): boolean {
  const known = BY_CLASS.get(plain(wanted));
  return classes.map(plain).includes(plain(wanted)) || (!!known?.isWhole && familiesOf(classes).includes(known.family));
}

/** Give superclasses too. `unlike` is for different classes of one vocabulary, which may yet be a class and its subclass. */
export function compareClasses(firsts: string[], seconds: string[]): 'alike' | 'unknown' | 'unlike' | 'disjoint' {
  const [a, b] = [firsts, seconds].map((all) => all.filter((uri) => !isGeneralClass(uri)).map(plain)) as [
    string[],
    string[],
  ];
  if (meet(a, b) || meet(familiesOf(a), familiesOf(b))) return 'alike';
  if (familiesOf(a).length > 0 && familiesOf(b).length > 0) return 'disjoint';
  return meet(a.map(vocabularyOf), b.map(vocabularyOf)) ? 'unlike' : 'unknown';
}
