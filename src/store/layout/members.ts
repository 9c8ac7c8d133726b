import { thresholds } from '../../common/thresholds.js';
import { placeAfter, pushTo } from '../../collections/maps.js';
import { compareSpans, textOf } from '../../collections/spans.js';
import { TextList } from '../../collections/text-list.js';
import type { Cluster, Extras } from './cluster-record.js';
import type { ClusterTable } from './cluster-table.js';
import type { ClusterWriter } from './cluster-writer.js';
import type { Member, PagedMembers } from './member-page.js';

/** The members that a cluster of several pages loses. */
export interface Loss {
  nodes: Set<number>;
  /** Of the pages that have them, as `pageOf` gives. */
  places: Set<number>;
  uris: number;
}

/** The members that a cluster gains, in any order, and the stored cluster that it grows from, if any. */
interface Growth {
  members: Member[];
  base: Cluster | undefined;
  /** The first page of the base's members. */
  baseMembers: Member[];
  loss: Loss | undefined;
}

/** In order, and each URI once. It may change the list. */
function sortMembers(members: Member[]): Member[] {
  let ordered = 1;
  while (ordered < members.length && compareSpans(members[ordered - 1]!, members[ordered]!) < 0) ordered++;
  if (ordered >= members.length) return members;
  return members.sort(compareSpans).filter((member, i) => i === 0 || compareSpans(members[i - 1]!, member) !== 0);
}

/** Both lists are in order. A few members join a long list with few comparisons. */
function joinMembers(stored: Member[], added: Member[]): Member[] {
  const joined: Member[] = [];
  let kept = 0;
  for (const member of added) {
    const low = placeAfter(stored, (other) => compareSpans(other, member) < 0, kept);
    while (kept < low) joined.push(stored[kept++]!);
    if (low === stored.length || compareSpans(stored[low]!, member) !== 0) joined.push(member);
  }
  while (kept < stored.length) joined.push(stored[kept++]!);
  return joined;
}

/** A page holds at least `membersPerPage` members unless it is the last, and fewer than twice as many. */
function paginate(members: Member[]): Member[][] {
  const size = thresholds.membersPerPage;
  const count = Math.max(1, Math.floor(members.length / size));
  return Array.from({ length: count }, (_, page) =>
    members.slice(page * size, page === count - 1 ? undefined : (page + 1) * size),
  );
}

/** The place in `pages` of the page where a URI belongs, or -1 for the cluster's own first page. */
export const pageOf = (pages: NonNullable<Extras['pages']>, uri: string): number =>
  placeAfter(pages, ([first]) => first <= uri) - 1;

export const fitsOnePage = ({ members, base }: Growth): boolean =>
  !base?.extras.pages && members.length + (base?.size ?? 0) < thresholds.membersPerPage * 2;

/** The usual case of `onPages`, which needs no waiting. */
export function onOnePage({ members, base, baseMembers }: Growth): PagedMembers {
  const first = base ? joinMembers(baseMembers, sortMembers(members)) : sortMembers(members);
  return { first, pages: undefined, size: first.length };
}

/** Changes the members of a base of any size, and writes only the further pages that they fall on. */
export async function onPages(
  { members: gained, base, baseMembers, loss }: Growth,
  table: ClusterTable,
  writer: ClusterWriter,
): Promise<PagedMembers> {
  const added = sortMembers(gained);
  const oldPages = base?.extras.pages ?? [];
  const addedByPage = new Map<number, Member[]>();
  for (const member of added) pushTo(addedByPage, oldPages.length > 0 ? pageOf(oldPages, textOf(member)) : -1, member);
  for (const place of loss?.places ?? []) addedByPage.set(place, addedByPage.get(place) ?? []);
  const places = [...addedByPage.keys()].filter((place) => place >= 0);
  const loaded = await table.loadPages(places.map((place) => oldPages[place]![1]));
  const stored = new Map(places.map((place, i) => [place, loaded[i]!]));

  let size = base?.size ?? 0;
  const changedAt = async (place: number): Promise<Member[]> => {
    const page = place < 0 ? undefined : (stored.get(place) ?? (await table.loadPages([oldPages[place]![1]]))[0]);
    const before = page?.members(new TextList()) ?? baseMembers;
    const staying = loss ? before.filter(({ node }) => !loss.nodes.has(node)) : before;
    const after = joinMembers(staying, addedByPage.get(place) ?? []);
    size += after.length - before.length;
    return after;
  };
  const pages: typeof oldPages = [];
  let first = baseMembers;
  for (let place = -1; place < oldPages.length; place++) {
    const old = oldPages[place];
    if (!addedByPage.has(place)) {
      if (old) pages.push(old);
      continue;
    }
    let members = await changedAt(place);
    // A page that has become too short takes in the next.
    while (members.length < thresholds.membersPerPage && place + 1 < oldPages.length) {
      members = members.concat(await changedAt(++place));
      writer.removePage(oldPages[place]![1]);
    }
    paginate(members).forEach((page, at) => {
      if (at === 0 && !old) return void (first = page);
      if (page.length === 0) return writer.removePage(old![1]);
      const key = at === 0 ? old![1] : writer.newKey();
      pages.push([textOf(page[0]!), key]);
      writer.putPage(key, page);
    });
  }
  return { first, pages: pages.length > 0 ? pages : undefined, size };
}
