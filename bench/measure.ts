import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { BENCH_FOLDER } from './generate.js';

export interface LoadFigures {
  seconds: number;
  peakBytes: number;
  diskBytes: number;
}

/** A program's standard output. Rejects if it cannot start, or fails. */
export async function runProgram(program: string, args: string[], input = ''): Promise<string> {
  const child = spawn(program, args);
  // A program that exits without reading is reported by its exit code.
  child.stdin.on('error', () => {}).end(input);
  const [[code], output, errors] = await Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  if (code !== 0) throw new Error(`${program} failed (${code}): ${errors || output}`);
  return output;
}

export const succeeds = (work: Promise<unknown>): Promise<boolean> =>
  work.then(
    () => true,
    () => false,
  );

export async function withScratchFolder<Result>(
  name: string,
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  mkdirSync(BENCH_FOLDER, { recursive: true });
  const folder = mkdtempSync(join(BENCH_FOLDER, `${name}-`));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export const folderBytes = (folder: string): number =>
  readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);

/** The highest resident memory of a running process. Linux only. */
export const peakBytesOf = (pid: number): number =>
  1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);

export const isInstalled = (program: string): Promise<boolean> =>
  succeeds(runProgram('sh', ['-c', 'command -v "$0"', program]));
