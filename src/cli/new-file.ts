import { existsSync, realpathSync, rmSync } from 'node:fs';
import { openRegistry } from '../registry/registry.js';

/** Runs an action that may make a registry. If it fails, the file that it made goes, unless someone else now uses it. */
export async function leavingNoNewFile<T>(location: string, action: () => Promise<T>): Promise<T> {
  const existed = existsSync(location);
  try {
    return await action();
  } catch (error) {
    // The action's failure is the one to report.
    if (!existed && existsSync(location)) await removeIfUnused(realpathSync(location)).catch(() => {});
    throw error;
  }
}

async function removeIfUnused(path: string): Promise<void> {
  const registry = await openRegistry(path);
  const writes = await registry.version().finally(() => registry.close());
  // SQLite removes the log when the last connection closes.
  if (writes === 0 && !existsSync(`${path}-wal`)) rmSync(path);
}
