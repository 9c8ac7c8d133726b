import { z } from 'zod';
import { flag, text, uri } from '../../common/fields.js';
import { Registration } from '../../registry/curation/record.js';
import { cursor, limit } from '../../registry/schemas/options.js';
import { Description } from '../../registry/schemas/statement.js';
import { sendResource } from '../linked-data/description.js';
import { sendDownload } from '../linked-data/download.js';
import {
  mediaTypesOf,
  negotiated,
  RDF_REPRESENTATIONS,
  representationCalled,
  REPRESENTATIONS,
} from '../linked-data/representation.js';
import { Problem } from '../../protocol/problems.js';
import { operationRoute, writeQuery } from '../routing/operation-route.js';
import { route } from '../routing/route.js';
import { registrationInRdf } from './rdf-registration.js';

const tag = 'Resources';
const { kind, key } = Registration.shape;
const register = operationRoute('register');
const FORMAT_NAMES = [...new Set(REPRESENTATIONS.flatMap(({ format, suffix }) => [format, suffix]))];

export const resourceRoutes = [
  route({
    method: 'get',
    path: '/resources',
    access: 'read',
    name: 'describe',
    tag,
    summary: 'What is said of a URI and its equivalents, or a search',
    description: 'With `q`, the answer is `{ results }` in JSON.',
    query: z.object({
      uri: uri().optional(),
      q: text('Words of a label, or the start of a URI').optional(),
      near: flag('With `q`: list near names too'),
      format: z.enum(FORMAT_NAMES).optional().describe('Overrides `Accept`'),
      linksOnly: flag('With `uri`: only links and guards'),
      download: flag('With `uri`: all pages as one named file'),
      cursor,
      limit,
    }),
    produces: mediaTypesOf(REPRESENTATIONS),
    response: Description,
    async handle(call) {
      const { uri, q, format, limit, near, download } = call.query;
      if ((uri === undefined) === (q === undefined)) throw new Problem('invalid-request', 'Give either "uri" or "q".');
      if (q !== undefined) return { results: await call.registry.search(q, { limit, near }) };
      const offered = download ? REPRESENTATIONS.filter((one) => one.format !== 'html') : REPRESENTATIONS;
      const representation = representationCalled(format, offered) ?? negotiated(call, offered);
      await (download ? sendDownload : sendResource)(call, uri!, representation);
    },
  }),
  route({
    ...register,
    description: 'An RDF body describes one subject. If that is a blank node, `<>` or `<#me>`, a URI is minted for it.',
    query: writeQuery.extend({
      kind: kind.describe('For an RDF body whose types do not tell'),
      replace: flag('Remove every field that is not given'),
      key: key.describe('For an RDF body'),
    }),
    body: register.body as z.ZodType<Registration | undefined>,
    consumes: mediaTypesOf(RDF_REPRESENTATIONS),
    async handle(call) {
      const { key, kind, ...options } = call.query;
      if (call.body !== undefined && kind !== undefined && kind !== (call.body.kind ?? kind)) {
        throw new Problem('invalid-request', 'The query and the body give different kinds.');
      }
      const registration = call.body === undefined ? await registrationInRdf(call) : call.body;
      const resolution = await call.perform('register', { ...options, registration: { key, kind, ...registration } });
      if (!options.dryRun) call.res.setHeader('Location', `${call.root}/id/${resolution.uriId}`);
      return resolution;
    },
  }),
];
