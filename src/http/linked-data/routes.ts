import { readFile } from 'node:fs/promises';
import { Parser } from 'n3';
import { z } from 'zod';
import { ReferentError } from '../../common/errors.js';
import { quadToText } from '../../formats/term-text.js';
import { cursor, limit } from '../../registry/schemas/options.js';
import { Description } from '../../registry/schemas/statement.js';
import type { Resolution } from '../../registry/types.js';
import type { Call } from '../routing/call.js';
import { splitUrl } from '../../protocol/query-string.js';
import { redirect } from '../../protocol/respond.js';
import { type Route, route } from '../routing/route.js';
import { sendDescription } from './description.js';
import { answerOwnAddress, seeDocument } from './own-address.js';
import {
  mediaTypesOf,
  negotiated,
  RDF_REPRESENTATIONS,
  REPRESENTATIONS,
  sendRdf,
  sendValidated,
  splitSuffix,
} from './representation.js';
import { VOID_PREFIXES, voidOf } from './void.js';

const tag = 'Linked data';
const VOCABULARY = new URL('../../../vocab/referent.ttl', import.meta.url);

/** The id's resolution. If the address is instead a URI that the registry holds, this answers the request and gives nothing. */
async function resolveId(call: Call<object>, id: string): Promise<Resolution | undefined> {
  try {
    return await call.registry.resolveId(id);
  } catch (error) {
    if (error instanceof ReferentError && error.code === 'not-found' && (await answerOwnAddress(call)))
      return undefined;
    throw error;
  }
}

const voidRoute = (path: string, name: string): Route =>
  route({
    method: 'get',
    path,
    access: 'read',
    name,
    tag,
    summary: 'A VoID description of the registry',
    produces: mediaTypesOf(RDF_REPRESENTATIONS),
    handle: async (call) =>
      sendRdf(call, negotiated(call, RDF_REPRESENTATIONS), await voidOf(call.registry, call.baseUrl), VOID_PREFIXES),
  });

export const linkedDataRoutes = [
  route({
    method: 'get',
    path: '/id/{id}',
    access: 'read',
    name: 'thing',
    tag,
    summary: 'Names a thing: redirects to the document about its current cluster',
    description: 'An id whose URI is out of use has status 410.',
    query: z.object({}),
    status: 303,
    produces: ['text/plain'],
    async handle(call) {
      const [id, representation] = splitSuffix(call.req.params.id as string);
      const current = await resolveId(call, id);
      if (current) seeDocument(call, current.id!, representation?.suffix);
    },
  }),
  route({
    method: 'get',
    path: '/doc/{id}',
    access: 'read',
    name: 'document',
    tag,
    summary: 'The document about a cluster',
    description: `A suffix overrides \`Accept\`: ${REPRESENTATIONS.map(({ suffix }) => `.${suffix}`).join(', ')}.`,
    query: z.object({ cursor, limit }),
    produces: mediaTypesOf(REPRESENTATIONS),
    response: Description,
    async handle(call) {
      const { service, req, res, root } = call;
      const [id, asked] = splitSuffix(req.params.id as string);
      const representation = asked ?? negotiated(call);
      const current = await resolveId(call, id);
      if (!current) return;
      if (current.id !== id) {
        const query = new URLSearchParams(splitUrl(req.url)[1]);
        query.delete('cursor');
        const search = query.size > 0 ? `?${query}` : '';
        return redirect(res, 302, `${root}/doc/${current.id}${asked ? `.${asked.suffix}` : ''}${search}`);
      }
      return representation.format === 'html'
        ? service.pages.resource(req, res, { id })
        : sendDescription(call, current.uri, representation);
    },
  }),
  route({
    method: 'get',
    path: '/vocab',
    access: 'read',
    name: 'vocabulary',
    tag,
    summary: "Referent's own vocabulary",
    produces: mediaTypesOf(RDF_REPRESENTATIONS),
    async handle(call) {
      const representation = negotiated(call, RDF_REPRESENTATIONS);
      const turtle = await readFile(VOCABULARY, 'utf8');
      if (representation.format === 'turtle') return sendValidated(call, representation.mediaType, turtle);
      await sendRdf(call, representation, new Parser({ blankNodePrefix: '' }).parse(turtle).map(quadToText));
    },
  }),
  voidRoute('/void', 'void'),
  voidRoute('/.well-known/void', 'wellKnownVoid'),
];
