export interface ScoredCase {
  score: number;
  wrong: boolean;
}

/** Cases with equal scores count as retrieved together, so their order cannot help. NaN when none is wrong. */
export function averagePrecision(cases: ScoredCase[]): number {
  const ranked = cases.toSorted((a, b) => b.score - a.score);
  let found = 0;
  let credited = 0;
  let sum = 0;
  ranked.forEach(({ score, wrong }, at) => {
    if (wrong) found++;
    if (ranked[at + 1]?.score === score) return;
    sum += ((found - credited) * found) / (at + 1);
    credited = found;
  });
  return sum / found;
}
