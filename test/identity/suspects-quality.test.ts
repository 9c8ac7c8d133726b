import { describe, expect, it } from 'vitest';
import { scoreRanking } from '../../bench/suspects/score-ranking.js';

describe('the quality of a ranking', () => {
  const uri = (name) => `http://example.org/${name}`;
  const graph = {
    statements: ['ab', 'ba', 'bc', 'cd', 'de', 'ef', 'aa'].map((ends) => [...ends].map(uri)),
    things: new Map(
      Object.entries({ a: 'x', b: 'x', c: 'y', d: 'y', e: 'z' }).map(([name, thing]) => [uri(name), thing]),
    ),
  };
  const quality = (scores) =>
    scoreRanking(
      graph,
      Object.entries(scores).map(([ends, score]) => ({ subject: uri(ends[0]), object: uri(ends[1]), score })),
    );

  it('counts each labelled link once, in either direction', () => {
    expect(quality({ ef: 9, cb: 4, de: 3, ab: 2, cd: 1 })).toEqual({
      links: 4,
      wrong: 2,
      unranked: 0,
      averagePrecision: 1,
    });
  });

  it.each([
    ['a right link between the wrong ones', { bc: 4, ab: 3, de: 2, cd: 1 }, (1 + 2 / 3) / 2],
    ['ties', { bc: 1, de: 1, ab: 1, cd: 1 }, 1 / 2],
    ['links left out', { bc: 1 }, (1 + 2 / 4) / 2],
  ])('falls with %s', (_, scores, expected) => expect(quality(scores).averagePrecision).toBeCloseTo(expected));
});
