import { isBlank } from '../../formats/term-text.js';
import { DOUBTFUL_SCORE } from '../../identity/suspects/review-cluster.js';
import type { Visit } from '../pages/page.js';
import { shorten, siteOf } from '../views/words.js';
import type { GraphData, GraphNode } from './graph-data.js';

export const MAX_DRAWN_MEMBERS = 10_000;
/** Of the documents about it, and again of its held links. */
const OUTSIDERS_DRAWN = 15;
const FINDINGS_LISTED = 25;
const CAPTION_LENGTH = 26;

/** A site and a last segment are enough to tell nodes apart. The whole URI shows on picking one. */
function captionOf({ settings }: Visit, uri: string, label?: string): string {
  if (isBlank(uri)) return label ?? 'blank node';
  const site = siteOf(uri).replace(/^www\./, '');
  const segment = /([^/#:]+)\/?$/.exec(settings.rules.identify(uri).key.slice(-200))?.[1] ?? '';
  const name = label ?? (segment.endsWith(site) ? '' : segment);
  return `${shorten(name, CAPTION_LENGTH)}\n${shorten(site, CAPTION_LENGTH)}`.trim();
}

export async function loadGraph(visit: Visit, uri: string): Promise<GraphData> {
  const { registry, settings, baseUrl } = visit;
  const { resolution, members, links, groups, held } = await registry.review(uri, {
    baseUrl,
    maxMembers: MAX_DRAWN_MEMBERS,
  });
  const keyOf = (text: string): string => (isBlank(text) ? text : settings.rules.identify(text).key);
  const places = new Map(members.map((member, place) => [keyOf(member.uri), place]));
  const isDocument = resolution.kind === 'document';
  const nodes: GraphNode[] = members.map(({ uri, label, community }) => ({
    uri,
    caption: captionOf(visit, uri, label),
    community,
    ...(isDocument && { isDocument }),
  }));
  const placeOf = (text: string, isDocument: boolean): number => {
    const key = keyOf(text);
    if (!places.has(key)) places.set(key, nodes.push({ uri: text, caption: captionOf(visit, text), isDocument }) - 1);
    return places.get(key)!;
  };
  const preferred = placeOf(resolution.preferred, isDocument);
  nodes[preferred]!.isPreferred = true;

  const drawn: GraphData['links'] = links.map(({ from, to, score }) => [
    from,
    to,
    score < DOUBTFUL_SCORE ? 'link' : 'suspect',
  ]);
  for (const { subject, object, reason } of held.slice(0, OUTSIDERS_DRAWN)) {
    const isFarEndDocument = isDocument !== (reason === 'document-link');
    drawn.push([placeOf(subject, isFarEndDocument), placeOf(object!, isFarEndDocument), 'held']);
  }
  for (const document of resolution.documents.slice(0, OUTSIDERS_DRAWN)) {
    if (!places.has(keyOf(document.uri))) drawn.push([preferred, placeOf(document.uri, true), 'about']);
  }
  for (const topic of resolution.about.slice(0, OUTSIDERS_DRAWN)) {
    if (!places.has(keyOf(topic))) drawn.push([preferred, placeOf(topic, false), 'about']);
  }

  const suspects = links.filter(({ score }) => score >= DOUBTFUL_SCORE);
  return {
    nodes,
    links: drawn,
    suspects: suspects.slice(0, FINDINGS_LISTED),
    held: held
      .slice(0, FINDINGS_LISTED)
      .map((conflict) => ({ ...conflict, source: conflict.source && visit.sourceName(conflict.source) })),
    totals: {
      members: members.length,
      links: links.length,
      suspects: suspects.length,
      held: held.length,
      groups: groups.length,
    },
  };
}
