/** One kind of evidence that a link is wrong. Links are numbered as in the prepared cluster. */
export interface Signal {
  /** From 0 (none) to 1. */
  strength(link: number): number;
  /** Asked only where the strength is above 0. */
  explain(link: number): string;
}

export const ABSENT: Signal = { strength: () => 0, explain: () => '' };

/** From 0 towards 1, and one half at `half`. */
export const saturate = (amount: number, half: number): number => amount / (amount + half);
