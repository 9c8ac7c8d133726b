import * as z from 'zod';
import { addTo } from '../../collections/maps.js';
import { ReferentError } from '../../common/errors.js';
import { callback, flag, text } from '../../common/fields.js';
import { OWL } from '../../common/vocabulary.js';
import { READ_FORMATS } from '../../formats/media-types.js';
import { ReadOptions, type Rejection } from '../../formats/read-options.js';
import { readDocuments } from '../../formats/read/documents.js';
import type { Input, ReadHooks, Vagueness } from '../../formats/types.js';
import { isLink, isReplacement } from '../../identity/meaning.js';
import { maskPassword } from '../../uri/index.js';
import { assertSourceName } from '../curation/sources.js';
import type { Database } from '../state/database.js';
import { MemoryBudget } from '../state/memory.js';
import { membersMetIn, statementsPerPart } from '../state/part-size.js';
import type { Staging } from '../terms/index.js';
import { BlankOrigins } from './blank-origins.js';
import { estimateNotes } from './estimate-notes.js';
import { IdentityFilter } from './identity-filter.js';
import type { LearnedPrefixes } from './learned-prefixes.js';
import { describeRejection } from './rejection.js';
import { assertWhole } from './replace.js';
import { vagueLinksNotice } from './unlinked-notices.js';

const MESSAGES_SHOWN = 100;

const UNNAMED_SOURCE = 'unnamed';

export interface ImportProgress {
  phase: 'reading' | 'indexing';
  statements: number;
  bytes: number;
  totalBytes?: number;
}

export const ImportOptions = ReadOptions.extend({
  source: text("The source to add to; by default a file's real path, or a stream's name").optional(),
  replace: flag("Swap the source's content for this, sparing its curated statements"),
  strict: flag('One bad statement fails the whole import'),
  uriSynonyms: flag("Make the URI synonyms of an extended prefix map variants, but for an authority's pages"),
  identityOnly: flag('Keep only what bears on identity, and labels in the chosen languages'),
  languages: z
    .array(z.string().regex(/^(?:\*|[a-z]{1,8}(?:-[a-z\d]{1,8})*)$/i, 'Each must be a language tag, or *'))
    .describe(
      'With identityOnly: the languages of the labels to keep, or * for all; by default en and mul, or any for a record with neither',
    )
    .optional(),
  /** Called for every rejection; the report has only the first 100. */
  onReject: callback<Rejection>(),
  onProgress: callback<ImportProgress>(),
});
export type ImportOptions = z.infer<typeof ImportOptions>;

export const FileReport = z.object({
  file: z.string(),
  source: z.string(),
  format: z.enum(READ_FORMATS),
  statements: z.int(),
  rejected: z.int(),
});
export type FileReport = z.infer<typeof FileReport>;

interface Reading {
  rejected: number;
  leftOut?: number;
  files: FileReport[];
  rejections: Rejection[];
  notices: string[];
  /** The files whose real paths are their sources. */
  ownSources: FileReport[];
}

/** Gives each mapping that the document in hand has as an `owl:Axiom` its statement. */
async function readAxioms(staging: Staging, file: string, hooks: ReadHooks, budget: MemoryBudget): Promise<void> {
  const document = await staging.documentWith(OWL.annotatedProperty, () => budget.look());
  if (!document) return;
  const { foldAxioms } = await import('../../formats/sssom/read-axioms.js');
  foldAxioms(document, { name: file, hooks });
}

async function filterFor(database: Database, options: ImportOptions): Promise<IdentityFilter | undefined> {
  if (options.identityOnly) return new IdentityFilter(await database.read(({ policy }) => policy), options.languages);
  if (options.languages === undefined) return undefined;
  throw new ReferentError('invalid-argument', 'Languages choose the labels that --identity-only keeps. Give both.');
}

/** Reads all the inputs before the registry is locked. It spills them if they are too many for one part. */
export async function stage(
  database: Database,
  inputs: Input[],
  options: ImportOptions,
  staging: Staging,
  prefixes: LearnedPrefixes,
): Promise<Reading> {
  const reading: Reading = { rejected: 0, files: [], rejections: [], notices: [], ownSources: [] };
  const progress: ImportProgress = { phase: 'reading', statements: 0, bytes: 0 };
  const { policy, counters } = await database.read((state) => state);
  const budget = new MemoryBudget(database.memory);
  const vagueLinks = new Map<Vagueness, number>();
  const hooks: ReadHooks = {
    reject(rejection) {
      options.onReject?.(rejection);
      if (options.strict) throw new ReferentError('invalid-input', describeRejection(rejection), { ...rejection });
      if (reading.rejected++ < MESSAGES_SHOWN) reading.rejections.push(rejection);
    },
    prefix: (prefix, namespace, file, record) => prefixes.declare(prefix, namespace, file, record),
    holdsVague(predicate, vagueness) {
      const meaning = policy.vocabulary.meaningOf({ predicate });
      const holds = isLink(meaning) || isReplacement(meaning);
      if (holds) addTo(vagueLinks, vagueness, 1);
      return holds;
    },
    expectHeap: budget.expect,
    notice: (message) => void reading.notices.push(message),
    expand: (value) => prefixes.expand(value),
    progress: (bytes, totalBytes) => void Object.assign(progress, { bytes, totalBytes }),
  };
  const filter = await filterFor(database, options);
  const unfiltered: FileReport[] = [];
  budget.assertRoom();
  const { room } = budget;
  const membersMet = membersMetIn(counters);
  const isFull = ({ inMemory }: Staging): boolean =>
    inMemory.statements > statementsPerPart(room, counters, inMemory, membersMet);
  const origins = new BlankOrigins(database);
  const givenNames = inputs.flatMap((input) =>
    typeof input === 'string' || input.name === undefined ? [] : maskPassword(input.name),
  );
  for await (const { name, path, format, batches } of readDocuments(inputs, options, hooks)) {
    const isNamed = givenNames.some((given) => `${name}/`.startsWith(`${given}/`));
    const source = assertSourceName(options.source ?? path ?? (isNamed ? name : UNNAMED_SOURCE));
    const before = { statements: staging.length, rejected: reading.rejected, leftOut: filter?.leftOut ?? 0 };
    staging.begin(source);
    for await (const batch of batches) {
      options.signal?.throwIfAborted();
      const kept = filter ? filter.filter(batch) : batch;
      staging.addBatch(kept, estimateNotes(policy, kept, staging.length));
      if (isFull(staging)) staging.spill(true);
      budget.look();
      options.onProgress?.({ ...progress, statements: staging.length + (filter?.leftOut ?? 0) });
    }
    await staging.end(await origins.next(staging, source, path));
    await readAxioms(staging, name, hooks, budget);
    const counts = { statements: staging.length - before.statements, rejected: reading.rejected - before.rejected };
    const file = { file: name, source, format, ...counts };
    reading.files.push(file);
    if (source === path && options.source === undefined) reading.ownSources.push(file);
    unfiltered.push({ ...file, statements: file.statements + (filter?.leftOut ?? 0) - before.leftOut });
  }
  for (const [vagueness, total] of vagueLinks) hooks.notice(vagueLinksNotice(vagueness, total));
  if (options.replace) assertWhole(unfiltered);
  options.onProgress?.({ ...progress, phase: 'indexing', statements: staging.length });
  return filter ? { ...reading, leftOut: filter.leftOut } : reading;
}
