import { type Command, Option } from 'commander';
import type { OptionsOf } from '../../registry/operations/methods.js';
import type { SuspectOptions } from '../../registry/operations/named-types.js';
import type { Registry } from '../../registry/registry.js';
import type { Suspect, WriteOptions } from '../../registry/types.js';
import type { Context } from '../context.js';
import { assertWrites, limitOption, withWriteFlags } from '../options.js';
import type { Output } from '../output.js';
import { allPages } from '../../common/all-pages.js';
import { conflictLines } from '../present/conflict.js';
import { clusterName, did, effectLines, eventLine } from '../present/effects.js';
import { andMore, indent } from '../present/text.js';
import { count, number } from '../../common/words.js';
import { MAX_PAGE_SIZE } from '../../registry/cursors.js';
import { shortlist } from '../../registry/review/shortlist.js';

const PAGE_SIZE = 1000;
const GROUP_MEMBERS_SHOWN = 10;

async function listConflicts(output: Output, registry: Registry, all?: boolean): Promise<void> {
  let total = 0;
  for await (const { conflicts } of allPages((cursor) => registry.conflicts({ all, cursor, limit: PAGE_SIZE }))) {
    total += conflicts.length;
    await output.results(conflicts, conflictLines);
  }
  if (!output.isJson) output.note(`${count(total, 'conflict')}.`);
}

async function listChanges(output: Output, registry: Registry, { since, uris }: OptionsOf<'changes'>): Promise<void> {
  const pages = allPages(async (cursor = since) => {
    const page = await registry.changes({ since: cursor, uris, ...(uris && { limit: MAX_PAGE_SIZE }) });
    return { ...page, next: page.next === page.latest ? undefined : page.next };
  });
  for await (const page of pages) {
    await output.results(page.changes, (change) => [
      [change.cursor, change.at, change.cause, change.type, eventLine(change)],
    ]);
    await output.results(page.uris ?? [], ({ uri, from, to }) => [[uri, from ?? '', to ?? '']]);
    if (uris && page.next === undefined) output.noteCursor(page.latest);
  }
}

const suspectLines = ({ subject, object, score, reasons }: Suspect): string[] => [
  `${score.toFixed(2)}  ${subject}  ${object}`,
  ...reasons.map(({ message }) => `      ${message}`),
];

function groupLines(groups: string[][]): string[] {
  if (groups.length < 2) return ['No link is doubtful enough to split the cluster.'];
  const lines = groups.flatMap((uris, i) => [
    `Group ${i + 1}, ${count(uris.length, 'URI')}:`,
    ...indent([...uris.slice(0, GROUP_MEMBERS_SHOWN), ...andMore(GROUP_MEMBERS_SHOWN, uris.length)]),
  ]);
  return [`Without its doubtful links, the cluster would fall into ${groups.length} groups.`, ...lines];
}

async function listSuspects(output: Output, registry: Registry, options: SuspectOptions): Promise<void> {
  const review = options.uri === undefined ? undefined : await registry.review(options.uri);
  const suspects = review ? shortlist(review.links, options) : await registry.suspects(options);
  if (suspects.length === 0) output.note('No link is suspect.');
  await output.results(suspects, suspectLines);
  // `--all --json` is pairs alone, whatever it is asked about.
  if (!review || (options.all && output.isJson)) return;
  const { groups } = review;
  await output.result({ groups }, () => groupLines(groups));
}

async function listCandidates(output: Output, registry: Registry, options: OptionsOf<'candidates'>): Promise<void> {
  const limit = options.limit ?? PAGE_SIZE;
  for await (const page of allPages((cursor = options.cursor) => registry.candidates({ ...options, cursor, limit }))) {
    await output.results(page.candidates, suspectLines);
    if (page.next && options.limit === undefined) continue;
    const rest = page.next ? ` For the next page: --cursor ${page.next}` : '';
    if (rest || !output.isJson) output.note(`${count(page.total, 'candidate')} in all.${rest}`);
    return;
  }
}

export function addReviewCommands(program: Command, context: Context): void {
  const { output } = context;

  program
    .command('sources')
    .description('list the sources, with their statements and links')
    .action(async () =>
      output.results(await context.read((registry) => registry.sources()), ({ source, statements, links }) => [
        `${source}: ${count(statements, 'statement')}, ${count(links, 'link')}`,
      ]),
    );

  withWriteFlags(program.command('drop-source <source>'))
    .description('remove all that a source says')
    .action(async (source: string, flags: WriteOptions) => {
      const result = await context.change(flags, (registry, options) => registry.dropSource(source, options));
      await output.result(result, () => [
        `${did(result, 'Dropped', 'drop')} ${result.source}, with ${count(result.removed, 'statement')}.`,
        ...effectLines(result),
      ]);
    });

  program
    .command('clusters')
    .description('list the clusters of two or more URIs')
    .action(() =>
      context.read(async (registry) => {
        for await (const { clusters } of allPages((cursor) => registry.clusters({ cursor, limit: PAGE_SIZE }))) {
          await output.results(clusters, (cluster) => [
            clusterName(cluster),
            ...indent([...cluster.equivalents, ...andMore(cluster.equivalents.length, cluster.size)]),
          ]);
        }
      }),
    );

  withWriteFlags(program.command('conflicts'))
    .description('list held links and other conflicts, each with its cause and a remedy')
    .option('--all', "also the held links that a curator's decision explains")
    .option('--repair', "for each link to an authority's page, store the link to the page's thing as a statement")
    .action(async (flags: WriteOptions & { repair?: boolean; all?: boolean }) => {
      assertWrites(flags, flags.repair, '--repair');
      if (!flags.repair) return context.read((registry) => listConflicts(output, registry, flags.all));
      const result = await context.change(flags, (registry, options) => registry.repair(options));
      await output.result(result, ({ added, guards, source }) => [
        `${did(result, 'Added', 'add')} ${number(added)} of the links that were meant, under the source "${source}".`,
        ...(guards > 0
          ? [`${did(result, 'Carried', 'carry')} ${count(guards, 'guard')} from those pages to their things.`]
          : []),
        ...effectLines(result),
      ]);
    });

  program
    .command('changes')
    .description('list merges, splits and changes of preferred URI, in commit order')
    .option('--since <cursor>', 'only those after this one')
    .option('--uris', 'in their place, each URI whose preferred URI is not what it was then, with the old and the new')
    .action((flags: OptionsOf<'changes'>) => context.read((registry) => listChanges(output, registry, flags)));

  withWriteFlags(program.command('candidates'))
    .description('propose records that are probably the same and are not linked, the likeliest first')
    .option('--namespace <namespace>', 'only those with a URI in this namespace, or under this prefix')
    .addOption(limitOption('how many to show (default: all)'))
    .option('--cursor <cursor>', 'go on after an earlier page')
    .addOption(new Option('--queue', 'put them into the queue, in place of those that are there').conflicts('cursor'))
    .action(async (flags: OptionsOf<'candidates'> & WriteOptions & { queue?: boolean }) => {
      const { namespace, limit, cursor } = flags;
      assertWrites(flags, flags.queue, '--queue');
      if (!flags.queue)
        return context.read((registry) => listCandidates(output, registry, { namespace, limit, cursor }));
      const result = await context.change(flags, (registry, options) =>
        registry.queueCandidates({ namespace, limit, ...options }),
      );
      await output.result(result, () => [
        `${did(result, 'Queued', 'queue')} ${count(result.queued, 'candidate')}, under the source "${result.source}".`,
        ...effectLines(result),
      ]);
    });

  program
    .command('suspects [uri]')
    .description('rank links by how likely they are wrong; for a URI, show how its cluster would split')
    .addOption(new Option('--all', 'every linked pair').conflicts('limit'))
    .addOption(limitOption('how many to show (default: 20)'))
    .action((uri: string | undefined, flags: SuspectOptions) =>
      context.read((registry) => listSuspects(output, registry, { ...flags, uri })),
    );
}
