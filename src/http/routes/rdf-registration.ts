import { batchQuads } from '../../formats/batch-quads.js';
import { readDocuments } from '../../formats/read/documents.js';
import { isBlank, isLiteral } from '../../formats/term-text.js';
import type { ReadHooks, TextQuad } from '../../formats/types.js';
import { isTypedAsDocument, TYPED_THING } from '../../identity/traits.js';
import type { Policy } from '../../registry/state/policy.js';
import { describeRejection } from '../../registry/transfer/rejection.js';
import type { Registration } from '../../registry/curation/record.js';
import { RDF } from '../../common/vocabulary.js';
import { mediaTypeOf } from '../routing/body.js';
import type { Call } from '../routing/call.js';
import { Problem } from '../../protocol/problems.js';
import { policyOf } from '../../web/until-changed.js';

/** A longer body is an import, which runs off the serving thread. */
const MAX_CHARACTERS = 1 << 20;

const refuse = (detail: string): never => {
  throw new Problem('invalid-input', detail);
};

const HOOKS: ReadHooks = {
  reject: (rejection) => refuse(describeRejection(rejection)),
  expand: (value) => value,
  prefix() {},
  notice() {},
  progress() {},
};

async function parseBody(call: Call, base: string): Promise<TextQuad[]> {
  const text = await call.text();
  if (text.length > MAX_CHARACTERS) {
    throw new Problem(
      'limit-exceeded',
      `A registration has at most ${MAX_CHARACTERS} characters. POST /import takes more.`,
    );
  }
  const quads: TextQuad[] = [];
  for await (const { batches } of readDocuments(
    [{ text, name: 'body' }],
    { format: mediaTypeOf(call.req), base },
    HOOKS,
  )) {
    for await (const batch of batches) for (const quad of batchQuads(batch)) quads.push(quad);
  }
  return quads;
}

function kindByTypes(types: string[], { vocabulary }: Policy): Registration['kind'] {
  const traits = types.reduce((all, type) => all | vocabulary.traitsOfType(type), 0);
  const [isThing, isDocument] = [(traits & TYPED_THING) !== 0, isTypedAsDocument(traits)];
  if (isThing === isDocument)
    refuse('Its types do not tell whether it is a thing or a document. Add ?kind=thing or ?kind=document.');
  return isThing ? 'thing' : 'document';
}

/** Brackets keep an IRI from being taken for a CURIE. */
const asWritten = (term: string): string => (isLiteral(term) ? term : `<${term}>`);

/** A registration is replaced and removed by its subject, so a body may speak of nothing else. */
export async function registrationInRdf(call: Call<{ kind?: Registration['kind'] }>): Promise<Registration> {
  const self = `${call.baseUrl}/resources`;
  const quads = await parseBody(call, self);
  const [subject] = quads[0] ?? refuse('The body holds no statement.');
  if (quads.some(([other, , object, graph]) => other !== subject || isBlank(object) || graph !== '')) {
    refuse(
      'A registration has one subject, no blank node as an object and no named graph. POST /import takes any RDF.',
    );
  }
  // Every body has the same base, so such an IRI would be shared by all that use it.
  const isRelative = (term: string): boolean => term === self || term.startsWith(`${self}#`);
  if (quads.some(([, , object]) => isRelative(object)))
    refuse('An object is an empty or relative IRI, such as <> or <#me>. Give it in full, or leave it out.');
  const isType = ([, predicate, object]: TextQuad): boolean => predicate === RDF.type && !isLiteral(object);
  const types = quads.filter(isType).map(([, , type]) => type);
  return {
    uri: isBlank(subject) || isRelative(subject) ? undefined : asWritten(subject),
    kind: call.query.kind ?? kindByTypes(types, await policyOf(call.registry)),
    types: types.length > 0 ? types.map(asWritten) : undefined,
    properties: quads
      .filter((quad) => !isType(quad))
      .map(([, predicate, object]) => [asWritten(predicate), asWritten(object)]),
  };
}
