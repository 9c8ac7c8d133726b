import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memberUri } from './data/member-uris.js';
import { randomBelow, seededRandom, type Random } from './data/random.js';
import { extendPopulation, growCluster, growPopulation } from './data/shapes.js';
import { StatementList } from './data/statement-list.js';

export const BENCH_FOLDER = join(tmpdir(), 'referent-bench');

/** Part of each file's name: change it whenever the generator's output changes, to leave cached files behind. */
const SEED = 1;

// The large cluster and the chain share no URI with the population or each other, so all can go in one registry.
const FIRST_OF_CLUSTER = 40_000_000;
const FIRST_OF_CHAIN = 50_000_000;

function cachedFile(name: string, fill: (statements: StatementList, random: Random) => void): string {
  const path = join(BENCH_FOLDER, `${name}-seed${SEED}.nt`);
  if (existsSync(path)) return path;
  mkdirSync(BENCH_FOLDER, { recursive: true });
  const statements = new StatementList();
  const random = seededRandom(SEED);
  fill(statements, random);
  const unfinished = `${path}.${process.pid}.part`;
  statements.writeShuffled(unfinished, random);
  renameSync(unfinished, path);
  return path;
}

/** How many URIs `linksFile(links)` holds. */
export const populationSize = (links: number): number => growPopulation(seededRandom(SEED), 0, links, () => {});

/** The path of an N-Triples file of shuffled `owl:sameAs` links. */
export const linksFile = (links: number): string =>
  cachedFile(`links-${links}`, (statements, random) => growPopulation(random, 0, links, statements.addLink));

/** The links of `linksFile`, with a type for each cluster and a label for every other member. */
export const mixedFile = (links: number): string =>
  cachedFile(`mixed-${links}`, (statements, random) =>
    growPopulation(random, 0, links, statements.addLink, (first, size) => {
      statements.addType(first);
      for (let member = first; member < first + size; member += 2) statements.addLabel(member, first);
    }),
  );

/** A tenth as many links again, to add to a registry that holds `linksFile(links)`. */
export const furtherLinksFile = (links: number): string =>
  cachedFile(`further-${links}`, (statements) =>
    extendPopulation(seededRandom(SEED + 1), populationSize(links), Math.round(links / 10), statements.addLink),
  );

/** One sparse cluster, with hubs, cycles and bridges. */
export const clusterFile = (members: number): string =>
  cachedFile(`cluster-${members}`, (statements, random) =>
    growCluster(random, FIRST_OF_CLUSTER, members, statements.addLink),
  );

/** A member of `clusterFile`, from 0. The lowest are hubs. */
export const clusterUri = (index: number): string => memberUri(FIRST_OF_CLUSTER + index);

/** A path from `chainUri(0)` to `chainUri(links)`. */
export const chainFile = (links: number): string =>
  cachedFile(`chain-${links}`, (statements) => {
    for (let step = 0; step < links; step++) statements.addLink(FIRST_OF_CHAIN + step, FIRST_OF_CHAIN + step + 1);
  });

export const chainUri = (index: number): string => memberUri(FIRST_OF_CHAIN + index);

/** URIs of `linksFile(links)`, drawn uniformly and with replacement. */
export function sampleUris(links: number, count: number): string[] {
  const random = seededRandom(SEED + 2);
  const members = populationSize(links);
  return Array.from({ length: count }, () => memberUri(randomBelow(random, members)));
}
