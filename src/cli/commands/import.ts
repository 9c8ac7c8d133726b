import { type Command, InvalidArgumentError } from 'commander';
import type { ImportOptions } from '../../registry/operations/named-types.js';
import type { ImportProgress } from '../../registry/transfer/stage-inputs.js';
import { tuneCollector } from '../../threads/tune-collector.js';
import { maskPassword } from '../../uri/index.js';
import type { Context } from '../context.js';
import { EXIT, UsageError } from '../exit-codes.js';
import { inputOf, placesInUse, type ReadFlags, readText, withContexts, withReadFlags } from '../inputs.js';
import { repeated, withWriteFlags } from '../options.js';
import type { Output } from '../output.js';
import { importLines, importMessages, progressLine } from '../present/import-report.js';
import { shellWord } from '../present/text.js';
import { withSideFile } from '../side-file.js';
import { assertStdinOnce } from '../uri-batches.js';

const PROGRESS_INTERVAL_MS = 100;

type ImportFlags = ImportOptions & ReadFlags & { rejects?: string; namespace?: Record<string, string> };

function columnAndPrefix(value: string, earlier: Record<string, string> = {}): Record<string, string> {
  // The namespace may have a query.
  const [, column, prefix] = /^([^=]+)=(.+)$/s.exec(value) ?? [];
  if (!column || !prefix) throw new InvalidArgumentError('Write it as COLUMN=PREFIX.');
  return { ...earlier, [column]: prefix };
}

const commaSeparated = (value: string, earlier: string[] = []): string[] => [...earlier, ...value.split(/\s*,\s*/)];

function progressOn(output: Output): (progress: ImportProgress) => void {
  let shownAt = -Infinity;
  return (progress) => {
    tuneCollector(progress);
    if (progress.phase === 'reading' && performance.now() - shownAt < PROGRESS_INTERVAL_MS) return;
    shownAt = performance.now();
    output.progress(progressLine(progress));
  };
}

async function importFiles(context: Context, files: string[], flags: ImportFlags, db?: string): Promise<void> {
  const { io, output } = context;
  const { rejects, metadata, namespace: namespaces, ...given } = flags;
  assertStdinOnce([...files, metadata ?? '']);
  if (flags.replace && flags.source === undefined && files.includes('-')) {
    throw new UsageError('To replace from standard input, name the source with --source.');
  }
  const options: ImportOptions = {
    ...(await withContexts(given, io)),
    metadata: metadata === undefined ? undefined : await readText(metadata, io),
    namespaces,
    onProgress: progressOn(output),
  };
  const report = await withSideFile(
    rejects,
    placesInUse([...files, metadata ?? [], context.location].flat(), flags, io),
    (writeLine) =>
      context.createOrChange(flags, (registry, writeOptions) =>
        registry.import(
          files.map((file) => inputOf(file, io)),
          { ...options, ...writeOptions, onReject: writeLine && ((rejection) => writeLine(JSON.stringify(rejection))) },
        ),
      ),
  );
  if (report.rejected > 0) context.exitCode = EXIT.someRejected;
  const command = db === undefined ? 'referent' : `referent --db ${shellWord(maskPassword(db))}`;
  output.note(...importMessages(report, command, rejects));
  await output.results(report.files, () => []);
  await output.result({ ...report, files: report.files.length }, () => importLines(report));
}

export function addImportCommand(program: Command, context: Context): void {
  withReadFlags(withWriteFlags(program.command('import <file...>')))
    .description('load files, folders or archives in one transaction; - reads standard input')
    .option('--source <name>', "who says it (default: each file's real path, or stdin)")
    .option('--replace', "swap the source's content for this")
    .option('--strict', 'import nothing if one statement is bad')
    .option('--identity-only', 'keep only what bears on identity, and labels in the chosen languages')
    .option('--languages <tags>', 'those languages, such as en,de; * is all (default: en,mul)', commaSeparated)
    .option('--uri-synonyms', "make an extended prefix map's URI synonyms variants")
    .option('--rejects <file>', 'save each rejected statement with its reason, as JSON Lines')
    .option('--metadata <file>', 'the YAML metadata of an SSSOM table that does not embed it')
    .option('--subject-column <column>', "a table's column of subjects, by heading or by position from 1")
    .option('--object-column <column>', 'its column of objects; repeatable', repeated)
    .option('--namespace <column=prefix>', 'read a column of bare identifiers; repeatable', columnAndPrefix)
    .option('--predicate <iri>', "the predicate of a table's pairs (default: owl:sameAs)")
    .action((files: string[], flags: ImportFlags) => importFiles(context, files, flags, program.opts().db));
}
