import * as z from 'zod';
import { thresholds } from '../../common/thresholds.js';
import { named } from '../../common/fields.js';
import { Inputs, Rejection } from '../../formats/read-options.js';
import type { Input } from '../../formats/types.js';
import { expandStrictly } from '../curation/storable-uri.js';
import { writeOperation } from '../operations/define.js';
import { Effects } from '../schemas/effects.js';
import type { Database } from '../state/database.js';
import { refuseIfTooLarge } from '../state/memory.js';
import { Staging } from '../terms/index.js';
import { LearnedPrefixes, PrefixClash } from './learned-prefixes.js';
import { findSource } from '../curation/sources.js';
import type { WriteOptions } from '../types.js';
import { write } from '../write/write.js';
import { Loader, type Replaced } from './load-statements.js';
import { assertPaths, replaceFiles, type Replacement, replaceNamed } from './replace.js';
import { saveSymlinks } from './source-paths.js';
import { FileReport, ImportOptions, stage } from './stage-inputs.js';

const ImportReport = named(
  'ImportReport',
  Effects.extend({
    /** Valid statements read, repeats included. */
    statements: z.int(),
    /** Those that their source did not hold before. */
    added: z.int(),
    /** Those read that are links, repeats included. */
    links: z.int(),
    /** The distinct links among them that do not merge. */
    held: z.int(),
    rejected: z.int(),
    /** With `identityOnly`: valid statements that were not kept, and are not among `statements`. */
    leftOut: z.int().optional(),
    /** Statements that a replacement took away. */
    removed: z.int(),
    files: z.array(FileReport),
    rejections: z.array(Rejection),
    notices: z.array(z.string()),
    prefixClashes: z.array(PrefixClash),
  }),
);
export type ImportReport = z.infer<typeof ImportReport>;

/** All inputs are one transaction. */
async function importAll(
  database: Database,
  input: Input | Input[],
  options: ImportOptions & WriteOptions,
  staging: Staging,
): Promise<ImportReport> {
  const inputs = [input].flat();
  const paths = options.replace && options.source === undefined ? assertPaths(inputs) : undefined;
  // Taken for a new name, another path to a source's file would leave the old release in place.
  const asked = options.replace ? options.source : undefined;
  const known = asked === undefined ? undefined : await database.read((state) => findSource(state, asked));
  const policy = await database.read((state) => state.policy);
  const prefixes = new LearnedPrefixes(policy);
  const base = options.base && expandStrictly(policy, options.base);
  const source = known?.name ?? options.source;
  const { rejected, ownSources, ...details } = await stage(
    database,
    inputs,
    { ...options, base, source },
    staging,
    prefixes,
  ).catch(refuseIfTooLarge);

  if (options.uriSynonyms && prefixes.records.size === 0)
    details.notices.push('No URI synonyms were read: only an extended prefix map has them.');

  return write(
    database,
    'import',
    { ...options, bulk: staging.length >= thresholds.statementsForBulk },
    async (writing) => {
      const { config, clashes } = prefixes.mergeInto(writing.state.policy, options.uriSynonyms);
      if (config) await writing.configureNames(config);
      const statements = staging.length;
      let replacement: Replacement | undefined;
      const replaced: Replaced = async (read) => {
        const { state } = writing;
        if (options.replace)
          replacement = await (paths
            ? replaceFiles(state, paths, ownSources, read)
            : replaceNamed(state, details.files[0]!.source));
        await saveSymlinks(writing, ownSources, replacement?.sources ?? []);
        return replacement?.sources;
      };
      const loader = new Loader(writing);
      if (options.replace && (await loader.areTooLarge(details.files.map(({ source }) => source))))
        staging.spill(false);
      await (staging.hasSpilled
        ? loader.loadInParts(staging, replaced, options.signal)
        : loader.loadAtOnce(staging, replaced));
      const { added, links, held, removed } = loader.counts;
      details.notices = details.notices.concat(
        loader.unlinked.notices(writing.state.policy),
        replacement?.notices ?? [],
      );
      const counts = { statements, added, links, held, rejected, removed };
      return { ...counts, ...details, prefixClashes: clashes, ...(await writing.effects()) };
    },
  );
}

export const importInputs = writeOperation({
  tag: 'Bulk',
  summary: 'Load statements, as one transaction',
  input: { input: Inputs, ...ImportOptions.shape },
  result: ImportReport,
  slow: true,
  run(database, { input, ...options }) {
    const staging = new Staging();
    return importAll(database, input, options, staging).finally(() => staging.close());
  },
});
