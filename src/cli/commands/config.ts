import type { Command } from 'commander';
import { type Config, defaultConfig } from '../../identity/config.js';
import type { ConfigResult } from '../../registry/curation/configure.js';
import type { WriteOptions } from '../../registry/types.js';
import {
  removedBetween,
  type Setting,
  settingCalled,
  valueOf,
  withAdded,
  withLoaded,
  withRemoved,
} from '../config-edits.js';
import type { Context } from '../context.js';
import { readJson } from '../inputs.js';
import { withWriteFlags } from '../options.js';
import { did, effectLines } from '../present/effects.js';
import { andMore } from '../present/text.js';

const jsonLines = (value: unknown): string[] => JSON.stringify(value, undefined, 2).split('\n');

function valueLines(value: Config[Setting]): string[] {
  if (value === null) return [];
  if (typeof value !== 'object') return [String(value)];
  if (!Array.isArray(value))
    return Object.entries<string | string[]>(value).flatMap(([name, all]) =>
      [all].flat().map((one) => `${name}=${one}`),
    );
  return value.map((item) => (typeof item === 'string' ? item : JSON.stringify(item)));
}

const REMOVED_SHOWN = 10;

const savedLines = (result: ConfigResult, before = result.config): string[] => [
  `${did(result, 'Saved', 'save')} the configuration${result.reindexed ? ', with a new index' : ''}.`,
  ...removedBetween(before, result.config).map(([setting, names]) => {
    const shown = [...names.slice(0, REMOVED_SHOWN), ...andMore(REMOVED_SHOWN, names.length)];
    return `${did(result, 'Removed', 'remove')} from ${setting}: ${shown.join(', ')}`;
  }),
  ...effectLines(result),
];

export function addConfigCommands(program: Command, context: Context): void {
  const { output } = context;
  const config = program.command('config').description("show or change the registry's configuration");
  const current = (): Promise<Config> => context.read((registry) => registry.config());
  const editing = (usage: string, description: string): Command =>
    withWriteFlags(config.command(usage)).description(description);
  const save = async (flags: WriteOptions, change: (config: Config) => Partial<Config>): Promise<void> => {
    output.progress('Configuring');
    let before: Config | undefined;
    const result = await context.createOrChange(flags, (registry, options) =>
      registry.configure((now) => change((before = now)), options),
    );
    await output.result(result, () => savedLines(result, before));
  };

  config
    .command('show', { isDefault: true })
    .description('print all settings, as "config load" reads them')
    .action(async () => output.result(await current(), jsonLines));

  config
    .command('get <setting>')
    .description('print one setting')
    .action(async (name: string) => {
      const setting = settingCalled(name);
      await output.result((await current())[setting], valueLines);
    });

  editing('set <setting> <value...>', 'replace a setting; write entries of a table as NAME=VALUE').action(
    (name: string, words: string[], flags: WriteOptions) => {
      const setting = settingCalled(name);
      return save(flags, () => ({ [setting]: valueOf(setting, words) }));
    },
  );

  editing('add <setting> <value...>', 'add to a list or a table').action(
    (name: string, words: string[], flags: WriteOptions) => {
      const setting = settingCalled(name);
      return save(flags, (now) => withAdded(now, setting, valueOf(setting, words)));
    },
  );

  editing('remove <setting> <value...>', 'take from a list, or take a rule or an entry by its name').action(
    (name: string, words: string[], flags: WriteOptions) => {
      const setting = settingCalled(name);
      return save(flags, (now) => withRemoved(now, setting, words));
    },
  );

  editing('reset <setting>', 'give a setting its default').action((name: string, flags: WriteOptions) => {
    const setting = settingCalled(name);
    return save(flags, () => ({ [setting]: defaultConfig()[setting] }));
  });

  editing('load <file>', 'set the settings of a JSON object, or add a rule or a list of rules').action(
    async (file: string, flags: WriteOptions) => {
      const content = await readJson(file, context.io);
      await save(flags, (now) => withLoaded(now, content));
    },
  );

  editing('alias-namespace <official> <other...>', 'declare namespaces to be spellings of the official one').action(
    async (official: string, others: string[], flags: WriteOptions) => {
      const result = await context.createOrChange(flags, (registry, options) =>
        registry.aliasNamespaces(official, others, options),
      );
      await output.result(result, savedLines);
    },
  );
}
