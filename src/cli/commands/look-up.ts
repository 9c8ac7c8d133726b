import { type Command, InvalidArgumentError } from 'commander';
import { RDF_WRITE_FORMATS, writeFormatOf } from '../../formats/media-types.js';
import type { RdfWriteFormat, TextQuad } from '../../formats/types.js';
import type { Registry } from '../../registry/registry.js';
import { INCLUDABLE, type Includable } from '../../registry/lookup/includable.js';
import type { Description, Explanation, Invalid, Miss, Resolution, ResolveOptions } from '../../registry/types.js';
import { NAMESPACES } from '../../common/vocabulary.js';
import type { Context } from '../context.js';
import { EXIT, UsageError } from '../exit-codes.js';
import { formatOption, limitOption } from '../options.js';
import { allPages } from '../../common/all-pages.js';
import type { Line } from '../output.js';
import { chainLines } from '../present/chain.js';
import { conflictLines } from '../present/conflict.js';
import { assertionLine } from '../present/log.js';
import { answerLines, answerRow, resolutionLines } from '../present/resolution.js';
import { statementLine } from '../present/statement.js';
import { uriBatches } from '../uri-batches.js';
import { quadOf } from '../../registry/lookup/statements.js';

function included(list: string, earlier: Includable[] = []): Includable[] {
  const names = list.split(',').map((name) => name.trim()) as Includable[];
  if (names.every((name) => INCLUDABLE.includes(name))) return [...earlier, ...names];
  throw new InvalidArgumentError(`Choose among ${INCLUDABLE.join(', ')}.`);
}

async function resolve(context: Context, registry: Registry, uris: string[], flags: ResolveOptions): Promise<void> {
  // With no options to check, a lookup starts without loading their schema.
  const options = Object.keys(flags).length > 0 ? flags : undefined;
  const { output } = context;
  const isPiped = uris.includes('-');
  const noted = <Result extends Uint8Array | Resolution | Miss | Invalid>(results: Result[]): Result[] => {
    const failed = results.filter((one) => !(one instanceof Uint8Array) && !one.found);
    if (failed.length > 0) context.exitCode = EXIT.failed;
    output.note(...failed.flatMap((one) => ('error' in one ? `error: ${one.error}` : [])));
    return results;
  };
  const answersTo = async (batch: string[]): Promise<(Uint8Array | Resolution | Miss | Invalid)[]> => {
    if (flags.cursor !== undefined) return [await registry.resolve(batch[0]!, options)];
    if (isPiped && !options) return registry.resolveForPrinting(batch, output.isJson);
    return registry.resolveMany(batch, options);
  };
  const present = (answer: Resolution | Miss | Invalid): Line[] =>
    isPiped ? [answerRow(answer, flags.include)] : answerLines(answer);
  // A batch is answered while the one before it is written.
  let printing = Promise.resolve();
  try {
    for await (const batch of uriBatches(uris, context.io)) {
      const answers = await answersTo(batch);
      await printing;
      (printing = output.results(noted(answers), present)).catch(() => {});
    }
  } finally {
    await printing;
  }
}

async function* quadsOf(pages: AsyncIterable<Description>): AsyncGenerator<TextQuad[]> {
  for await (const { statements } of pages) {
    yield statements.map(quadOf);
  }
}

async function describe({ output }: Context, registry: Registry, uri: string, format?: string): Promise<void> {
  const pages = allPages((cursor) => registry.describe(uri, { cursor }));
  if (format !== undefined) {
    const { writeRdf } = await import('../../formats/write/rdf.js');
    return output.data(writeRdf(writeFormatOf(format) as RdfWriteFormat, quadsOf(pages), NAMESPACES));
  }
  let isFirst = true;
  for await (const page of pages) {
    const heading = isFirst ? [...resolutionLines(page.resolution, page.label), ''] : [];
    await output.result(page, ({ statements }) => [...heading, ...statements.map(statementLine)]);
    isFirst = false;
  }
}

function explanationLines({ from, to, steps, apart, moreLinks }: Explanation): string[] {
  const rest = moreLinks ? [`… and ${moreLinks} more links. For the next ones, explain from the last URI above.`] : [];
  if (!apart) return [`${from} and ${to} are the same${steps.length > 0 ? ':' : '.'}`, ...chainLines(steps), ...rest];
  // A held link is listed below with its cause, which its reason would repeat.
  const reason = apart.held.length > 0 ? 'A link between them is held:' : apart.reason;
  return [
    `${from} and ${to} are not the same. ${reason}`,
    ...chainLines(apart.chain),
    ...rest,
    ...apart.held.flatMap(conflictLines),
    ...apart.guards.flatMap(({ between: [a, b], assertions = [] }) =>
      assertions.map((one) => `${a} and ${b} were declared different ${assertionLine(one)}`),
    ),
  ];
}

export function addLookUpCommands(program: Command, context: Context): void {
  const { output } = context;

  program
    .command('resolve <uri...>')
    .description('say what each URI names, and what else names it; - reads standard input')
    .option('--cursor <cursor>', "go on through a large cluster's equivalents")
    .option('--include <list>', `add any of ${INCLUDABLE.join(',')} to each answer`, included)
    .action((uris: string[], flags: ResolveOptions) => {
      if (flags.cursor !== undefined && (uris.length > 1 || uris[0] === '-'))
        throw new UsageError('--cursor takes one URI.');
      return context.read((registry) => resolve(context, registry, uris, flags));
    });

  program
    .command('describe <uri>')
    .description("show every statement about a URI's cluster")
    .addOption(formatOption('--format <format>', 'write them as RDF', RDF_WRITE_FORMATS))
    .action((uri: string, { format }: { format?: string }) =>
      context.read((registry) => describe(context, registry, uri, format)),
    );

  program
    .command('explain <a> <b>')
    .description('show why two URIs are the same, or what keeps them apart')
    .action(async (a: string, b: string) =>
      output.result(await context.read((registry) => registry.explain(a, b)), explanationLines),
    );

  program
    .command('search <text...>')
    .description('find resources by label, or by the start of a URI')
    .addOption(limitOption('how many to show (default: 20)'))
    .option('--near', 'list near names too, even if a label has the very words')
    .action(async (words: string[], options: { limit?: number; near?: boolean }) => {
      const results = await context.read((registry) => registry.search(words.join(' '), options));
      if (results.length === 0) output.note('Nothing matches.');
      await output.results(results, ({ preferred, kind, label = '' }) => [[preferred, kind, label]]);
    });
}
