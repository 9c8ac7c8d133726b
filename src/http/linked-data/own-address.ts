import { onCode } from '../../common/errors.js';
import { RDFS } from '../../common/vocabulary.js';
import type { TextQuad } from '../../formats/types.js';
import type { Resolution } from '../../registry/types.js';
import { isStorable } from '../../uri/index.js';
import { withEitherEscaping } from '../../uri/syntax/escapes.js';
import type { Call } from '../routing/call.js';
import { hasMintedForm } from '../../identity/minted.js';
import { Problem } from '../../protocol/problems.js';
import { withQuery } from '../../protocol/query-string.js';
import { redirect } from '../../protocol/respond.js';
import { quadsOf, sendResource } from './description.js';
import { negotiated, RDF_REPRESENTATIONS, type Representation, sendRdf, splitSuffix } from './representation.js';

const HASH_URIS_SHOWN = 1000;
/** Past this many statements, a document says only where each further hash URI is described. */
const QUADS_TOGETHER = 20_000;

export function seeDocument({ res, root }: Call, id: string, suffix = ''): void {
  const document = `${root}/doc/${id}${suffix && `.${suffix}`}`;
  res.appendHeader('Link', `<${document}>; rel="describedby"`);
  redirect(res, 303, document);
}

/** A client never sends a fragment, so a request for a document is also one for the hash URIs in it. */
async function hashUrisIn({ registry }: Call, document: string): Promise<string[]> {
  const starts = withEitherEscaping(`${document}#`);
  const hits = await registry
    .search(starts[0]!, { limit: HASH_URIS_SHOWN })
    .catch(onCode('invalid-argument', () => []));
  const uris = new Set(hits.map(({ uri }) => uri).filter((uri) => starts.some((start) => uri.startsWith(start))));
  return [...uris].sort();
}

async function sendTogether(call: Call, uris: string[], representation: Representation): Promise<void> {
  const { registry, baseUrl } = call;
  const quads: TextQuad[] = [];
  for (const uri of uris) {
    if (quads.length >= QUADS_TOGETHER) quads.push([uri, RDFS.seeAlso, withQuery(`${baseUrl}/resources`, { uri }), '']);
    else for (const quad of quadsOf(await registry.describe(uri, { baseUrl }), baseUrl)) quads.push(quad);
  }
  await sendRdf(call, representation, quads);
}

const gone = (uri: string, label: string | undefined): Problem =>
  new Problem('gone', `${uri}${label ? ` (${label})` : ''} is no longer in use, and nothing replaces it.`, { label });

/** A minted URI is a promise, so it leads to its successor or says that it is gone. Gives false if it does neither. */
async function answerRetired(
  call: Call,
  { uri, kind, canonical, preferred, replacedBy }: Resolution,
): Promise<boolean> {
  const { registry, baseUrl, root } = call;
  const { label, successor: followed = preferred } = await registry.describe(uri, { limit: 1 });
  if (replacedBy === undefined) throw gone(uri, label);
  // A document is no successor of a thing, but it is where the curator sends the reader.
  const leadsToDocument =
    kind === 'thing' &&
    followed === canonical &&
    ((await registry.resolve(`<${replacedBy}>`)) as Resolution).kind === 'document';
  const successor = leadsToDocument ? replacedBy : followed;
  if (successor === canonical) return false;
  const { uriId } = (await registry.resolve(`<${successor}>`)) as Resolution;
  const address = successor.startsWith(`${baseUrl}/`) ? new URL(successor).href : `${root}/id/${uriId}`;
  redirect(call.res, 301, address);
  return true;
}

async function answerFor(call: Call<object>, uri: string, asked?: Representation): Promise<boolean> {
  if (!isStorable(uri)) return false;
  const answer = await call.registry.resolve(uri, { baseUrl: call.baseUrl });
  if (!answer.found && answer.gone) throw gone(uri, answer.gone.label);
  if (answer.found && answer.retired && hasMintedForm(uri) && (await answerRetired(call, answer))) return true;
  const found: Resolution | undefined = answer.found ? answer : undefined;
  const hashUris = found?.kind === 'thing' ? [] : await hashUrisIn(call, answer.canonical);
  if (hashUris.length === 0 && found?.kind !== 'document') {
    if (found?.id) seeDocument(call, found.id, asked?.suffix);
    return Boolean(found?.id);
  }
  const uris = found ? [uri, ...hashUris] : hashUris;
  const representation = asked ?? negotiated(call);
  if (uris.length > 1 && RDF_REPRESENTATIONS.includes(representation)) await sendTogether(call, uris, representation);
  else await sendResource(call, uris[0]!, representation);
  return true;
}

/** Answers a request for a URI of the registry that lies under the base URL. Gives false if there is none. */
export async function answerOwnAddress(call: Call<object>): Promise<boolean> {
  const uri = call.baseUrl + call.req.url;
  if (await answerFor(call, uri)) return true;
  const [stem, representation] = splitSuffix(uri);
  return representation !== undefined && answerFor(call, stem, representation);
}
