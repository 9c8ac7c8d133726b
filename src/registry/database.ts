import type { Config } from '../identity/config.js';
import { EPOCH_KEY, type Store, type Tables } from '../store/contract.js';
import { abortable } from './abortable.js';
import { Settings } from './index/settings.js';
import { CONFIG_KEY, emptyState, type State, STATE_KEY, STEMS_KEY } from './index/state.js';
import { Stems } from './index/stems.js';
import { View } from './index/view.js';
import { ReferentError } from '../errors.js';

/** The `meta` row that a lookup reports: it tells whether the caller's settings are current, and which state it saw. */
export const stampOf = (epoch: string, version: number): string => `${epoch} ${version}`;

function parse<T>(row: string | undefined): T | undefined {
  try {
    return row ? (JSON.parse(row) as T) : undefined;
  } catch (cause) {
    throw new ReferentError(
      'storage-damaged',
      "The registry's settings cannot be read. Restore a backup.",
      {},
      { cause },
    );
  }
}

/** A store, and the settings last read from it. */
export class Database {
  private lastSettings: Settings | undefined;

  constructor(readonly store: Store) {}

  /** They may be out of date. */
  get settings(): Settings | undefined {
    return this.lastSettings;
  }

  async read<T>(action: (view: View) => Promise<T> | T, signal?: AbortSignal): Promise<T> {
    const snapshot = await this.store.snapshot();
    try {
      return await action(new View(abortable(snapshot, signal), ...(await this.load(snapshot))));
    } finally {
      await snapshot.release();
    }
  }

  /** Holds one state for as long as the caller iterates. */
  async *stream<T>(produce: (view: View) => AsyncIterable<T>): AsyncGenerator<T> {
    const snapshot = await this.store.snapshot();
    try {
      yield* produce(new View(snapshot, ...(await this.load(snapshot))));
    } finally {
      await snapshot.release();
    }
  }

  async load(tables: Tables): Promise<[State, Settings]> {
    const [stamp, state] = await tables.get('meta', [EPOCH_KEY, STATE_KEY]);
    const epoch = stamp?.slice(0, stamp.indexOf(' '));
    let settings = this.lastSettings;
    if (!settings || settings.epoch !== epoch) {
      const [config, stems] = await tables.get('meta', [CONFIG_KEY, STEMS_KEY]);
      settings = this.lastSettings = new Settings(parse<Config>(config), epoch, new Stems(parse<string[]>(stems)));
    }
    return [parse<State>(state) ?? emptyState(), settings];
  }
}
