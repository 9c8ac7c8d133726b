import { FORMATS, WRITE_FORMATS, type WriteFormat, writeFormatOf } from '../../formats/media-types.js';
import { ExportOptions } from '../../registry/transfer/export.js';
import type { Audience } from '../audience.js';
import { takingCursor } from '../jobs/cursor-first.js';
import type { Call } from '../routing/call.js';
import { negotiate } from '../../protocol/negotiate.js';
import { asExport } from '../routing/as-export.js';
import { route } from '../routing/route.js';
import { sendStream } from '../../protocol/send-stream.js';

/** Up to this many statements are written in less time than a job takes to start. */
const SMALL_REGISTRY = 5000;
const MEDIA_TYPES = WRITE_FORMATS.map((format) => FORMATS[format].mediaType);

/** A client with the token may also name a source as the public sees it. */
async function audienceFor({ audience, service }: Call, source: string | undefined): Promise<Audience> {
  const isListed = source === undefined || (await audience.registry.sources()).some((one) => one.source === source);
  return isListed ? audience : service.public;
}

function headersFor(format: WriteFormat): Record<string, string> {
  const { mediaType, extensions } = FORMATS[format];
  return {
    'Content-Type': `${mediaType}; charset=utf-8`,
    'Content-Disposition': `attachment; filename="export.${extensions[0]}"`,
  };
}

export const exportRoute = route({
  method: 'get',
  path: '/export',
  access: 'read',
  name: 'export',
  tag: 'Bulk',
  summary: 'Stream the statements or the equivalences, from one state',
  description:
    'Without `format`, `Accept` decides. A `source` is named as `/sources` shows it. The header `Referent-Cursor` is the feed cursor of that state.',
  query: ExportOptions.omit({ onCursor: true, signal: true }).strip(),
  produces: MEDIA_TYPES,
  readsOnce: true,
  async handle(call) {
    const { service, req, res, query } = call;
    res.appendHeader('Vary', 'Accept');
    const format = writeFormatOf(query.format ?? negotiate(req, MEDIA_TYPES) ?? 'nquads');
    const { registry, jobs } = await audienceFor(call, query.source);
    const options = { ...query, format };
    const isSmall = (await registry.stats()).statements <= SMALL_REGISTRY;
    await asExport(service, async () => {
      const onCursor = (cursor: string): unknown => res.setHeader('Referent-Cursor', cursor);
      const text = isSmall ? registry.export({ ...options, onCursor }) : jobs.stream('export', options);
      res.once('close', () => text.destroy());
      await sendStream(res, headersFor(format), isSmall ? text : takingCursor(text, onCursor));
    });
  },
});
