import { type Command, InvalidArgumentError, Option } from 'commander';
import { allPages } from '../../common/all-pages.js';
import type { OptionsOf } from '../../registry/operations/methods.js';
import type { Registry } from '../../registry/registry.js';
import type { Role, WriteOptions } from '../../registry/types.js';
import type { Context } from '../context.js';
import { limitOption, withWriteFlags } from '../options.js';
import { did, effectLines } from '../present/effects.js';
import { entryLines, timeOf } from '../present/log.js';
import { fields, indent } from '../present/text.js';

function entryId(value: string): number {
  if (!/^[1-9]\d{0,14}$/.test(value)) throw new InvalidArgumentError('It must be the number of a write in "log".');
  return Number(value);
}

async function listLog({ output }: Context, registry: Registry, options: OptionsOf<'log'>): Promise<void> {
  for await (const { entries, next } of allPages((cursor = options.cursor) => registry.log({ ...options, cursor }))) {
    await output.results(entries, entryLines);
    if (entries.length === 0 && !output.isJson) output.note('The log has no such write.');
    if (next && options.limit !== undefined) return output.note(`For the next page: --cursor ${next}`);
  }
}

export function addTokenCommands(program: Command, context: Context): void {
  const { output } = context;
  const token = program.command('token').description("manage the curators' tokens for the server");

  withWriteFlags(token.command('add <name>'))
    .description('make a token, and show it this once')
    .addOption(new Option('--role <role>', 'what it allows (default: curator)').choices(['curator', 'admin']))
    .action(async (name: string, flags: WriteOptions & { role?: Role }) => {
      const made = await context.createOrChange(flags, (registry, options) =>
        registry.addToken(name, { ...options, role: flags.role }),
      );
      await output.result(made, () => fields({ ...made }));
      if (!output.isJson) output.note(made.token ? 'It is not shown again.' : 'This was a dry run: no token was made.');
    });

  token
    .command('list')
    .description('who has a token')
    .action(async () => {
      const tokens = await context.read((registry) => registry.tokens());
      if (tokens.length === 0 && !output.isJson) output.note('Nobody has a token.');
      await output.results(tokens, ({ name, role, createdAt }) => [[name, role, timeOf(createdAt)]]);
    });

  withWriteFlags(token.command('revoke <name>'))
    .description('end a token at once, on every server')
    .action(async (name: string, flags: WriteOptions) => {
      const revoked = await context.change(flags, (registry, options) => registry.revokeToken(name, options));
      await output.result(revoked, () => [
        `${did({ dryRun: !!flags.dryRun }, 'Revoked', 'revoke')} the token of ${name}.`,
      ]);
    });
}

export function addTeamCommands(program: Command, context: Context): void {
  const { output } = context;

  program
    .command('log [uri]')
    .description('who wrote what, when and why, newest first')
    .option('--by <name>', 'only the writes of this curator')
    .addOption(limitOption('list only this many'))
    .option('--cursor <cursor>', 'go on from an earlier page')
    .action((uri: string | undefined, flags: OptionsOf<'log'>) =>
      context.read((registry) => listLog(context, registry, { ...flags, uri })),
    );

  withWriteFlags(program.command('undo'))
    .argument('<id>', 'the number of the write in the log', entryId)
    .description('reverse a curated write or a change of configuration')
    .action(async (id: number, flags: WriteOptions) => {
      const result = await context.change(flags, (registry, options) => registry.undo(id, options));
      await output.result(result, () => [
        `${did(result, 'Undid', 'undo')}:`,
        ...indent(entryLines(result.undone)),
        ...effectLines(result),
      ]);
    });
}
