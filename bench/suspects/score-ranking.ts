import { averagePrecision, type ScoredCase } from './average-precision.js';
import type { LabelledGraph } from './labelled-graphs.js';
import { identifyIfValid } from './cluster-graphs.js';

export interface RankedLink {
  subject: string;
  object: string;
  score: number;
}

export interface RankingQuality {
  /** Undirected links with both ends labelled. */
  links: number;
  wrong: number;
  /** Links that the ranking leaves out, which come last. */
  unranked: number;
  /** NaN when no link is wrong. */
  averagePrecision: number;
}

const UNRANKED = -Number.MAX_VALUE;

const pairKey = (a: string, b: string): string => (a < b ? `${a} ${b}` : `${b} ${a}`);
const memberKey = (uri: string): string => identifyIfValid(uri)?.key ?? uri;

/** The ranking may give a link in either direction and any spelling, and may hold other graphs' links too. */
export function scoreRanking(graph: LabelledGraph, ranking: Iterable<RankedLink>): RankingQuality {
  const scores = new Map<string, number>();
  for (const { subject, object, score } of ranking) scores.set(pairKey(memberKey(subject), memberKey(object)), score);
  const cases = new Map<string, ScoredCase>();
  for (const [subject, object] of graph.statements) {
    if (subject === object || !graph.things.has(subject) || !graph.things.has(object)) continue;
    cases.set(pairKey(subject, object), {
      score: scores.get(pairKey(memberKey(subject), memberKey(object))) ?? UNRANKED,
      wrong: graph.things.get(subject) !== graph.things.get(object),
    });
  }
  const all = [...cases.values()];
  return {
    links: all.length,
    wrong: all.filter(({ wrong }) => wrong).length,
    unranked: all.filter(({ score }) => score === UNRANKED).length,
    averagePrecision: averagePrecision(all),
  };
}

/** Over the graphs that have wrong links. */
export function meanAveragePrecision(qualities: RankingQuality[]): number {
  const counted = qualities.filter(({ wrong }) => wrong > 0);
  return counted.reduce((sum, quality) => sum + quality.averagePrecision, 0) / counted.length;
}
