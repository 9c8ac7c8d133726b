/** An undirected graph in compressed rows: a node's edges are the slots from `starts[node]` up to `starts[node + 1]`. */
export interface Adjacency {
  size: number;
  starts: Int32Array;
  neighbours: Int32Array;
  weights: Int32Array;
}

/** Link `n` joins `from[n]` and `to[n]`. */
export interface LinkList {
  from: number[];
  to: number[];
  weights: number[];
}

export function buildAdjacency(size: number, links: LinkList): Adjacency {
  const starts = new Int32Array(size + 1);
  for (const node of links.from) starts[node + 1]!++;
  for (const node of links.to) starts[node + 1]!++;
  for (let node = 0; node < size; node++) starts[node + 1]! += starts[node]!;
  const next = starts.slice(0, size);
  const neighbours = new Int32Array(starts[size]!);
  const weights = new Int32Array(neighbours.length);
  const add = (node: number, neighbour: number, weight: number): void => {
    const slot = next[node]!++;
    neighbours[slot] = neighbour;
    weights[slot] = weight;
  };
  links.weights.forEach((weight, link) => {
    add(links.from[link]!, links.to[link]!, weight);
    add(links.to[link]!, links.from[link]!, weight);
  });
  return { size, starts, neighbours, weights };
}

export const degreeOf = ({ starts }: Adjacency, node: number): number => starts[node + 1]! - starts[node]!;
