import { realpath, stat } from 'node:fs/promises';
import * as z from 'zod';
import { named, uri } from '../../common/fields.js';
import { isRecord } from '../../common/is-record.js';
import { invalidOption } from '../../common/option-errors.js';
import type { Config } from '../../identity/config.js';
import { maskPassword } from '../../uri/index.js';
import { ALIAS_NAME, namespaceRule } from '../../uri/rules/namespace-rule.js';
import { writeOperation } from '../operations/define.js';
import { Effects } from '../schemas/effects.js';
import type { Database } from '../state/database.js';
import { Policy, SOURCE_SETTINGS } from '../state/policy.js';
import type { RegistryState } from '../state/registry-state.js';
import { ENDS_IN_HOST, parseConfig } from './config-schema.js';
import { checkNewRules, stillDisabled } from './rule-changes.js';
import { findSource } from './sources.js';
import type { WriteOptions } from '../types.js';
import { write } from '../write/write.js';
import { expandStrictly } from './storable-uri.js';

/** The settings to change, or a function that gives them from the current ones inside the transaction. */
export type ConfigChange = Partial<Config> | ((current: Config) => Partial<Config>);

const ConfigResult = named(
  'ConfigResult',
  Effects.extend({ config: z.custom<Config>().meta({ type: 'object' }), reindexed: z.boolean() }),
);
export type ConfigResult = z.infer<typeof ConfigResult>;

/** A file is a source under its real path, so a folder is known by its own. */
async function folderCalled(name: string): Promise<string | undefined> {
  return (await stat(name).catch(() => undefined))?.isDirectory() ? realpath(name) : undefined;
}

function change(
  database: Database,
  patchFor: (state: RegistryState) => Partial<Config>,
  options: WriteOptions,
): Promise<ConfigResult> {
  return write(database, 'config', options, async (writing) => {
    const { state } = writing;
    const { policy } = state;
    const config = parseConfig(policy, patchFor(state));
    config.disabledRules = stillDisabled(policy.config.rules, config);
    // Malformed rules are refused here, before any work is done.
    checkNewRules(policy.config.rules, new Policy(config));
    for (const sources of SOURCE_SETTINGS.map((setting) => config[setting])) {
      for (const [i, name] of sources.entries())
        sources[i] =
          (await findSource(state, name))?.name ??
          (sources === config.sourcePriority ? await folderCalled(name) : undefined) ??
          maskPassword(name);
    }
    const reindexed = await writing.reconfigure(config);
    return { config, reindexed, ...(await writing.effects()) };
  });
}

export const configure = writeOperation({
  tag: 'Operation',
  summary: 'Replace the given settings, and re-index if they bear on identity',
  input: {
    settings: z
      .custom<ConfigChange>((value) => isRecord(value) || typeof value === 'function', 'It must be an object')
      .meta({ type: 'object', description: 'Any of the settings that `GET /config` shows' }),
  },
  result: ConfigResult,
  slow: true,
  run(database, { settings, ...options }) {
    const patchFor = ({ policy }: RegistryState): Partial<Config> => {
      const patch = typeof settings === 'function' ? settings(structuredClone(policy.config)) : settings;
      if (!isRecord(patch)) throw invalidOption('settings', 'The function must give an object');
      return patch;
    };
    return change(database, patchFor, options);
  },
});

const withRootSlash = (namespace: string): string => (ENDS_IN_HOST.test(namespace) ? `${namespace}/` : namespace);

/** The namespace that the aliases so far make this one a spelling of. */
function aliasedTo({ rules }: Policy, namespace: string): string | undefined {
  const last = rules.trace(`${namespace}1`).findLast(({ rule }) => rule.startsWith(ALIAS_NAME));
  return last?.result.endsWith('1') ? last.result.slice(0, -1) : undefined;
}

export const aliasNamespaces = writeOperation({
  tag: 'Operation',
  summary: 'Declare namespaces to be spellings of one',
  input: { official: uri('The namespace'), others: z.array(uri('Another spelling of it')).min(1) },
  result: ConfigResult,
  slow: true,
  run(database, { official, others, ...options }) {
    const addRule = (state: RegistryState): Partial<Config> => {
      const { policy } = state;
      const [namespace, ...spellings] = [official, ...others].map((typed) =>
        withRootSlash(expandStrictly(policy, typed)),
      );
      // The earlier alias would take these URIs first, and this one would never see them.
      const taken = spellings.flatMap((spelling) => aliasedTo(policy, spelling) ?? []);
      const further = taken.filter(
        (other) => ![namespace, aliasedTo(policy, namespace!), ...spellings].includes(other),
      );
      const rule = namespaceRule(namespace!, [...spellings, ...new Set(further)]);
      return { rules: [...policy.config.rules.filter(({ name }) => name !== rule.name), rule] };
    };
    return change(database, addRule, options);
  },
});
