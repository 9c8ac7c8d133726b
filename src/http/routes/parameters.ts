import { z } from 'zod';
import { MAX_PAGE_SIZE } from '../../registry/cursors.js';

export const text = (description: string): z.ZodString =>
  z
    .string({ error: ({ input }) => (input === undefined ? 'It is required' : 'Give it once, as text') })
    .describe(description);

/** The registry checks it, and says where it goes wrong. */
export const uri = (description = 'A URI or CURIE'): z.ZodString => text(description);

/** A bare `?dryRun` is true. */
export const flag = (description: string): z.ZodType<boolean | undefined> =>
  z
    .preprocess(
      (value) => (value === '' ? 'true' : value),
      z.stringbool({ truthy: ['true', '1'], falsy: ['false', '0'] }),
    )
    .optional()
    .meta({ description, type: 'boolean' });

export const count = (description: string): z.ZodType<number | undefined> =>
  z.coerce.number().int().min(1).max(MAX_PAGE_SIZE).optional().describe(description);

export const limit = count('The size of the page');
export const cursor = text('The `next` of the page before').optional();
export const dryRun = flag('Report what would follow, and write nothing');
export const relation = z.enum(['same', 'different']).optional().describe('`different` is a guard; `same` by default');

/** A write's query is strict, so that a misspelt `dryRun` does not write. */
export const writeQuery = z.strictObject({ dryRun });
