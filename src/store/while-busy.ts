import { setTimeout as sleep } from 'node:timers/promises';
import type { ReferentError } from '../common/errors.js';

/** Tries again every `pause` milliseconds for as long as the attempt fails as `busy`, until the deadline. */
export async function whileBusy<T>(deadline: number, pause: number, attempt: () => Promise<T> | T): Promise<T> {
  for (; ; await sleep(pause)) {
    try {
      return await attempt();
    } catch (error) {
      if ((error as ReferentError).code !== 'busy' || Date.now() >= deadline) throw error;
    }
  }
}
