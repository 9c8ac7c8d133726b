import { createRequire } from 'node:module';
import { text as readAll } from 'node:stream/consumers';
import { z } from 'zod';
import { mediaTypeOf, FORM } from '../routing/body.js';
import type { Call } from '../routing/call.js';
import { mustNegotiate, negotiate } from '../../protocol/negotiate.js';
import { Problem } from '../../protocol/problems.js';
import { parseParameters } from '../../protocol/query-string.js';
import { sendText } from '../../protocol/respond.js';
import { type Route, route } from '../routing/route.js';
import { validate } from '../routing/parameters.js';
import { answerQuery } from './answer.js';
import { DESCRIPTION_PREFIXES, serviceDescription } from './description.js';
import { GRAPH_TYPES, TABLE_TYPES, type TableType } from './media-types.js';
import { updateRefused } from './refusals.js';
import { writeGraph } from './results/graph.js';

const ENGINE_PACKAGES = [
  '@comunica/query-sparql-rdfjs-lite',
  '@traqula/parser-sparql-1-1',
  '@traqula/algebra-sparql-1-1',
];
const QUERY = 'application/sparql-query';

const graphs = z.union([z.string(), z.array(z.string())]).optional();
const parameters = z.object({
  query: z.string().optional().describe('A SPARQL 1.1 query.'),
  view: z.enum(['asserted', 'merged']).optional().describe('In the merged view, any equivalent finds the same data.'),
  'default-graph-uri': graphs.describe('The graphs that make up the default graph. By default, all of them.'),
  'named-graph-uri': graphs.describe('The graphs that GRAPH can reach.'),
  update: z.string().optional().describe('Always refused.'),
});
type Parameters = z.infer<typeof parameters>;

let hasEngine = false;

function requireEngine(): void {
  try {
    hasEngine ||= ENGINE_PACKAGES.every((name) => createRequire(import.meta.url).resolve(name));
  } catch {
    throw new Problem('not-implemented', `SPARQL needs Comunica. Run: npm install ${ENGINE_PACKAGES.join(' ')}`);
  }
}

async function describeService(call: Call, view = 'asserted'): Promise<void> {
  const mediaType = mustNegotiate(call.req, GRAPH_TYPES);
  const endpoint = `${call.baseUrl}/sparql${view === 'asserted' ? '' : `?view=${view}`}`;
  const text = writeGraph(mediaType, [serviceDescription(endpoint, view)], DESCRIPTION_PREFIXES);
  sendText(call.res, 200, mediaType, await readAll(text));
}

/** https://www.w3.org/TR/sparql11-protocol/#query-operation */
async function postedParameters(call: Call<Parameters>): Promise<Parameters> {
  const mediaType = mediaTypeOf(call.req);
  if (mediaType === 'application/sparql-update') throw updateRefused();
  if (mediaType !== QUERY && mediaType !== FORM) {
    throw new Problem('unsupported-media-type', `Send a query as ${QUERY} or ${FORM}.`);
  }
  const text = await call.text();
  const posted = mediaType === QUERY ? { query: text } : validate(parameters, parseParameters(text), 'form');
  if (call.query.query !== undefined) throw new Problem('invalid-request', 'A POST has its query in the body.');
  return { ...call.query, ...posted };
}

async function answer(call: Call, given: Parameters): Promise<void> {
  const { query, view = 'asserted', update } = given;
  if (update !== undefined) throw updateRefused();
  requireEngine();
  call.res.appendHeader('Vary', 'Accept');
  if (query === undefined && call.req.method !== 'POST') return describeService(call, view);
  if (!query?.trim()) throw new Problem('invalid-request', 'The request has no query.');
  // Query forms send these even when they are left empty.
  const [defaultGraphs, namedGraphs] = [given['default-graph-uri'], given['named-graph-uri']].map((uris) =>
    [uris ?? []].flat().filter(Boolean),
  ) as [string[], string[]];
  await answerQuery(call, {
    location: call.registry.location,
    readDb: call.registry.openOptions.readDb,
    query,
    baseIri: `${call.baseUrl}/sparql`,
    view,
    dataset: defaultGraphs.length + namedGraphs.length > 0 ? { defaultGraphs, namedGraphs } : undefined,
    tableType: negotiate(call.req, TABLE_TYPES) as TableType | undefined,
    graphType: negotiate(call.req, GRAPH_TYPES),
  });
}

const endpoint = {
  path: '/sparql',
  access: 'read',
  tag: 'SPARQL',
  query: parameters,
  produces: [...TABLE_TYPES, ...GRAPH_TYPES],
} as const;

export const sparqlRoutes: Route[] = [
  route({
    ...endpoint,
    method: 'get',
    name: 'sparql',
    summary: 'Run a SPARQL query, or with none, describe the service',
    handle: (call) => answer(call, call.query),
  }),
  route({
    ...endpoint,
    method: 'post',
    name: 'postSparql',
    summary: 'Run a SPARQL query sent as the body or in a form',
    consumes: [QUERY, FORM],
    handle: async (call) => answer(call, await postedParameters(call)),
  }),
];
