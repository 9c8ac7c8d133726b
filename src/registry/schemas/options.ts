import * as z from 'zod';
import { flag, local, signal, text } from '../../common/fields.js';
import type { Stop } from '../../threads/pace.js';
import { MAX_PAGE_SIZE } from '../cursors.js';
import { INCLUDABLE } from '../lookup/includable.js';

export const cursor = text('The `next` of the page before').optional();
export const limit = z.int().min(1).max(MAX_PAGE_SIZE).describe('The size of the page').optional();

export const namespace = text(
  'Only those of which a side has a URI in this namespace, or under this prefix',
).optional();

/** A base for `/id/` and `/doc/` URIs besides the configured one. A server passes its own address. */
export const baseUrl = local(z.string());

const include = z.array(z.enum(INCLUDABLE)).describe('What to add to each answer').optional();

export const ResolveOptions = z.strictObject({
  cursor,
  baseUrl,
  include,
  signal: signal as z.ZodType as z.ZodOptional<z.ZodType<Stop>>,
  /** A batch whose answers would list more URIs than this is refused. */
  maxListed: local(z.int()),
});
export type ResolveOptions = z.infer<typeof ResolveOptions>;

export const PageOptions = z.strictObject({ cursor, limit });
export type PageOptions = z.infer<typeof PageOptions>;

export const Role = z.enum(['curator', 'admin']);
export type Role = z.infer<typeof Role>;

export const CuratorName = z
  .string()
  .max(200)
  .regex(/^(?!\s)[^\p{Cc}\p{Cs}]+(?<!\s)$/u, 'A name is one line of text, with no space at either end');

const MAX_COMMENT_LENGTH = 2000;

/** Every write takes these, in the library, the client and over HTTP, and `write()` receives them. */
export const WriteOptions = z.strictObject({
  dryRun: flag('Report what would follow, and write nothing'),
  confirm: text("A dry run's `confirm`. The write is refused if its effects would now differ").optional(),
  comment: text('Why, for the log').max(MAX_COMMENT_LENGTH).optional(),
  /** Who, for the log. By default the operating system's user; a server gives the name of the token. */
  by: local(CuratorName),
  uris: flag('List each URI whose preferred URI changes'),
  signal,
});
export type WriteOptions = z.infer<typeof WriteOptions>;
