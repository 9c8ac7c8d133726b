import type { Config } from '../../identity/config.js';
import { EPOCH_KEY, type Row } from '../../store/contract.js';
import { CONFIG_KEY, STATE_KEY, STEMS_KEY } from '../state/counters.js';
import { stampOf } from '../state/database.js';
import { storedConfigOf } from '../state/stored-config.js';
import type { Workspace } from './workspace.js';

/** Gives the registry its next version, and stores its counters, and its settings if they have changed. */
export async function saveVersion(
  { state, counters, transaction }: Workspace,
  newConfig: Config | undefined,
): Promise<void> {
  const { policy } = state;
  counters.version++;
  // New settings have no epoch, and nor have those of a new registry.
  const storesSettings = newConfig || policy.epoch === undefined || state.clusters.stems !== policy.stems;
  const epoch = storesSettings ? Math.random().toString(36).slice(2) + counters.version : policy.epoch!;
  const rows: Row<'meta'>[] = [
    [EPOCH_KEY, stampOf(epoch, counters.version)],
    [STATE_KEY, JSON.stringify(counters)],
  ];
  if (storesSettings)
    rows.push(
      [CONFIG_KEY, JSON.stringify(storedConfigOf(newConfig ?? policy.config))],
      [STEMS_KEY, JSON.stringify(state.clusters.stems.texts)],
    );
  await transaction.put('meta', rows);
}
