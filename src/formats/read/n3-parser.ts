import type { Literal } from '@rdfjs/types';
import { Parser, type Token } from 'n3';
import { quotable } from './batch-builder.js';
import { fromEmptyReference, isEmptyReference } from './empty-reference.js';
import { labellingFactory, termFactory } from './term-factory.js';
import { resolveAgainst } from './resolve-against.js';

export type N3Format = 'N-Triples' | 'N-Quads' | 'Turtle' | 'TriG';

/** The parts of n3 that judge IRIs. */
interface IriHandling {
  _lexer: { _unescapedIri: RegExp };
  _base: string;
  _resolveIRI(written: string): string;
}

/** The parts that judge language tags. */
interface LanguageHandling {
  _literalLanguage: string | undefined;
  _completeLiteral(token: Token, component: string): { literal: Literal };
}

const LONGEST_SUBTAG = 8;
const ANY_IRI = /<([^<>\r\n]*)>[ \t]*/y;
const NUMERIC_ESCAPE = /\\u[0-9A-Fa-f]{4}|\\U00(?:0[0-9A-Fa-f]|10)[0-9A-Fa-f]{4}/g;

/**
 * n3 stops for good at some invalid IRIs, lets others through, and makes up a base where there is none. This parser
 * passes every IRI on as it is, so that the batch builder rejects just the statements with a bad one.
 */
export function createParser(format: N3Format, base?: string): Parser {
  const factory = format === 'Turtle' || format === 'TriG' ? labellingFactory() : termFactory;
  // n3 makes the node straight after it resolves the IRI.
  let wasEmpty = false;
  const namedNode: typeof factory.namedNode = (iri) => {
    const node = factory.namedNode(iri);
    if (!wasEmpty) return node;
    wasEmpty = false;
    return fromEmptyReference(node);
  };
  const parser = new Parser({ format, baseIRI: base, blankNodePrefix: '', factory: { ...factory, namedNode } });
  const internals = parser as unknown as IriHandling;
  internals._lexer._unescapedIri = ANY_IRI;
  internals._resolveIRI = (written) => {
    wasEmpty = isEmptyReference(written);
    return resolveAgainst(unescaped(written), internals._base);
  };
  allowLongSubtags(parser as unknown as LanguageHandling);
  return parser;
}

/** The grammars allow a subtag of any length, and Wikipedia's `zh-classical` is in real dumps. n3 would stop there. */
function allowLongSubtags(parser: LanguageHandling): void {
  const complete = parser._completeLiteral.bind(parser);
  parser._completeLiteral = (token, component) => {
    const { type, value: tag = '' } = token;
    if (type !== 'langcode' || tag.length <= LONGEST_SUBTAG) return complete(token, component);
    const completed = complete({ ...token, value: 'und' }, component);
    parser._literalLanguage = tag;
    return { ...completed, literal: termFactory.literal(completed.literal.value, tag) };
  };
}

function unescaped(iri: string): string {
  if (!iri.includes('\\')) return iri;
  return iri.replace(NUMERIC_ESCAPE, (escape) => {
    const point = parseInt(escape.slice(2), 16);
    // An escape stands for a whole character, so two surrogates do not make one.
    return point >= 0xd800 && point <= 0xdfff ? escape : String.fromCodePoint(point);
  });
}

/** n3's message without the line, which is reported apart. */
export const syntaxProblem = (error: Error): string =>
  `${quotable(error.message.replace(/ on line \d+\.$/, '').replace(/\beof\b/, 'the end'))}.`;
