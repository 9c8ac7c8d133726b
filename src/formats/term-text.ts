import type { BaseQuad, Term } from '@rdfjs/types';
import { ReferentError } from '../common/errors.js';
import { XSD } from '../common/vocabulary.js';
import type { TermText, TextQuad } from './types.js';

// https://www.w3.org/TR/rdf12-n-triples/#canonical-ntriples
// eslint-disable-next-line no-control-regex
const NEEDS_ESCAPE = /["\\\u0000-\u001f\u007f]/g;
const ESCAPE = /\\(?:u[0-9A-F]{4}|.)/g;
const SHORT_ESCAPES: Record<string, string> = {
  '\b': '\\b',
  '\t': '\\t',
  '\n': '\\n',
  '\f': '\\f',
  '\r': '\\r',
  '"': '\\"',
  '\\': '\\\\',
};
const ESCAPED_CHARACTERS = Object.fromEntries(Object.entries(SHORT_ESCAPES).map(([raw, escape]) => [escape, raw]));

export const escapeCharacter = (character: string): string =>
  SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;

const unescapeCharacter = (escape: string): string =>
  ESCAPED_CHARACTERS[escape] ?? String.fromCharCode(parseInt(escape.slice(2), 16));

export interface LiteralTag {
  language?: string;
  datatype?: string;
}

export const isLiteral = (text: TermText): boolean => text.startsWith('"');

/** Every URI starts with a letter, and the texts of literals, blank nodes and contexts do not. */
export const isUriText = (text: string): boolean => (text.charCodeAt(0) | 32) >= 97 && text.charCodeAt(0) !== 95;
export const isBlank = (text: TermText): boolean => text.startsWith('_:');

export const isLanguageTag = (tag: string): boolean => /^[a-z]+(?:-[a-z0-9]+)*$/i.test(tag);

export function literalText(value: string, { language, datatype }: LiteralTag = {}): TermText {
  const quoted = `"${value.replace(NEEDS_ESCAPE, escapeCharacter)}"`;
  if (language) return `${quoted}@${language.toLowerCase()}`;
  return datatype === undefined || datatype === XSD.string ? quoted : `${quoted}^^<${iriText(datatype)}>`;
}

export function literalValue(text: TermText): string {
  return text.slice(1, text.lastIndexOf('"')).replace(ESCAPE, unescapeCharacter);
}

/** A literal's language or datatype. A plain string has neither. */
export function literalTag(text: TermText): LiteralTag {
  if (text.endsWith('"')) return {};
  const tag = text.slice(text.lastIndexOf('"') + 1);
  return tag.startsWith('@') ? { language: tag.slice(1) } : { datatype: tag.slice('^^<'.length, -1) };
}

/** Throws for a term that RDF 1.1 lacks, since dropping a part of it would change what was said. */
export function termToText(term: Term): TermText {
  switch (term.termType) {
    case 'NamedNode':
      return iriText(term.value);
    case 'BlankNode':
      return `_:${term.value}`;
    case 'DefaultGraph':
      return '';
    case 'Literal':
      if (term.direction) throw unsupported('A literal with a base direction (RDF 1.2)');
      return literalText(term.value, { language: term.language, datatype: term.datatype.value });
    case 'Quad':
      throw unsupported('A triple term (RDF 1.2)');
    case 'Variable':
      throw unsupported('A variable');
  }
}

export function quadToText({ subject, predicate, object, graph }: BaseQuad): TextQuad {
  return [termToText(subject), termToText(predicate), termToText(object), termToText(graph)];
}

/** Refuses the would-be IRIs whose text would pass for another kind of term. */
function iriText(iri: string): TermText {
  if (iri === '' || isBlank(iri) || iri.includes('"')) {
    throw new ReferentError('invalid-uri', 'An IRI must start with a scheme and hold no quotation mark.');
  }
  return iri;
}

function unsupported(what: string): ReferentError {
  return new ReferentError('invalid-input', `${what} cannot be stored: Referent holds RDF 1.1 statements.`);
}

/** The term as N-Triples writes it. */
export const toNTriples = (text: TermText): string => (isLiteral(text) || isBlank(text) ? text : `<${text}>`);

/** A blank node's label in characters that every syntax allows. Different labels stay different. */
export const plainLabel = (label: string): string =>
  label.replace(/[^A-Za-z0-9]/g, (character) => `_${character.charCodeAt(0).toString(16)}_`);
