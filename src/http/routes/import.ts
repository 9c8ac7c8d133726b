import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { remoteFields, text } from '../../common/fields.js';
import { FORMATS, formatsCalled, READ_FORMATS } from '../../formats/media-types.js';
import { formatsOfFile } from '../../formats/read/choose-format.js';
import { limit } from '../../registry/schemas/options.js';
import { importInputs } from '../../registry/transfer/import.js';
import { mediaTypeOf, stalled } from '../routing/body.js';
import type { Upload } from '../jobs/tasks.js';
import { Problem } from '../../protocol/problems.js';
import { route } from '../routing/route.js';

const USUAL_REJECTIONS = 100;
/** Such a body goes to its job whole, which then needs no pipe, and so no new process. */
const SHORT_BODY_BYTES = 2 ** 20;
const MEDIA_TYPES = [...new Set(READ_FORMATS.map((format) => FORMATS[format].mediaType))];
/** Types that say nothing of the format. The first is what `curl --data-binary` declares. */
const VAGUE_TYPE = /^(?:application\/(?:x-)?(?:www-form-urlencoded|octet-stream|gzip|bzip2|zstd|tar)|text\/plain|)$/;
/** The readers recognise zstd by themselves. */
const ENCODINGS = new Map<string, Upload['encoding']>([
  ['identity', undefined],
  ['zstd', undefined],
  ['gzip', 'gzip'],
  ['x-gzip', 'gzip'],
  ['deflate', 'deflate'],
  ['br', 'br'],
]);

function encodingOf(req: IncomingMessage): Upload['encoding'] {
  const name = req.headers['content-encoding']?.toLowerCase() ?? 'identity';
  if (ENCODINGS.has(name)) return ENCODINGS.get(name);
  const accepted = [...ENCODINGS.keys()].join(', ');
  const detail = `A Content-Encoding is one of: ${accepted}.`;
  throw new Problem('unsupported-media-type', detail, {}, { 'Accept-Encoding': accepted });
}

/** The format that Content-Type names, or undefined if the file's name or content should decide. */
function declaredFormat(req: IncomingMessage, name = ''): string | undefined {
  const mediaType = mediaTypeOf(req);
  if (VAGUE_TYPE.test(mediaType) || formatsOfFile(name).length > 0) return undefined;
  try {
    formatsCalled(mediaType, READ_FORMATS);
    return mediaType;
  } catch {
    const detail = `Send the file itself as the body, with "format" or a Content-Type of: ${MEDIA_TYPES.join(', ')}.`;
    throw new Problem('unsupported-media-type', detail);
  }
}

/** Throws if the body stalls or is cut short. The request outlives a failed read, so that it can be answered. */
async function* wholeBody(req: IncomingMessage, stallTimeout: number): AsyncGenerator<Uint8Array> {
  const chunks: AsyncIterator<Uint8Array> = req.iterator({ destroyOnReturn: false });
  try {
    for (;;) {
      let timer: NodeJS.Timeout | undefined;
      const { done, value } = await new Promise<IteratorResult<Uint8Array>>((resolve, reject) => {
        timer = setTimeout(() => reject(stalled()), stallTimeout).unref();
        chunks.next().then(resolve, () => reject(new Problem('invalid-request', 'The upload was cut short.')));
      }).finally(() => clearTimeout(timer));
      if (done) return;
      yield value;
    }
  } finally {
    // A client may not read its answer until it has sent everything.
    void chunks.return!().then(() => req.resume());
  }
}

export const importRoute = route({
  method: 'post',
  path: '/import',
  access: 'write',
  role: 'admin',
  name: 'import',
  tag: 'Bulk',
  summary: 'Load the body, as one transaction',
  description:
    'The body is one file or a tar archive, plain or in gzip, bzip2 or zstd. Its source is `source`, else `name` (`name/entry` in an archive), else `unnamed`.',
  query: z.strictObject({
    ...remoteFields(importInputs.input.omit({ input: true }).shape),
    name: text("The file's name, for messages; its extension tells the format").optional(),
    rejections: limit.describe(`How many rejected statements the report lists; ${USUAL_REJECTIONS} by default`),
  }) as z.ZodType<Partial<Upload>>,
  consumes: [...MEDIA_TYPES, 'application/octet-stream'],
  response: importInputs.result,
  async handle({ service, audience, req, query, curator }) {
    const { uploadBytes: maxBytes, stallTimeout } = service.limits;
    const length = Number(req.headers['content-length']);
    if (length > maxBytes) {
      throw new Problem('limit-exceeded', `An upload holds at most ${maxBytes} bytes.`);
    }
    if (req.readableDidRead) {
      throw new Problem(
        'unsupported-media-type',
        'A body parser ahead of the router took the upload. Send it as application/octet-stream, with "format".',
      );
    }
    const { format = declaredFormat(req, query.name), rejections = USUAL_REJECTIONS } = query;
    const upload = { ...query, format, rejections, maxBytes, encoding: encodingOf(req), by: curator!.name };
    const input = wholeBody(req, stallTimeout);
    return length <= SHORT_BODY_BYTES
      ? audience.jobs.run('import', { ...upload, body: (await buffer(input)).toString('base64') })
      : audience.jobs.run('import', upload, { input });
  },
});
