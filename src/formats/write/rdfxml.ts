import { NAMESPACES } from '../../common/vocabulary.js';
import { isBlank, isLiteral, literalTag, literalValue, plainLabel } from '../term-text.js';
import type { TermText, TextQuad } from '../types.js';
import { subjectRuns, type Writer } from './writer.js';
import { escapeXml, fitsXml, literalAttribute, notInXml, XML_DECLARATION } from './xml.js';

// https://www.w3.org/TR/rdf-syntax-grammar/#section-Serialising

/** The longest end of a URI that is a name in every edition of XML, for Latin, Greek, Cyrillic, kana and Han letters. */
const LETTERS = 'A-Za-z_À-ÖØ-öø-ıĴ-ľŁ-ňŊ-žΑ-ΡΣ-ώЁ-ЌЎ-яё-ќぁ-ゔァ-ヺ一-龥';
const LOCAL_NAME = new RegExp(`[${LETTERS}][${LETTERS}\\d.-]{0,255}$`);
/** For other scripts: https://www.w3.org/TR/xml/#NT-NameStartChar */
const ANY_LETTERS = String.raw`A-Za-z_À-ÖØ-öø-\u02ff\u0370-\u037d\u037f-\u1fff\u200c-\u200d\u2070-\u218f\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\u{10000}-\u{effff}`;
const ANY_LOCAL_NAME = new RegExp(String.raw`[${ANY_LETTERS}][\u0300-\u036f${ANY_LETTERS}\d·‿⁀.-]{0,255}$`, 'u');
/** As element names these are syntax, and no properties. */
const SYNTAX_NAMES = new Set(
  'RDF ID about parseType resource nodeID datatype Description li aboutEach aboutEachPrefix bagID'.split(' '),
);
const RESERVED_NAMESPACE = 'http://www.w3.org/2000/xmlns/';
const MAX_CACHED_ELEMENTS = 10_000;

const PREFIX_OF = new Map<string, string>(Object.entries(NAMESPACES).map(([prefix, uri]) => [uri, prefix]));
const DECLARATIONS = [...PREFIX_OF].map(([uri, prefix]) => `\n  xmlns:${prefix}="${uri}"`).join('');

interface Element {
  name: string;
  /** Of its namespace, unless the root declares that. */
  declaration: string;
}

function elementOf(predicate: string): Element | undefined {
  const name = (LOCAL_NAME.exec(predicate) ?? ANY_LOCAL_NAME.exec(predicate))?.[0];
  if (!name) return undefined;
  const namespace = predicate.slice(0, -name.length);
  if (namespace === RESERVED_NAMESPACE || (namespace === NAMESPACES.rdf && SYNTAX_NAMES.has(name))) return undefined;
  const prefix = PREFIX_OF.get(namespace);
  return prefix
    ? { name: `${prefix}:${name}`, declaration: '' }
    : { name, declaration: ` xmlns="${escapeXml(namespace)}"` };
}

/** RDF/XML has no way to write some predicates, such as one that ends in `/1`, nor most control characters. */
export const fitsRdfXml = ([, predicate, object]: TextQuad): boolean =>
  elementOf(predicate) !== undefined && (!isLiteral(object) || fitsXml(literalValue(object)));

const reference = (term: TermText, attribute: string): string =>
  isBlank(term) ? `rdf:nodeID="b${plainLabel(term.slice('_:'.length))}"` : `${attribute}="${escapeXml(term)}"`;

export function rdfXmlWriter(): Writer {
  const elements = new Map<string, Element>();
  let opening = `${XML_DECLARATION}<rdf:RDF${DECLARATIONS}>\n`;

  function property([subject, predicate, object]: TextQuad): string {
    const element = elements.get(predicate) ?? elementOf(predicate);
    if (!element) throw notInXml(`the predicate <${predicate}>, which does not end in the name of an element`);
    if (elements.size < MAX_CACHED_ELEMENTS) elements.set(predicate, element);
    const start = `    <${element.name}${element.declaration}`;
    if (!isLiteral(object)) return `${start} ${reference(object, 'rdf:resource')}/>\n`;
    const value = literalValue(object);
    if (!fitsXml(value)) throw notInXml(`a control character in the <${predicate}> of ${subject}`);
    return `${start}${literalAttribute(literalTag(object), 'rdf:datatype')}>${escapeXml(value)}</${element.name}>\n`;
  }

  return {
    write(quads) {
      let text = opening;
      opening = '';
      for (const [subject, statements] of subjectRuns(quads)) {
        const properties = statements.map(property).join('');
        text += `  <rdf:Description ${reference(subject, 'rdf:about')}>\n${properties}  </rdf:Description>\n`;
      }
      return text;
    },
    end: () => `${opening}</rdf:RDF>\n`,
  };
}
