import { compareText } from '../../collections/maps.js';
import { Triples } from '../../collections/triples.js';
import { ReferentError } from '../../errors.js';
import { isBlank } from '../../formats/term-text.js';
import { isLink, type Meaning } from '../../identity/meaning.js';
import type { HeldNote } from '../../identity/notes.js';
import type { ClusterGraph, ClusterReview, GraphLink } from '../../identity/suspect-types.js';
import { reviewCluster } from '../../identity/suspects/review-cluster.js';
import { RETIRED, RULE_THING } from '../../identity/traits.js';
import { describeConflicts } from './conflicts.js';
import { pageSize } from '../cursors.js';
import { heldNoteOf, holdOn } from './explain.js';
import { isLabel } from '../index/label-index.js';
import type { View } from '../index/view.js';
import { labelsByNode } from '../lookup/labels.js';
import { notFound } from '../lookup/locate.js';
import { mustResolve } from '../lookup/resolve.js';
import type { ResolveOptions, Review, Suspect } from '../types.js';

const HELD_SHOWN = 1000;
const HELD = [{ code: 'held', message: 'This link is held, so it merges nothing. It is listed among the conflicts.' }];
const VARIANTS = [{ code: 'variants', message: 'The two are spellings of one URI, and the same without this link.' }];

export interface SuspectOptions {
  /** Only this URI's cluster. */
  uri?: string;
  /** Every linked pair, and not just the `limit` most suspect. */
  all?: boolean;
  limit?: number;
}

type ScoredLink = Review['links'][number];

const mostSuspectFirst = (a: Suspect, b: Suspect): number =>
  b.score - a.score || compareText(a.subject, b.subject) || compareText(a.object, b.object);

/** Each pair of spellings once, as the first of its statements in text order has it. */
function distinctPairs({ terms }: View, links: Triples): { subject: string; object: string; ends: [number, number] }[] {
  const pairs = new Map<string, { subject: string; object: string; ends: [number, number] }>();
  links.forEach((a, b) => {
    const key = a < b ? `${a} ${b}` : `${b} ${a}`;
    const subject = terms.text(a);
    if (!pairs.has(key) || subject < pairs.get(key)!.subject)
      pairs.set(key, { subject, object: terms.text(b), ends: [a, b] });
  });
  return [...pairs.values()];
}

/** Takes the merging links of one cluster, with the names of their nodes loaded. */
function reviewLinks(
  view: View,
  links: Triples,
  labels: Map<number, string[]>,
  firstMembers: number[] = [],
): { graph: ClusterGraph; review: ClusterReview; scored: ScoredLink[] } {
  const { nodes } = view;
  const graph: ClusterGraph = { members: [], links: [] };
  const places = new Map<number, number>();
  const placeOf = (term: number): number => {
    const node = nodes.nodeOf(term);
    if (!places.has(node)) {
      const traits = nodes.traitsOf(node);
      const uri = view.nameOf(node);
      const authority = traits & RULE_THING ? view.settings.rules.identify(uri).match?.rule : undefined;
      const member = { uri, authority, retired: (traits & RETIRED) !== 0, labels: labels.get(node)?.sort() ?? [] };
      places.set(node, graph.members.push(member) - 1);
    }
    return places.get(node)!;
  };
  const pairKey = (a: number, b: number): number => Math.min(a, b) * 2 ** 26 + Math.max(a, b);
  const pairs = new Map<number, { place: number; link: GraphLink; sources: Set<number> }>();
  firstMembers.forEach(placeOf);
  links.forEach((subjectTerm, objectTerm, context) => {
    const [subject, object] = [placeOf(subjectTerm), placeOf(objectTerm)];
    const { source, confidence, curated } = view.statements.context(context);
    let pair = pairs.get(pairKey(subject, object));
    if (!pair) {
      const link = { subject, object, returned: false, sources: 0, confidence, curated };
      pairs.set(pairKey(subject, object), (pair = { place: graph.links.push(link) - 1, link, sources: new Set() }));
    }
    const { link } = pair;
    link.returned ||= link.subject !== subject;
    link.sources = pair.sources.add(source).size;
    link.confidence = Math.max(link.confidence, confidence);
    link.curated ||= curated;
  });
  const review = reviewCluster(graph);
  const scored = distinctPairs(view, links).map(({ subject, object, ends }) => {
    const [from, to] = [placeOf(ends[0]), placeOf(ends[1])];
    const { score, reasons } = review.links[pairs.get(pairKey(from, to))!.place]!;
    return { subject, object, score, reasons, from, to };
  });
  return { graph, review, scored };
}

export interface ReviewOptions extends ResolveOptions {
  /** Refuses a larger cluster, for a caller that cannot wait. */
  maxMembers?: number;
}

export async function review(view: View, uri: string, options: ReviewOptions = {}): Promise<Review> {
  const { resolution, place } = await mustResolve(view, uri, options);
  if (!place) throw notFound(uri);
  if (resolution.size > (options.maxMembers ?? Infinity)) {
    throw new ReferentError(
      'limit-exceeded',
      `This cluster has ${resolution.size} members, and at most ${options.maxMembers} are reviewed here.`,
    );
  }
  const nodes = await view.clusters.allNodes(place.cluster);
  await view.loadNames(nodes);
  const links = await view.around(nodes, isLink);
  const labels = await labelsByNode(view, await view.statements.withSubjects(await view.nodes.loadSpellings(nodes)));
  const { graph, review, scored } = reviewLinks(
    view,
    links.filter((...link) => holdOn(view, ...link) === undefined),
    labels,
    nodes,
  );
  const held: HeldNote[] = [];
  links.forEach((subject, object, context) => {
    const note =
      view.nodes.clusterOf(subject) !== view.nodes.clusterOf(object) && heldNoteOf(view, subject, object, context);
    if (note && held.length < HELD_SHOWN) held.push(note);
  });
  const groups: string[][] = [];
  const members = graph.members.map(({ uri, authority, labels: [label] }, i) => {
    if (!isBlank(uri)) (groups[review.groups[i]!] ??= []).push(uri);
    return { uri, authority, label, community: review.communities[i]!, group: review.groups[i]! };
  });
  const listed = Array.from(groups, (group) => group?.sort() ?? []);
  return {
    resolution,
    members,
    links: scored.sort(mostSuspectFirst),
    groups: listed,
    held: await describeConflicts(view, held),
  };
}

async function statementsMeaning(view: View, wanted: (meaning: Meaning) => boolean): Promise<Triples> {
  const { statements, meanings } = view;
  const contexts: number[] = [];
  for (const predicate of (await statements.countAll('predicate')).keys()) {
    const own = await statements.contextsWith('predicate', predicate);
    await meanings.loadContexts(own);
    for (const context of own) if (wanted(meanings.ofContext(context))) contexts.push(context);
  }
  return statements.inContexts(contexts);
}

/** Scores every cluster, so its time grows with the registry. */
async function* scoreRegistry(view: View): AsyncGenerator<Suspect[]> {
  const { nodes } = view;
  const stated = await statementsMeaning(view, isLink);
  const links = await view.meanings.significant(stated);
  for (const slice of stated.slices(1 << 16)) {
    await view.loadNames([...slice.column(0), ...slice.column(1)].map((term) => nodes.nodeOf(term)));
  }
  const labels = await labelsByNode(view, await statementsMeaning(view, isLabel));
  const byCluster = new Triples(links.length);
  const held = new Triples();
  let row = 0;
  links.forEach((subject, object, context) => {
    const hold = holdOn(view, subject, object, context);
    if (hold === undefined) byCluster.push(nodes.clusterOf(subject), row, 0);
    else if (hold && nodes.clusterOf(subject) !== nodes.clusterOf(object)) held.push(subject, object, context);
    row++;
  });
  byCluster.sort();
  for (let from = 0; from < byCluster.length;) {
    const own = new Triples();
    const rows = byCluster.startingWith(byCluster.at(from, 0));
    rows.forEach((_cluster, at) => own.push(links.at(at, 0), links.at(at, 1), links.at(at, 2)));
    from += rows.length;
    yield reviewLinks(view, own, labels).scored;
  }
  const respelled = stated.filter((a, b) => a !== b && nodes.nodeOf(a) === nodes.nodeOf(b));
  for (const [unscored, reasons] of [
    [held, HELD],
    [respelled, VARIANTS],
  ] as const) {
    yield distinctPairs(view, unscored).map(({ subject, object }) => ({ subject, object, score: 0, reasons }));
  }
}

/** Links by how likely they are wrong, highest first. */
export async function suspects(view: View, { uri, all, limit }: SuspectOptions = {}): Promise<Suspect[]> {
  const size = all ? Infinity : pageSize(limit, 20);
  let ranked: Suspect[] = [];
  let lowest = all ? 0 : Number.MIN_VALUE;
  for await (const batch of uri === undefined ? scoreRegistry(view) : [(await review(view, uri)).links]) {
    for (const { subject, object, score, reasons } of batch)
      if (score >= lowest) ranked.push({ subject, object, score, reasons });
    if (ranked.length < size * 2 + 1000) continue;
    ranked = ranked.sort(mostSuspectFirst).slice(0, size);
    lowest = ranked.at(-1)!.score;
  }
  return ranked.sort(mostSuspectFirst).slice(0, size);
}
