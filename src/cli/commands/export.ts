import { type Command, Option } from 'commander';
import { RDF_WRITE_FORMATS, REWRITE_FORMATS, WRITE_FORMATS } from '../../formats/media-types.js';
import type { ExportOptions } from '../../registry/transfer/export.js';
import type { Registry } from '../../registry/registry.js';
import type { RewriteFileOptions, RewriteReport } from '../../registry/transfer/rewrite.js';
import type { Context } from '../context.js';
import { EXIT, UsageError } from '../exit-codes.js';
import { inputOf, placeOf, placesInUse, type ReadFlags, withContexts, withReadFlags } from '../inputs.js';
import { formatOption, repeated } from '../options.js';
import { escapeControls } from '../output.js';
import { rejectionLine } from '../present/import-report.js';
import { areOneFile, withSideFile } from '../side-file.js';
import { shielded } from '../../common/formulas.js';
import { count, number } from '../../common/words.js';
import { EXPORT_VIEWS } from '../../registry/types.js';

type RewriteFlags = RewriteFileOptions & ReadFlags & { column?: string[]; report?: string; unknown?: string };

function rewriteSummary({ values, changed, unknown, untranslated, skipped = 0, rejected }: RewriteReport): string {
  const parts = [`Changed ${number(changed)} of ${count(values, 'value')}`, `${number(unknown)} unknown`];
  if (untranslated > 0) parts.push(`${number(untranslated)} with no single identifier in the preferred namespace`);
  if (skipped > 0) parts.push(`${count(skipped, 'cell')} left unread`);
  if (rejected > 0) parts.push(`${count(rejected, 'statement')} rejected and left out`);
  return `${parts.join('; ')}.`;
}

async function rewrite(context: Context, registry: Registry, file: string, flags: RewriteFlags): Promise<void> {
  const { io, output } = context;
  const { column: columns, report: reportFile, unknown: unknownFile, ...options } = await withContexts(flags, io);
  if (areOneFile(placeOf(file, io), io.stdout))
    throw new UsageError('The input is also the output. Write to another file: with ">", the shell empties it first.');
  const inUse = placesInUse([file, context.location], flags, io);
  const report = await withSideFile(reportFile, [...inUse, unknownFile ?? []].flat(), (writeChange) =>
    withSideFile(unknownFile, inUse, async (writeUnknown) => {
      writeChange?.('old\tnew\twhy');
      const text = registry.rewrite(inputOf(file, io), {
        ...options,
        columns,
        asBytes: true,
        onReplace: writeChange && ((change) => writeChange(`${change.old}\t${change.new}\t${change.why}`)),
        onUnknown: writeUnknown && ((value) => writeUnknown(shielded(escapeControls(value)))),
        onReject: (rejection) => output.note(rejectionLine(rejection)),
        onNotice: (message) => output.note(message),
      });
      await output.data(text);
      return text.report;
    }),
  );
  if (report.rejected > 0 || report.skipped) context.exitCode = EXIT.someRejected;
  output.note(output.isJson ? JSON.stringify(report) : rewriteSummary(report));
}

export function addExportCommands(program: Command, context: Context): void {
  program
    .command('export')
    .description('write the statements, or the equivalences, to standard output')
    .addOption(formatOption('--format <format>', 'by default the first of', WRITE_FORMATS))
    .addOption(new Option('--view <view>', 'by default as asserted, or equivalences in a table').choices(EXPORT_VIEWS))
    .option('--source <name>', 'only what this source says')
    .action((options: ExportOptions) =>
      context.read(async (registry) => {
        let cursor = '';
        await context.output.data(registry.export({ ...options, onCursor: (at) => (cursor = at) }));
        context.output.noteCursor(cursor);
      }),
    );

  withReadFlags(program.command('rewrite <file>'), REWRITE_FORMATS)
    .description('stream a file through, with each URI replaced by its preferred one')
    .addOption(formatOption('--to <format>', "the format to write, if not the input's", RDF_WRITE_FORMATS))
    .option(
      '--column <name>',
      'a column, by heading or by position from 1, or a field of JSON Lines; repeatable',
      repeated,
    )
    .option('--separator <text>', 'what separates the values of a list in one cell')
    .option('--keep-original', "add each column's old values, as original_NAME")
    .option('--keep <namespace>', 'leave its URIs as they are; repeatable', repeated)
    .option('--prefer <namespace>', 'translate into its identifiers, where there is exactly one')
    .option('--pages-to-things', 'replace a document by the thing that it is about')
    .option('--report <file>', 'list each change as old, new and why, in TSV')
    .option('--unknown <file>', 'list each value that was not found, once')
    .action((file: string, flags: RewriteFlags) => context.read((registry) => rewrite(context, registry, file, flags)));
}
