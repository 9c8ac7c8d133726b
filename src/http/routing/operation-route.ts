import * as z from 'zod';
import { remoteFields } from '../../common/fields.js';
import { CATALOGUE, hasBody, type OperationName, type Signature } from '../../registry/operations/catalogue.js';
import { OPERATIONS } from '../../registry/operations/loaded.js';
import { WriteOptions } from '../../registry/schemas/options.js';
import { linkNext } from './paging.js';
import { joined, type Values } from './parameters.js';
import type { Route } from './route.js';

/** The options of every write. Unlike a read's query it is strict, so that a misspelt `dryRun` does not write. */
export const writeQuery = z.strictObject(remoteFields(WriteOptions.shape) as Omit<typeof WriteOptions.shape, 'signal'>);

function schemasOf(name: OperationName, signature: Signature): { query: z.ZodType<Values>; body?: z.ZodType<Values> } {
  const { writes, input } = OPERATIONS[name];
  const fields = remoteFields(input.shape);
  if (!hasBody(signature)) return { query: writes ? writeQuery.extend(fields) : z.object(fields) };
  if (!signature.body) return { query: writes ? writeQuery : z.object({}), body: z.strictObject(fields) };
  const { [signature.body]: body, ...others } = fields;
  const remoteBody = body instanceof z.ZodObject ? z.strictObject(remoteFields(body.shape)) : body;
  return { query: z.strictObject(others), body: remoteBody as z.ZodType<Values> };
}

/** The route that an operation's declaration and its line in the catalogue give. */
export function operationRoute(name: OperationName): Route<Values, Values | undefined> {
  const signature: Signature = CATALOGUE[name];
  const { http = 'GET /', body, list, status, role } = signature;
  const { tag, summary, description, writes, input, result } = OPERATIONS[name];
  const [method, path] = http.split(' ') as [string, string];
  return {
    method: method.toLowerCase() as Route['method'],
    path,
    access: writes ? 'write' : 'read',
    role,
    name,
    tag,
    summary,
    description,
    ...schemasOf(name, signature),
    status,
    response: list ? z.object({ [list]: result }) : result,
    async handle(call) {
      const given = body ? { ...call.query, [body]: call.body } : joined(call.query, call.body);
      const answer = await call.perform(name, given as never);
      if (list) return { [list]: answer };
      return 'cursor' in input.shape ? linkNext(call, path, answer as { next?: string }) : answer;
    },
  };
}
