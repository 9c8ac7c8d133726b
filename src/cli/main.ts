#!/usr/bin/env node
import { createWriteStream, fstatSync } from 'node:fs';
import { run } from './run.js';

const ending = await run(process.argv.slice(2), {
  get stdin() {
    return process.stdin;
  },
  // Node's own stream holds the thread while it writes to a file, which takes a third of the time of a long output.
  stdout: fstatSync(1).isFile() ? createWriteStream('', { fd: 1, autoClose: false }) : process.stdout,
  stderr: process.stderr,
  env: process.env,
});
// A shell stops its script only if the command died of the signal.
if (typeof ending === 'string') process.kill(process.pid, ending);
else process.exitCode = ending;
