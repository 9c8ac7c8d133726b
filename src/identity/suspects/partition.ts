import { DisjointSets } from '../../collections/disjoint-sets.js';

/** Nodes divided into parts, numbered from 0. */
export interface Partition {
  count: number;
  partOf: Int32Array;
}

export function singletons(size: number): Int32Array {
  const labels = new Int32Array(size);
  for (let node = 0; node < size; node++) labels[node] = node;
  return labels;
}

/** Numbers the parts in order of first appearance. Labels must be below the number of nodes. */
export function partitionBy(labels: Int32Array): Partition {
  const numbers = new Int32Array(labels.length).fill(-1);
  let count = 0;
  const partOf = labels.map((label) => (numbers[label]! < 0 ? (numbers[label] = count++) : numbers[label]!));
  return { count, partOf };
}

function partSizes({ count, partOf }: Partition): Int32Array {
  const sizes = new Int32Array(count);
  for (const part of partOf) sizes[part]!++;
  return sizes;
}

/** The nodes of a part are those from `nodes[starts[part]]` up to `nodes[starts[part + 1]]`. */
export function nodesByPart(partition: Partition): { starts: Int32Array; nodes: Int32Array } {
  const starts = new Int32Array(partition.count + 1);
  partSizes(partition).forEach((size, part) => (starts[part + 1] = starts[part]! + size));
  const next = starts.slice();
  const nodes = new Int32Array(partition.partOf.length);
  partition.partOf.forEach((part, node) => (nodes[next[part]!++] = node));
  return { starts, nodes };
}

export function largestFirst(partition: Partition): Partition {
  if (partition.count === 1) return partition;
  const sizes = partSizes(partition);
  const ranks = new Int32Array(partition.count);
  singletons(partition.count)
    .sort((a, b) => sizes[b]! - sizes[a]! || a - b)
    .forEach((part, rank) => (ranks[part] = rank));
  return { count: partition.count, partOf: partition.partOf.map((part) => ranks[part]!) };
}

/** The parts that the joined pairs connect. */
export function connectedParts(size: number, joinPairs: (join: (a: number, b: number) => void) => void): Partition {
  const sets = new DisjointSets(size);
  joinPairs((a, b) => sets.join(a, b));
  return partitionBy(sets.roots());
}
