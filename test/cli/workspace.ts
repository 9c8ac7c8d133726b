import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { run } from '../../src/cli/run.js';
import { scratchFolder } from '../support/scratch.js';

export const inCheckout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const COMMAND = inCheckout('dist/cli/main.js');

export const ex = (name) => `http://ex.org/${name}`;
export const sameAs = (a, b) => `<${a}> <http://www.w3.org/2002/07/owl#sameAs> <${b}> .\n`;
export const manyLinks = (count) => Array.from({ length: count }, (_, i) => sameAs(ex(`a${i}`), ex(`b${i}`))).join('');

function outcome(code, stdout, stderr) {
  const lines = stdout.split('\n').slice(0, -1);
  return {
    code,
    stdout,
    stderr,
    lines,
    values: () => lines.map((line) => JSON.parse(line)),
    last: () => JSON.parse(lines.at(-1)),
  };
}

/** Runs a command line without a new process, for the many cases that need none. Paths must be absolute. */
export async function runInProcess(argv, { input = '', env = {}, isTTY = false } = {}) {
  const [stdout, stderr] = [new PassThrough(), Object.assign(new PassThrough(), { isTTY })];
  const written = Promise.all([text(stdout), text(stderr)]);
  const code = await run(argv, { stdin: Readable.from([Buffer.from(input)]), stdout, stderr, env });
  stdout.end();
  stderr.end();
  return outcome(code, ...(await written));
}

/** An empty folder to run the command in, and a temporary folder of its own. */
export function workspace() {
  const [folder, temporary] = [scratchFolder(), scratchFolder()];
  const path = (name) => join(folder, name);
  const env = { REFERENT_DB: path('referent.db') };

  function start(argv, moreEnv = {}) {
    const options = { cwd: folder, env: { PATH: process.env.PATH, TMPDIR: temporary, ...moreEnv } };
    const child = spawn(process.execPath, [COMMAND, ...argv], options);
    onTestFinished(() => void child.kill('SIGKILL'));
    return child;
  }

  return {
    path,
    start,
    /** Whatever is in the folder, and in the temporary one. */
    files: () => [...readdirSync(folder), ...readdirSync(temporary)].sort(),
    read: (name) => readFileSync(path(name), 'utf8'),
    write(name, content) {
      mkdirSync(join(path(name), '..'), { recursive: true });
      writeFileSync(path(name), content);
      return path(name);
    },
    /** The built command, in a process of its own. */
    async spawn(argv, { input = '', env } = {}) {
      const child = start(argv, env);
      child.stdin.on('error', () => {}).end(input);
      const [[code], stdout, stderr] = await Promise.all([
        once(child, 'close'),
        text(child.stdout),
        text(child.stderr),
      ]);
      return outcome(code, stdout, stderr);
    },
    run: (...argv) => runInProcess(argv, { env }),
    pipe: (input, ...argv) => runInProcess(argv, { env, input }),
    json: async (...argv) => (await runInProcess([...argv, '--json'], { env })).last(),
  };
}
