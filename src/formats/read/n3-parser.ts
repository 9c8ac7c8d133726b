import type { Literal, NamedNode } from '@rdfjs/types';
import { Parser, type Token } from 'n3';
import { quotable } from './batch-builder.js';
import { labellingFactory, termFactory } from './term-factory.js';
import { resolveAgainst } from './resolve-against.js';
import { VagueReferences } from './vague-reference.js';

export type N3Format = 'N-Triples' | 'N-Quads' | 'Turtle' | 'TriG';

/** The parts of n3 that judge terms. */
interface Internals {
  _lexer: {
    _unescapedIri: RegExp;
    _langcode: RegExp;
    /** What it has been given and has not yet made tokens of. */
    _input?: string | null;
    previousToken?: Token;
    _unescape(text: string, escapes: object): string | null;
  };
  _base: string;
  _literalValue: string;
  _literalLanguage: string | undefined;
  _resolveIRI(written: string): string;
  _readEntity(token: Token): NamedNode | undefined;
  _completeLiteral(token: Token, component: string): { token: Token | null; literal: Literal } | undefined;
}

/** The tokens before the IRI of a prefix or a base. */
const DECLARING = new Set<string | undefined>(['prefix', '@base', 'BASE']);
const ANY_IRI = /<([^<>\r\n]*)>[ \t]*/y;
const ANY_LANGUAGE = /@([a-z]\w*(?:-\w+)*)(?=\W)/iy;
const NUMERIC_ESCAPE = /\\u[0-9A-Fa-f]{4}|\\U00(?:0[0-9A-Fa-f]|10)[0-9A-Fa-f]{4}/g;
/** Programs in Java and JavaScript write one character as two of these. */
const SURROGATE_ESCAPE = /\\\\|\\u[Dd][89A-Fa-f][0-9A-Fa-f]{2}/g;

const characterOf = (escape: string): string =>
  escape === '\\\\' ? escape : String.fromCodePoint(parseInt(escape.slice(2), 16));

/**
 * n3 stops for good at some invalid terms, lets others through, and makes up a base where there is none. This parser
 * passes every term on as it is, so that the batch builder judges it as in any format, and rejects just its statement.
 */
export function createParser(format: N3Format, base?: string): Parser {
  const factory = format === 'Turtle' || format === 'TriG' ? labellingFactory() : termFactory;
  // n3 makes the node straight after it resolves the IRI.
  let lastWritten: string | undefined;
  const vague = new VagueReferences();
  const namedNode: typeof factory.namedNode = (iri) => {
    const node = vague.mark(lastWritten, factory.namedNode(iri));
    lastWritten = undefined;
    return node;
  };
  const parser = new Parser({ format, baseIRI: base, blankNodePrefix: '', factory: { ...factory, namedNode } });
  const internals = parser as unknown as Internals;
  internals._lexer._unescapedIri = ANY_IRI;
  internals._resolveIRI = (written) => {
    const unescaped = written.includes('\\') ? written.replace(NUMERIC_ESCAPE, characterOf) : written;
    const iri = resolveAgainst(unescaped, internals._base);
    const isDeclared = DECLARING.has(internals._lexer.previousToken?.type);
    if (isDeclared) vague.declare(written, iri);
    lastWritten = isDeclared ? undefined : written;
    return iri;
  };
  passLiteralsOn(internals);
  return parser;
}

/** Real dumps have what n3 stops at: Wikipedia's tag `zh-classical`, and DBpedia's `rdf:langString` with no tag. */
function passLiteralsOn(parser: Internals): void {
  const { _lexer: lexer } = parser;
  const [unescape, complete] = [lexer._unescape.bind(lexer), parser._completeLiteral.bind(parser)];
  lexer._langcode = ANY_LANGUAGE;
  lexer._unescape = (text, escapes) =>
    text.includes('\\') ? unescape(text.replace(SURROGATE_ESCAPE, characterOf), escapes) : text;
  parser._completeLiteral = (token, component) => {
    if (token.type === 'type' || token.type === 'typeIRI') {
      const datatype = parser._readEntity(token);
      return datatype && { token: null, literal: termFactory.literal(parser._literalValue, datatype) };
    }
    if (token.type !== 'langcode') return complete(token, component);
    const completed = complete({ ...token, value: 'und' }, component)!;
    completed.literal = termFactory.literal(parser._literalValue, (parser._literalLanguage = token.value));
    return completed;
  };
}

export const isBetweenTokens = (parser: Parser): boolean => !(parser as unknown as Internals)._lexer._input;

/** n3's message without the line, which is reported apart. */
export const syntaxProblem = (error: Error): string =>
  `${quotable(error.message.replace(/ on line \d+\.$/, '').replace(/\beof\b/, 'the end'))}.`;
