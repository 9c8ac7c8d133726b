import { compareText, pushTo } from '../../collections/maps.js';
import type { Cluster, Extras, Members } from './cluster-record.js';
import type { ClusterTable, ClusterWriter } from './cluster-table.js';

/** A page holds at least this many members unless it is the only one, and fewer than twice as many. */
export const PAGE_MEMBERS = 1000;

/** In order, and each URI once. */
export function sortMembers(members: Members): Members {
  const { uris, nodes } = members;
  let ordered = 1;
  while (ordered < uris.length && uris[ordered - 1]! < uris[ordered]!) ordered++;
  if (ordered >= uris.length) return members;
  const sorted: Members = { uris: [], nodes: [] };
  for (const i of uris.map((_, i) => i).sort((a, b) => compareText(uris[a]!, uris[b]!))) {
    if (sorted.uris.at(-1) === uris[i]) continue;
    sorted.uris.push(uris[i]!);
    sorted.nodes.push(nodes[i]!);
  }
  return sorted;
}

export function joinMembers(a: Members, b: Members): Members {
  return sortMembers({ uris: a.uris.concat(b.uris), nodes: a.nodes.concat(b.nodes) });
}

function paginate({ uris, nodes }: Members): Members[] {
  const count = Math.max(1, Math.floor(uris.length / PAGE_MEMBERS));
  return Array.from({ length: count }, (_, page) => {
    const [from, to] = [page * PAGE_MEMBERS, page === count - 1 ? undefined : (page + 1) * PAGE_MEMBERS];
    return { uris: uris.slice(from, to), nodes: nodes.slice(from, to) };
  });
}

/** The place in `pages` of the page where a URI belongs, or -1 for the cluster's own first page. */
export function pageOf(pages: NonNullable<Extras['pages']>, uri: string): number {
  let low = 0;
  for (let high = pages.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (pages[middle]![0] <= uri) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export interface PagedMembers {
  first: Members;
  pages: Extras['pages'];
  size: number;
}

/** Adds members to a cluster of any size, and writes only the pages that they fall on. */
export async function addMembers(
  table: ClusterTable,
  writer: ClusterWriter,
  base: Cluster | undefined,
  added: Members,
): Promise<PagedMembers> {
  const oldPages = base?.extras.pages ?? [];
  const addedByPage = new Map<number, number[]>();
  added.uris.forEach((uri, i) => pushTo(addedByPage, pageOf(oldPages, uri), i));
  const places = [...addedByPage.keys()].filter((place) => place >= 0);
  const loaded = await table.loadPages(places.map((place) => oldPages[place]![1]));
  const stored = new Map(places.map((place, i) => [place, loaded[i]!]));
  const pages = [...oldPages];
  let first: Members = base ?? { uris: [], nodes: [] };
  let size = base?.size ?? 0;
  for (const [place, indexes] of addedByPage) {
    const before = stored.get(place) ?? first;
    const after = joinMembers(before, {
      uris: indexes.map((i) => added.uris[i]!),
      nodes: indexes.map((i) => added.nodes[i]!),
    });
    size += after.uris.length - before.uris.length;
    const [kept, ...split] = paginate(after) as [Members, ...Members[]];
    if (place < 0) first = kept;
    else writer.putPage(oldPages[place]![1], kept);
    for (const page of split) {
      const key = writer.newKey();
      pages.push([page.uris[0]!, key]);
      writer.putPage(key, page);
    }
  }
  return { first, pages: pages.length > 0 ? pages.sort((a, b) => compareText(a[0], b[0])) : undefined, size };
}
