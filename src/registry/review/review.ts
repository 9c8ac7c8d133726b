import { ReferentError } from '../../errors.js';
import { isBlank } from '../../formats/term-text.js';
import { isLink } from '../../identity/meaning.js';
import type { HeldNote } from '../../identity/notes.js';
import { describeConflicts } from './conflicts.js';
import type { View } from '../index/view.js';
import { labelsByNode } from '../lookup/labels.js';
import { notFound } from '../lookup/locate.js';
import { mustResolve } from '../lookup/resolve.js';
import type { ResolveOptions, Review } from '../types.js';
import { mostSuspectFirst, reviewLinks } from './review-links.js';
import { heldNoteOf, holdOn } from './holds.js';

const HELD_SHOWN = 1000;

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
