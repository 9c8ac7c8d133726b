// Blondel et al., "Fast unfolding of communities in large networks" (2008).
import type { Adjacency } from './adjacency.js';
import { nodesByPart, partitionBy, singletons, type Partition } from './partition.js';
import { Tally } from './tally.js';

/** Keeps rounding errors from moving a node back and forth. */
const LEAST_GAIN = 1e-9;

/** A higher resolution gives smaller communities. The seed fixes the order in which nodes are visited. */
export function findCommunities(graph: Adjacency, resolution: number, seed: number): Partition {
  let strengths = new Float64Array(graph.size);
  let total = 0;
  for (let node = 0; node < graph.size; node++) {
    for (let slot = graph.starts[node]!; slot < graph.starts[node + 1]!; slot++)
      strengths[node]! += graph.weights[slot]!;
    total += strengths[node]!;
  }
  const penalty = resolution / total;
  let partOf = singletons(graph.size);
  for (let level = graph; ;) {
    const merged = partitionBy(moveNodes(level, strengths, penalty, singletons(level.size), seed));
    if (merged.count === level.size) return { count: merged.count, partOf };
    partOf = partOf.map((part) => merged.partOf[part]!);
    strengths = sumByPart(strengths, merged.partOf, merged.count);
    level = contract(level, merged);
  }
}

function sumByPart(values: Float64Array, partOf: Int32Array, count: number): Float64Array<ArrayBuffer> {
  const sums = new Float64Array(count);
  values.forEach((value, node) => (sums[partOf[node]!]! += value));
  return sums;
}

function shuffledNodes(size: number, seed: number): Int32Array {
  const nodes = new Int32Array(size);
  let state = seed;
  for (let node = 0; node < size; node++) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const place = Math.floor((state / 2 ** 32) * (node + 1));
    nodes[node] = nodes[place]!;
    nodes[place] = node;
  }
  return nodes;
}

/** Moves each node to its best neighbouring community, revisiting only those whose neighbours have moved. */
function moveNodes(
  graph: Adjacency,
  strengths: Float64Array,
  penalty: number,
  communityOf: Int32Array,
  seed: number,
): Int32Array {
  const { size, starts, neighbours, weights } = graph;
  const totals = sumByPart(strengths, communityOf, size);
  const pull = new Tally(size);
  const queue = shuffledNodes(size, seed);
  const queued = new Uint8Array(size).fill(1);
  for (let head = 0, tail = size; head < tail; head++) {
    const node = queue[head % size]!;
    const current = communityOf[node]!;
    const end = starts[node + 1]!;
    queued[node] = 0;
    for (let slot = starts[node]!; slot < end; slot++) pull.add(communityOf[neighbours[slot]!]!, weights[slot]!);
    totals[current]! -= strengths[node]!;
    const cost = penalty * strengths[node]!;
    let best = current;
    let bestGain = pull.sums[current]! - cost * totals[current]!;
    for (let at = 0; at < pull.count; at++) {
      const community = pull.keys[at]!;
      const gain = pull.sums[community]! - cost * totals[community]!;
      if (gain <= bestGain + LEAST_GAIN) continue;
      best = community;
      bestGain = gain;
    }
    pull.clear();
    totals[best]! += strengths[node]!;
    if (best === current) continue;
    communityOf[node] = best;
    for (let slot = starts[node]!; slot < end; slot++) {
      const neighbour = neighbours[slot]!;
      if (queued[neighbour] || communityOf[neighbour] === best) continue;
      queued[neighbour] = 1;
      queue[tail++ % size] = neighbour;
    }
  }
  return communityOf;
}

/** The graph of the parts, without the links inside them. */
function contract(graph: Adjacency, partition: Partition): Adjacency {
  const members = nodesByPart(partition);
  const starts = new Int32Array(partition.count + 1);
  const neighbours = new Int32Array(graph.starts[graph.size]!);
  const weights = new Int32Array(neighbours.length);
  const between = new Tally(partition.count);
  let used = 0;
  for (let part = 0; part < partition.count; part++) {
    for (let at = members.starts[part]!; at < members.starts[part + 1]!; at++) {
      const node = members.nodes[at]!;
      for (let slot = graph.starts[node]!; slot < graph.starts[node + 1]!; slot++) {
        const other = partition.partOf[graph.neighbours[slot]!]!;
        if (other !== part) between.add(other, graph.weights[slot]!);
      }
    }
    for (let at = 0; at < between.count; at++, used++) {
      neighbours[used] = between.keys[at]!;
      weights[used] = between.sums[between.keys[at]!]!;
    }
    between.clear();
    starts[part + 1] = used;
  }
  return { size: partition.count, starts, neighbours, weights };
}
