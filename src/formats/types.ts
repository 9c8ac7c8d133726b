import type { Rejection } from './read-options.js';

export type { Input, ReadOptions, Rejection } from './read-options.js';

/**
 * Term text is a term in canonical N-Triples, but for an IRI's angle brackets: `http://ex.org/a`, `_:b0`, `"a\nb"`,
 * `"a"@en`, `"1"^^<http://www.w3.org/2001/XMLSchema#integer>`. Equal terms have equal text, and no text holds a raw
 * control character. The default graph is the empty string.
 */
export type TermText = string;

export type TextQuad = [subject: TermText, predicate: TermText, object: TermText, graph: TermText];

/** What a mapping file says about one of its statements. */
export interface Annotation {
  /** From 0 to 1. */
  confidence: number;
  /** Its reviewers did not agree with it. */
  disputed: boolean;
  /** Its SSSOM slots and those of its mapping set, as `slotsText` writes them. */
  slots?: string;
  set?: string;
}

/** Valid statements as UTF-8, so that a loader needs no string for a term that it has seen. */
export interface StatementBatch {
  count: number;
  bytes: Uint8Array;
  /** Eight offsets into `bytes` for each statement: start and end of its subject, predicate, object and graph text. */
  bounds: Int32Array;
  /** By statement; absent means full confidence. */
  annotations?: (Annotation | undefined)[];
}

export type ReadFormat =
  | 'ntriples'
  | 'nquads'
  | 'turtle'
  | 'trig'
  | 'rdfxml'
  | 'jsonld'
  | 'sssom'
  | 'csv'
  | 'tsv'
  | 'alignment'
  | 'beacon'
  | 'prefixes';

/** A record of an extended prefix map. */
export interface PrefixRecord {
  /** The main prefix, then its synonyms. */
  prefixes: string[];
  /** The main namespace, then its URI synonyms. */
  namespaces: string[];
}

/** How an IRI was written that may stand for anything: as `<>`, or as `</path>` with only a file's URL for a base. */
export type Vagueness = 'empty' | 'rooted';

export interface ReadHooks {
  /** May throw, which ends the read. */
  reject(rejection: Rejection): void;
  /** A prefix that an SSSOM file or a prefix map declares. */
  prefix(prefix: string, namespace: string, file: string, record?: PrefixRecord): void;
  /** Is told of a statement with a vague end. If true, it gets a confidence of 0. */
  holdsVague?(predicate: string, vagueness: Vagueness): boolean;
  /** Is told before a reader makes roughly so many bytes of objects at once. It may refuse, and name `what`. */
  expectHeap?(bytes: number, what: string): void;
  /** Something passed over that is no bad statement: a folder's README, a row that maps to no term. */
  notice(message: string): void;
  /** Turns a CURIE in a table into a URI, and returns anything else as it is. */
  expand(value: string): string;
  /** Bytes read so far as stored, and the total where it is known. */
  progress(read: number, total: number | undefined): void;
}

/** One file, archive entry or stream. Blank node labels are local to it, and the same on every read. */
export interface InputDocument {
  name: string;
  /** The real path, for a file (an archive entry adds `/` and its name). */
  path?: string;
  format: ReadFormat;
  /** Read it to its end before taking the next document. Throws when the document cannot be read whole. */
  batches: AsyncIterable<StatementBatch>;
  /** Its content, decompressed, for a caller that reads this in place of `batches`. */
  bytes: AsyncIterable<Uint8Array>;
}

export type RdfWriteFormat = 'nquads' | 'ntriples' | 'turtle' | 'trig' | 'jsonld' | 'rdfxml';
export type PairWriteFormat = 'sssom' | 'csv' | 'jsonl';
