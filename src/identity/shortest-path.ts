/** Gives the edges at these nodes, as pairs of nodes in either direction. */
export type EdgesAt = (nodes: number[]) => Promise<Iterable<readonly [number, number]>>;

interface Side {
  /** By node reached: the node that it was reached from. */
  parents: Map<number, number>;
  frontier: number[];
}

function trail({ parents }: Side, from: number): number[] {
  const nodes = [from];
  for (let node = from; parents.get(node) !== node;) nodes.push((node = parents.get(node)!));
  return nodes;
}

/**
 * The nodes of a shortest path, searched from both ends a level at a time, so that little of a large cluster is read.
 * Undefined if there is none within `maxNodes`.
 */
export async function shortestPath(
  from: number,
  to: number,
  edgesAt: EdgesAt,
  maxNodes = Infinity,
): Promise<number[] | undefined> {
  if (from === to) return [from];
  const [start, end] = [from, to].map((node): Side => ({ parents: new Map([[node, node]]), frontier: [node] })) as [
    Side,
    Side,
  ];
  while (start.frontier.length > 0 && end.frontier.length > 0 && start.parents.size + end.parents.size < maxNodes) {
    const [near, far] = start.frontier.length <= end.frontier.length ? [start, end] : [end, start];
    const level = new Set(near.frontier);
    const edges = await edgesAt(near.frontier);
    near.frontier = [];
    for (const [a, b] of edges) {
      const [parent, node] = level.has(a) ? [a, b] : [b, a];
      if (near.parents.has(node)) continue;
      near.parents.set(node, parent);
      if (far.parents.has(node)) return trail(start, node).reverse().concat(trail(end, node).slice(1));
      near.frontier.push(node);
    }
  }
  return undefined;
}
