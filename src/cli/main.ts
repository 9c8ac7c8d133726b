#!/usr/bin/env node
import { run } from './run.js';

const ending = await run(process.argv.slice(2), process);
// A shell stops its script only if the command died of the signal.
if (typeof ending === 'string') process.kill(process.pid, ending);
else process.exitCode = ending;
