#!/usr/bin/env node
import { createWriteStream, fstatSync } from 'node:fs';
import { run } from './run.js';

// After a plain `fstatSync` of a pipe, Node 20 stops following symbolic links to modules, and loads some twice.
const isToFile = fstatSync(1, { bigint: true }).isFile();
const ending = await run(process.argv.slice(2), {
  get stdin() {
    return process.stdin;
  },
  // Node's own stream holds the thread while it writes to a file, which takes a third of the time of a long output.
  stdout: isToFile ? createWriteStream('', { fd: 1, autoClose: false }) : process.stdout,
  stderr: process.stderr,
  env: process.env,
});
// A shell stops its script only if the command died of the signal.
if (typeof ending === 'string') process.kill(process.pid, ending);
else process.exitCode = ending;
