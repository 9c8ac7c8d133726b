import { NAMESPACES, XSD } from '../../common/vocabulary.js';
import { isStorable } from '../../uri/index.js';
import { parseFraction } from '../tables/numbers.js';
import { isLiteral, literalText, literalValue } from '../term-text.js';
import type { TermText } from '../types.js';
import { NEGATED, type SlotDefinition, SSSOM } from './slots.js';

const { owl, rdf, rdfs, skos } = NAMESPACES;

/** The words of SSSOM's enumerations, with what stands for each in RDF. */
const CHOICES = new Map([
  ['owl class', `${owl}Class`],
  ['owl object property', `${owl}ObjectProperty`],
  ['owl data property', `${owl}DataProperty`],
  ['owl annotation property', `${owl}AnnotationProperty`],
  ['owl named individual', `${owl}NamedIndividual`],
  ['skos concept', `${skos}Concept`],
  ['rdfs resource', `${rdfs}Resource`],
  ['rdfs class', `${rdfs}Class`],
  ['rdfs literal', `${rdfs}Literal`],
  ['rdfs datatype', `${rdfs}Datatype`],
  ['rdf property', `${rdf}Property`],
  ['composed entity expression', `${SSSOM}ComposedEntityExpression`],
  ['Not', NEGATED],
  ['1.0', `${SSSOM}version1.0`],
  ['1.1', `${SSSOM}version1.1`],
]);
const WORD_OF_CHOICE = new Map([...CHOICES].map(([word, uri]) => [uri, word]));

const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?$/;

export const numberTerm = (value: number | string): TermText => literalText(String(value), { datatype: XSD.double });
export const dateTerm = (day: string): TermText => literalText(day, { datatype: XSD.date });

/** A value that does not fit its slot is kept as text, since it says nothing about identity. */
export function termOfValue(
  text: string,
  { kind, datatype }: SlotDefinition,
  expand: (curie: string) => string | undefined,
): TermText {
  const uri = kind === 'reference' ? expand(text) : kind === 'uri' ? text : kind === 'choice' && CHOICES.get(text);
  if (uri && isStorable(uri)) return uri;
  if (kind === 'date' && /^\d{4}-\d\d-\d\d$/.test(text)) return dateTerm(text);
  const number = kind === 'number' ? parseFraction(text, -1) : undefined;
  if (number !== undefined) return numberTerm(PLAIN_NUMBER.test(text) ? text : number);
  return literalText(text, { datatype });
}

/** A literal's text, a choice's word, or else the URI. */
export const plainValue = (term: TermText): string =>
  isLiteral(term) ? literalValue(term) : (WORD_OF_CHOICE.get(term) ?? term);

/** https://mapping-commons.github.io/sssom/spec-formats-tsv/#multi-valued-slots */
export const splitList = (cell: string): string[] =>
  (cell.match(/(?:\\[\\|]|[^|])+/g) ?? []).map((value) => value.replace(/\\([\\|])/g, '$1').trim()).filter(Boolean);

export const joinList = (values: string[]): string => values.map((value) => value.replace(/[\\|]/g, '\\$&')).join('|');
