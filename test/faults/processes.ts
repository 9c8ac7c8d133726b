import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const COMMAND = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** A process that does not outlive the test. `ended` gives its `code` or `signal`, `stdout` and `stderr`. */
export function start(program, args, options = {}) {
  const child = spawn(program, args, { ...options, env: { ...process.env, ...options.env } });
  const output = { stdout: '', stderr: '' };
  for (const name in output) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  const ended = once(child, 'close').then(([code, signal]) => ({ code, signal, ...output }));
  onTestFinished(() => (child.kill('SIGKILL'), ended));
  return { child, ended };
}

export const startCommand = (args, options = {}) => start(process.execPath, [COMMAND, ...args], options);
export const runCommand = (args, options = {}) => startCommand(args, options).ended;
