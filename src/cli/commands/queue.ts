import { type Command, Option } from 'commander';
import { count } from '../../common/words.js';
import type { OptionsOf, ResultOf } from '../../registry/operations/methods.js';
import { QUESTION_TYPES } from '../../registry/queue/question-types.js';
import type { Registry } from '../../registry/registry.js';
import type { WriteOptions } from '../../registry/types.js';
import type { Context } from '../context.js';
import { limitOption, withWriteFlags } from '../options.js';
import type { Output } from '../output.js';
import { allPages } from '../../common/all-pages.js';
import { did, effectLines } from '../present/effects.js';
import { guardLines, itemLines } from '../present/queue.js';

const ITEMS_PER_PAGE = 20;
const GUARDS_PER_PAGE = 1000;

/** A filtered page may be short, so this reads on until it has as many items as were asked for. */
async function listQueue(output: Output, registry: Registry, options: OptionsOf<'queue'>): Promise<void> {
  let wanted = options.limit ?? ITEMS_PER_PAGE;
  let page: ResultOf<'queue'> | undefined;
  do {
    page = await registry.queue({
      ...options,
      cursor: page?.next ?? options.cursor,
      limit: Math.min(wanted, ITEMS_PER_PAGE),
    });
    await output.results(page.items, itemLines);
    wanted -= page.items.length;
  } while (wanted > 0 && page.next);
  const types = Object.entries(page.totals).flatMap(([type, total]) => (total > 0 ? `${type} ${total}` : []));
  const rest = page.next ? ` For the next page: --cursor ${page.next}` : '';
  const summary = `${count(page.total, 'open question')} in all${types.length > 0 ? ` (${types.join(', ')})` : ''}.`;
  if (rest || !output.isJson) output.note(summary + rest);
}

export function addQueueCommands(program: Command, context: Context): void {
  const { output } = context;
  const answer = async (id: string, given: string, flags: WriteOptions): Promise<void> => {
    const result = await context.change(flags, (registry, options) => registry.answer(id, given, options));
    await output.result(result, () => [
      result.answer === 'dismiss'
        ? `${did(result, 'Dismissed', 'dismiss')} ${id}.`
        : `${did(result, 'Answered', 'answer')} ${id}: ${result.answer}.`,
      ...effectLines(result),
    ]);
  };

  program
    .command('queue')
    .description('list the questions for a curator, the most consequential first')
    .addOption(new Option('--type <type>', 'only questions of this type').choices(QUESTION_TYPES))
    .option('--namespace <namespace>', 'only those with a URI in this namespace, or under this prefix')
    .option('--source <source>', 'only those about a statement of this source')
    .option('--dismissed', 'the dismissed questions, in place of the open ones')
    .addOption(limitOption(`how many to show (default: ${ITEMS_PER_PAGE})`))
    .option('--cursor <cursor>', 'go on after an earlier page')
    .action((flags: OptionsOf<'queue'>) => context.read((registry) => listQueue(output, registry, flags)));

  withWriteFlags(program.command('answer <id> <answer>'))
    .description('answer a question: same, different, thing, document, or the sides that are the same, as in 1+3')
    .action(answer);

  withWriteFlags(program.command('dismiss <id>'))
    .description('take a question out of the queue until there is new evidence')
    .action((id: string, flags: WriteOptions) => answer(id, 'dismiss', flags));

  program
    .command('guards [uri]')
    .description("list what is declared different, in the registry or from a URI's cluster")
    .option('--curated', 'only those that a curator made')
    .action((uri: string | undefined, flags: OptionsOf<'guards'>) =>
      context.read(async (registry) => {
        let total = 0;
        for await (const { guards } of allPages((cursor) =>
          registry.guards({ ...flags, uri, cursor, limit: GUARDS_PER_PAGE }),
        )) {
          total += guards.length;
          await output.results(guards, guardLines);
        }
        if (!output.isJson) output.note(`${count(total, 'guard')}.`);
      }),
    );
}
