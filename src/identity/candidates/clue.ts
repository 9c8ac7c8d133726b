export type ClueCode = 'same-name' | 'near-name' | 'homepage' | 'page' | 'mailbox' | 'close-match' | 'similar-uri';

/** A member of a cluster, by the numbers of its node and of the cluster. */
export interface Holder {
  node: number;
  cluster: number;
}

/** One reason to think that two members of different clusters are the same. */
export interface Clue {
  ends: [Holder, Holder];
  code: ClueCode;
  /** From 0 to 1. */
  strength: number;
  message: string;
}

/** What more clusters than this have in common says nothing of any two. This also keeps the pairs few. */
export const LARGEST_BLOCK = 20;

export const countClusters = (holders: readonly Holder[]): number =>
  new Set(holders.map(({ cluster }) => cluster)).size;

/** Each two of a block that are in different clusters. */
export function* pairsWithin<Item extends Holder>(block: readonly Item[]): Generator<[Item, Item]> {
  for (const [i, first] of block.entries()) {
    for (const second of block.slice(i + 1)) if (first.cluster !== second.cluster) yield [first, second];
  }
}
