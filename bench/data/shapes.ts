import { randomBelow, type Random } from './random.js';

/** Links between numbered members. */
export type AddLink = (subject: number, object: number) => void;

// Together these give 1.15 URIs a link, and 11 members in the cluster of an average URI.
const SIZE_EXPONENT = 2.1;
const LARGEST_CLUSTER = 1000;
const SECOND_LINK_CHANCE = 0.4;

const paretoSize = (random: Random): number =>
  Math.min(LARGEST_CLUSTER, Math.floor(2 / (1 - random()) ** (1 / SIZE_EXPONENT)));

/** Links each new member to one or two earlier ones, favouring the earliest, which become hubs. */
export function growCluster(
  random: Random,
  first: number,
  size: number,
  add: AddLink,
  budget = Infinity,
): { members: number; links: number } {
  let members = 1;
  let links = 0;
  const linkTo = (earlier: number): void => {
    if (random() < 0.5) add(first + members, first + earlier);
    else add(first + earlier, first + members);
    links++;
  };
  for (; members < size && links < budget; members++) {
    const parent = Math.floor(members * random() ** 2);
    linkTo(parent);
    if (members > 1 && links < budget && random() < SECOND_LINK_CHANCE) {
      linkTo((parent + 1 + randomBelow(random, members - 1)) % members);
    }
  }
  return { members, links };
}

/** Exactly `links` links, in clusters of heavy-tailed size. Returns the next unused member. */
export function growPopulation(
  random: Random,
  firstMember: number,
  links: number,
  add: AddLink,
  onCluster?: (first: number, size: number) => void,
): number {
  let next = firstMember;
  for (let left = links; left > 0;) {
    const grown = growCluster(random, next, paretoSize(random), add, left);
    onCluster?.(next, grown.members);
    next += grown.members;
    left -= grown.links;
  }
  return next;
}

/** Half of the links make new clusters, four tenths add a URI to a known cluster, and a tenth merge two known ones. */
export function extendPopulation(random: Random, knownMembers: number, links: number, add: AddLink): void {
  const attaching = Math.floor(links * 0.4);
  const merging = Math.floor(links * 0.1);
  const known = (): number => randomBelow(random, knownMembers);
  let next = growPopulation(random, knownMembers, links - attaching - merging, add);
  for (let count = 0; count < attaching; count++) add(next++, known());
  for (let count = 0; count < merging; count++) {
    const subject = known();
    add(subject, (subject + 1 + randomBelow(random, knownMembers - 1)) % knownMembers);
  }
}
