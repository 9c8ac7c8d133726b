import { compareText } from '../../collections/maps.js';
import { NAMESPACES, OWL, RDFS } from '../../common/vocabulary.js';
import type { TermText } from '../types.js';

export const SSSOM = 'https://w3id.org/sssom/';
export const SEMAPV = 'https://w3id.org/semapv/vocab/';
export const NEGATED = `${SSSOM}NegatedPredicate`;

/**
 * One value of a slot: something that SSSOM says of a mapping or a mapping set, such as its author. An extension slot,
 * which is none of the standard's, has its RDF property as `detail`. An entry of `curie_map` has its prefix there.
 */
export type Slot = [name: string, value: TermText, detail?: string];

/** A reference is written as a CURIE, and a `uri` in full. */
export type SlotKind = 'text' | 'reference' | 'uri' | 'date' | 'number' | 'choice';

/** The slots of SSSOM 1.1, in the order of writing: https://mapping-commons.github.io/sssom/linkml-index/ */
const KINDS: Record<string, SlotKind | `${SlotKind}s`> = {
  sssom_version: 'choice',
  mapping_set_id: 'uri',
  mapping_set_version: 'text',
  mapping_set_source: 'uris',
  mapping_set_title: 'text',
  mapping_set_description: 'text',
  mapping_set_confidence: 'number',
  record_id: 'reference',
  subject_id: 'reference',
  subject_label: 'text',
  subject_category: 'text',
  predicate_id: 'reference',
  predicate_label: 'text',
  predicate_modifier: 'choice',
  object_id: 'reference',
  object_label: 'text',
  object_category: 'text',
  mapping_justification: 'reference',
  author_id: 'references',
  author_label: 'texts',
  reviewer_id: 'references',
  reviewer_label: 'texts',
  creator_id: 'references',
  creator_label: 'texts',
  license: 'uri',
  subject_type: 'choice',
  subject_source: 'reference',
  subject_source_version: 'text',
  object_type: 'choice',
  object_source: 'reference',
  object_source_version: 'text',
  predicate_type: 'choice',
  mapping_provider: 'uri',
  mapping_source: 'reference',
  mapping_cardinality: 'text',
  cardinality_scope: 'texts',
  mapping_tool: 'text',
  mapping_tool_id: 'reference',
  mapping_tool_version: 'text',
  mapping_date: 'date',
  publication_date: 'date',
  review_date: 'date',
  confidence: 'number',
  reviewer_agreement: 'number',
  curation_rule: 'references',
  curation_rule_text: 'texts',
  subject_match_field: 'references',
  object_match_field: 'references',
  match_string: 'texts',
  subject_preprocessing: 'references',
  object_preprocessing: 'references',
  similarity_score: 'number',
  similarity_measure: 'text',
  see_also: 'uris',
  issue_tracker: 'uri',
  issue_tracker_item: 'reference',
  derived_from: 'references',
  other: 'text',
  comment: 'text',
};

/** On a set, these hold for each of its mappings. */
const PROPAGATED =
  /^(?:(?:subject|object)_(?:type|source|source_version|match_field|preprocessing)|predicate_type|mapping_(?:provider|date|tool\w*)|curation_rule\w*|cardinality_scope|similarity_measure)$/;

/** The rest are their names in SSSOM's namespace. */
const PROPERTIES: Record<string, string> = {
  subject_id: OWL.annotatedSource,
  predicate_id: OWL.annotatedProperty,
  object_id: OWL.annotatedTarget,
  author_id: 'http://purl.org/pav/authoredBy',
  creator_id: `${NAMESPACES.dcterms}creator`,
  license: `${NAMESPACES.dcterms}license`,
  mapping_date: `${NAMESPACES.dcterms}created`,
  publication_date: `${NAMESPACES.dcterms}issued`,
  mapping_set_title: `${NAMESPACES.dcterms}title`,
  mapping_set_description: `${NAMESPACES.dcterms}description`,
  mapping_set_version: `${NAMESPACES.owl}versionInfo`,
  mapping_set_source: 'http://www.w3.org/ns/prov#wasDerivedFrom',
  see_also: RDFS.seeAlso,
  comment: `${NAMESPACES.rdfs}comment`,
};

export interface SlotDefinition {
  name: string;
  kind: SlotKind;
  property: string;
  isList?: boolean;
  isPropagated?: boolean;
  /** Of an extension's values. */
  datatype?: string;
}

export const STANDARD_SLOTS: ReadonlyMap<string, SlotDefinition> = new Map(
  Object.entries(KINDS).map(([name, kind]) => [
    name,
    {
      name,
      kind: kind.replace(/s$/, '') as SlotKind,
      property: PROPERTIES[name] ?? SSSOM + name,
      isList: kind.endsWith('s'),
      isPropagated: PROPAGATED.test(name),
    },
  ]),
);

const NAME_OF_PROPERTY = new Map([
  ...Array.from(STANDARD_SLOTS.values(), ({ name, property }) => [property, name] as const),
  // As SSSOM 1.0 had it.
  ['http://purl.org/pav/authoredOn', 'mapping_date'],
]);

/** An extension's name is an XML name. */
export const extensionName = (text: string): string => text.replace(/[^\w.-]+/g, '_').replace(/^(?![A-Za-z_])/, 'ext_');

export function slotOfProperty(property: string, value: TermText): Slot {
  const name = NAME_OF_PROPERTY.get(property);
  return name ? [name, value] : [`ext_${extensionName(property.split(/[/#:]/).at(-1)!)}`, value, property];
}

export const propertyOf = ([name, , detail]: Slot): string => detail ?? STANDARD_SLOTS.get(name)!.property;

export const valueOf = (slots: Slot[], name: string): TermText | undefined =>
  slots.find((slot) => slot[0] === name)?.[1];

export const without = (slots: Slot[], ...names: string[]): Slot[] => slots.filter(([name]) => !names.includes(name));

/** Adds those of `defaults` that have no value yet. */
export const withDefaults = (slots: Slot[], defaults: Slot[]): Slot[] => [
  ...slots,
  ...defaults.filter(([name]) => valueOf(slots, name) === undefined),
];

/** As stored. The order of a table's columns does not matter, and that of a list's values is kept. */
export const slotsText = (slots: Slot[]): string =>
  slots.length === 0 ? '' : JSON.stringify(slots.toSorted(([a], [b]) => compareText(a, b)));

export const parseSlots = (text: string): Slot[] => (text === '' ? [] : JSON.parse(text));

/** The set that a stored mapping or label first came in, if its file names one. */
export const originIn = (text: string): TermText | undefined =>
  text.includes('"mapping_source"') ? valueOf(parseSlots(text), 'mapping_source') : undefined;

/** Whether a stored mapping was derived from a chain of others. */
export const isChained = (text: string): boolean =>
  text.includes('Chaining') && valueOf(parseSlots(text), 'mapping_justification') === `${SEMAPV}MappingChaining`;

/** Those of a stored mapping's slots that `originIn` and `isChained` read, for a link that it implies. */
export const weighedSlots = (text: string): string =>
  slotsText(
    parseSlots(text).filter(
      ([name]) => name === 'mapping_source' || (name === 'mapping_justification' && isChained(text)),
    ),
  );
