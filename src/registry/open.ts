import { onCode } from '../common/errors.js';
import { FORMAT_VERSION } from '../store/contract.js';
import { openStore } from '../store/open-store.js';
import { assertOpenArguments, type OpenOptions } from './open-options.js';
import { Database, upgradeNeeded } from './state/database.js';
import type { UpgradeOptions, UpgradeResult } from './upgrade/upgrade.js';

const isUpToDate = (database: Database): Promise<boolean> =>
  database.read(() => true).catch(onCode('upgrade-needed', () => false));

/** Opens a registry that this build can answer from, upgrading it first if it must and may. */
export async function openDatabase(location: string, options: OpenOptions): Promise<Database> {
  assertOpenArguments(location, options);
  const store = await openStore(location, options);
  const database = new Database(store, false, options.memory);
  try {
    if (store.backend.format === FORMAT_VERSION && (await isUpToDate(database))) return database;
    if (options.readOnly || options.upgrade === false) throw upgradeNeeded();
    const { awaitUpgrade, upgrade } = await import('./upgrade/upgrade.js');
    await upgrade(store, { onUpgrade: options.onUpgrade, memory: options.memory });
    if (options.readDb !== undefined) await awaitUpgrade(database, options.writeTimeout);
    return database;
  } catch (error) {
    await store.close();
    throw error;
  }
}

/** Does what opening a registry for writing would, and tells what changed. It can be a dry run. */
export async function upgradeRegistry(location = 'referent.db', options: UpgradeOptions = {}): Promise<UpgradeResult> {
  assertOpenArguments(location, options, {
    dryRun: 'boolean',
    signal: 'object',
    onUpgrade: 'function',
    memory: 'number',
  });
  const store = await openStore(location, { create: false, memory: options.memory });
  try {
    return await (await import('./upgrade/upgrade.js')).upgrade(store, options);
  } finally {
    await store.close();
  }
}
