import { z } from 'zod';
import type * as Library from '../../index.js';

// The shapes of answers, for the API description. `satisfies` keeps each in step with the library's type.

export const ANSWER_NAMES = z.registry<{ id: string }>();

function named<Schema extends z.ZodType>(id: string, schema: Schema): Schema {
  ANSWER_NAMES.add(schema, { id });
  return schema;
}

type Shape<Type> = z.ZodType<Type>;
const [string, int, number, boolean] = [z.string(), z.int(), z.number(), z.boolean()];
const strings = z.array(string);
const next = string.optional();
const kind = z.enum(['thing', 'document', 'unknown', 'ambiguous']);
const openString = <Type extends string>(): Shape<Type> => string as Shape<string> as Shape<Type>;
const clusterRef = z.object({ id: string, preferred: string, size: int });
const triple = z.object({ subject: string, predicate: string, object: string });

export const problem = named(
  'Problem',
  z.looseObject({ type: string, title: string, status: int, code: string, detail: string }),
);

export const resolution = named(
  'Resolution',
  z.object({
    uri: string,
    canonical: string,
    found: z.literal(true),
    kind,
    id: string.nullable(),
    preferred: string,
    size: int,
    equivalents: strings,
    documents: z.array(z.object({ uri: string, role: string })),
    about: strings,
    replacedBy: string.optional(),
    next,
  }) satisfies Shape<Library.Resolution>,
);

export const miss = named(
  'Miss',
  z.object({ uri: string, canonical: string, found: z.literal(false), similar: strings }) satisfies Shape<Library.Miss>,
);

const invalid = z.object({ uri: string, found: z.literal(false), error: string }) satisfies Shape<Library.Invalid>;

export const batch = named('Batch', z.object({ results: z.array(z.union([resolution, miss, invalid])) }));

const support = z.object({ sources: strings, confidence: number, curated: boolean });

const statement = named(
  'Statement',
  triple.extend({ graph: string.optional(), ...support.shape }) satisfies Shape<Library.Statement>,
);

export const description = named(
  'Description',
  z.object({
    resolution,
    label: string.optional(),
    statements: z.array(statement),
    next,
  }) satisfies Shape<Library.Description>,
);

const steps = z.array(
  named(
    'Step',
    support.partial().extend({
      from: string,
      to: string,
      statement: triple.optional(),
      held: openString<NonNullable<Library.Step['held']>>().optional(),
      rule: string.optional(),
    }) satisfies Shape<Library.Step>,
  ),
);

const guard = named(
  'Guard',
  z.object({
    type: z.enum(['different-from', 'all-different', 'unique-namespace']),
    between: z.tuple([string, string]),
    namespace: string.optional(),
  }) satisfies Shape<Library.Guard>,
);

const conflicts = z.array(
  named(
    'Conflict',
    triple.partial().extend({
      type: z.enum(['held-link', 'kind', 'guard-between-variants']),
      reason: openString<Library.Conflict['reason']>(),
      subject: string,
      source: string.optional(),
      confidence: number.optional(),
      curated: boolean.optional(),
      guard: guard.optional(),
      rule: string.optional(),
      cause: string,
      remedy: string,
      meant: triple.omit({ predicate: true }).optional(),
    }) satisfies Shape<Library.Conflict>,
  ),
);

export const conflictPage = named(
  'ConflictPage',
  z.object({ conflicts, total: int, next }) satisfies Shape<Library.ConflictPage>,
);

export const explanation = named(
  'Explanation',
  z.object({
    from: string,
    to: string,
    same: boolean,
    steps,
    apart: z.object({ reason: string, chain: steps, held: conflicts, guards: z.array(guard) }).optional(),
  }) satisfies Shape<Library.Explanation>,
);

/** Each write adds fields of its own. */
export const effects = named(
  'Effects',
  z.looseObject({
    dryRun: boolean,
    merges: z.array(clusterRef.extend({ type: z.literal('merge'), from: z.array(clusterRef), joined: int })),
    splits: z.array(clusterRef.extend({ type: z.literal('split'), into: z.array(clusterRef), removed: int })),
    preferredChanges: z.array(clusterRef.extend({ type: z.literal('preferred'), previous: string })),
    conflicts,
    totals: z.object({ merges: int, splits: int, preferredChanges: int, conflicts: int }),
  }) satisfies Shape<Library.Effects>,
);

export const registered = named('Registered', resolution.extend({ effects: effects.optional() }));

export const importReport = named(
  'ImportReport',
  effects.extend({
    statements: int,
    added: int,
    links: int,
    held: int,
    rejected: int,
    removed: int,
    rejections: z.array(z.object({ file: string, line: int.optional(), reason: string, text: string })),
    notices: strings,
  }) satisfies Shape<Partial<Library.ImportReport>>,
);

export const changePage = named(
  'ChangePage',
  z.object({
    changes: z.array(z.looseObject({ type: string, cursor: string, at: string, cause: string })),
    next: string,
    latest: string,
  }),
);

const suspect = named(
  'Suspect',
  z.object({
    subject: string,
    object: string,
    score: number,
    reasons: z.array(z.object({ code: string, message: string })),
  }) satisfies Shape<Library.Suspect>,
);

export const suspects = named('Suspects', z.object({ suspects: z.array(suspect) }));

export const review = named(
  'Review',
  z.object({
    resolution,
    members: z.array(
      z.object({ uri: string, authority: string.optional(), label: string.optional(), community: int, group: int }),
    ),
    links: z.array(suspect.extend({ from: int, to: int })),
    groups: z.array(strings),
    held: conflicts,
  }) satisfies Shape<Library.Review>,
);

export const sources = named(
  'Sources',
  z.object({
    sources: z.array(z.object({ source: string, statements: int, links: int }) satisfies Shape<Library.SourceSummary>),
  }),
);

export const stats = named(
  'Stats',
  z.object({
    statements: int,
    uris: int,
    clusters: int,
    largest: int,
    held: int,
    conflicts: int,
    sizes: z.record(string, int),
  }) satisfies Shape<Library.Stats>,
);

export const check = named(
  'CheckResult',
  z.object({ ok: boolean, problems: strings, rebuilt: boolean, stats }) satisfies Shape<Library.CheckResult>,
);
