import type { ErrorCode } from '../../common/errors.js';
import type { MatchView } from '../../registry/query/match.js';
import type { ProblemCode } from '../../protocol/problems.js';
import type { TableType } from './media-types.js';

/** https://www.w3.org/TR/sparql11-query/#specifyingDataset */
export interface Dataset {
  defaultGraphs: string[];
  namedGraphs: string[];
}

export interface Order {
  /** It may hold a password, so it travels here and not in the process's arguments. */
  location: string;
  readDb?: string;
  query: string;
  baseIri: string;
  view: MatchView;
  /** The request's, which overrides the query's own. */
  dataset?: Dataset;
  /** What the client accepts for each form of result, since only the worker learns the form. */
  tableType?: TableType;
  graphType?: string;
}

/** A worker sends one reply to each message, so it never runs ahead of the client. */
export type Message = Order | 'more';

export interface Piece {
  mediaType: string;
  text: string;
  isLast: boolean;
}

export interface Refusal {
  refusal: ProblemCode;
  message: string;
  /** The engine failed, and may throw again from work that is still under way. So the worker gets no other query. */
  isSpent?: boolean;
}

export type Reply = 'ready' | Piece | Refusal | { fault: ErrorCode; message: string };
