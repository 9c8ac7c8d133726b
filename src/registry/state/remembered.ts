import type { Policy } from './policy.js';
import type { RegistryState } from './registry-state.js';

const IDLE_MS = 60_000;

/**
 * What one page of a listing has found out, for the pages after it. It is true of one committed state, and is dropped
 * when another is read or when nobody has asked for a while.
 */
export class Remembered<Value> {
  /** A policy belongs to one registry and one epoch. */
  private readonly kept = new WeakMap<Policy, { version: number; value: Value; expiry: NodeJS.Timeout }>();

  get({ policy, counters }: RegistryState): Value | undefined {
    const kept = this.kept.get(policy);
    if (kept?.version !== counters.version) return undefined;
    kept.expiry.refresh();
    return kept.value;
  }

  set({ policy, counters: { version } }: RegistryState, value: Value): Value {
    clearTimeout(this.kept.get(policy)?.expiry);
    this.kept.set(policy, { version, value, expiry: setTimeout(() => this.kept.delete(policy), IDLE_MS).unref() });
    return value;
  }
}
