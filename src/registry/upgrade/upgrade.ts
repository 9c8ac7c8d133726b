import { setTimeout as sleep } from 'node:timers/promises';
import { count } from '../../common/words.js';
import type { Config } from '../../identity/config.js';
import type { CheckedStore } from '../../store/checked-store.js';
import { DEFAULT_WRITE_TIMEOUT } from '../../store/contract.js';
import { BUILT_IN_RULES } from '../../uri/index.js';
import { STANDARD_RULES } from '../../uri/canonical/standard-rules.js';
import { assertNotNewer, Database } from '../state/database.js';
import { configOf, type StoredConfig, THIS_BUILD } from '../state/stored-config.js';
import type { Effects, WriteOptions } from '../types.js';
import { write } from '../write/write.js';
import { beginMigrated } from './migrations.js';

const REPLICA_RETRY_MS = 100;

export interface UpgradeOptions extends Pick<WriteOptions, 'dryRun' | 'signal'> {
  /** Told of each step as it starts, in words. */
  onUpgrade?: (step: string) => void;
  /** As for `openRegistry`. */
  memory?: number;
}

export interface UpgradeResult extends Effects {
  /** False if the registry was up to date. */
  upgraded: boolean;
}

/** A release may give a built-in rule the name of a user's, or drop one that the user had turned off. */
function withUsableRuleNames(config: Config): Config {
  const builtIn = new Set([...STANDARD_RULES, ...BUILT_IN_RULES].map(({ name }) => name));
  const newNames = new Map(config.rules.map(({ name }) => [name, name]));
  for (const name of newNames.keys()) {
    let free = name;
    while (builtIn.has(free) || (free !== name && newNames.has(free))) free += '-own';
    newNames.set(name, free);
  }
  return {
    ...config,
    rules: config.rules.map((rule) => ({ ...rule, name: newNames.get(rule.name)! })),
    disabledRules: config.disabledRules.flatMap((name) => newNames.get(name) ?? (builtIn.has(name) ? name : [])),
  };
}

/** Reads a registry whose index another build made. */
class EarlierDatabase extends Database {
  isOutdated = false;

  protected override configOf(stored: StoredConfig): Config {
    assertNotNewer(stored);
    this.isOutdated ||= stored.fingerprint !== THIS_BUILD.fingerprint;
    return withUsableRuleNames(configOf(stored));
  }
}

/** Migrates the data and rebuilds the index, in one transaction. The feed gets the merges and splits that result. */
export function upgrade(
  store: CheckedStore,
  { onUpgrade, memory, ...options }: UpgradeOptions,
): Promise<UpgradeResult> {
  const onMigration = (format: number): void => {
    database.isOutdated = true;
    onUpgrade?.(`Converting the registry from storage format ${format} to ${format + 1}`);
  };
  const database = new EarlierDatabase(
    { ...store, begin: (how) => beginMigrated(() => store.backend.begin(how), onMigration, options.signal) },
    false,
    memory,
  );
  return write(database, 'upgrade', { ...options, bulk: true }, async (writing) => {
    if (database.isOutdated) {
      const { counters, policy } = writing.state;
      onUpgrade?.(`Rebuilding the index of ${count(counters.statements, 'statement')} under this release's rules`);
      await writing.reindex(policy.config);
    }
    return { upgraded: database.isOutdated, ...(await writing.effects()) };
  });
}

/** An upgrade takes a while to reach a replica. */
export async function awaitUpgrade(database: Database, timeout = DEFAULT_WRITE_TIMEOUT): Promise<void> {
  for (const deadline = Date.now() + timeout; ; await sleep(REPLICA_RETRY_MS)) {
    try {
      return await database.read(() => {});
    } catch (error) {
      if (Date.now() >= deadline) throw error;
    }
  }
}
