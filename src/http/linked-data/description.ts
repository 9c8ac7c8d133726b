import type { TextQuad } from '../../formats/types.js';
import type { Description, Resolution } from '../../registry/types.js';
import { FOAF, OWL, RDF } from '../../common/vocabulary.js';
import type { Call } from '../routing/call.js';
import { withQuery } from '../../protocol/query-string.js';
import { type Representation, REPRESENTATIONS, sendRdf, sendValidated } from './representation.js';
import { quadOf } from '../../registry/lookup/statements.js';

/** What the registry itself says: which document this is, what it is about, and what else names that. */
export function framing(resolution: Resolution, baseUrl: string): TextQuad[] {
  const { id, canonical, kind, equivalents, about } = resolution;
  const quads: TextQuad[] = [];
  if (id !== null) {
    const [document, topic] = [`${baseUrl}/doc/${id}`, `${baseUrl}/id/${id}`];
    quads.push([document, RDF.type, FOAF.Document, ''], [document, FOAF.primaryTopic, topic, '']);
    quads.push([topic, FOAF.isPrimaryTopicOf, document, '']);
    for (const member of equivalents) if (member !== topic) quads.push([topic, OWL.sameAs, member, '']);
  } else if (kind === 'document') {
    quads.push([canonical, RDF.type, FOAF.Document, '']);
    for (const topic of about) quads.push([canonical, FOAF.primaryTopic, topic, '']);
  }
  return quads;
}

export function quadsOf(description: Description, baseUrl: string): TextQuad[] {
  return [...framing(description.resolution, baseUrl), ...description.statements.map(quadOf)];
}

/** The addresses go by id, so that no URI of the data has to be put in a header. */
function addLinks(
  { res, root, query }: Call<Paging>,
  { resolution: { id }, next }: Description,
  shown: Representation,
): void {
  if (id === null) return;
  const addressOf = ({ suffix }: Representation, cursor = query.cursor): string =>
    withQuery(`${root}/doc/${id}.${suffix}`, { cursor, limit: query.limit });
  const alternates = REPRESENTATIONS.filter((other) => other !== shown);
  const links = [
    `<${root}/doc/${id}>; rel="describedby"; anchor="${root}/id/${id}"`,
    ...alternates.map((other) => `<${addressOf(other)}>; rel="alternate"; type="${other.mediaType}"`),
    ...(next ? [`<${addressOf(shown, next)}>; rel="next"`] : []),
  ];
  res.appendHeader('Link', links.join(', '));
}

export interface Paging {
  cursor?: string;
  limit?: number;
  linksOnly?: boolean;
}

/** One page of what is said of a URI and its equivalents. */
export async function sendDescription(call: Call<Paging>, uri: string, representation: Representation): Promise<void> {
  const { registry, baseUrl, query } = call;
  const { cursor, limit, linksOnly } = query;
  const description = await registry.describe(uri, { cursor, limit, linksOnly, baseUrl });
  // Those addresses give all statements.
  if (!linksOnly) addLinks(call, description, representation);
  if (representation.format !== 'json') return sendRdf(call, representation, quadsOf(description, baseUrl));
  sendValidated(call, representation.mediaType, JSON.stringify(description));
}

/** Sends the description, or the resource's page if the client wants HTML. */
export function sendResource(call: Call<Paging>, uri: string, representation: Representation): Promise<void> {
  const { service, req, res } = call;
  if (representation.format === 'html') return service.pages.resource(req, res, { uri });
  return sendDescription(call, uri, representation);
}
