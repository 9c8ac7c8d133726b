// Makes the writes that it is given until it is killed. It prints how long they take, then a line as each returns.
import { writeSync } from 'node:fs';
import { openRegistry } from '#dist/index.js';

const [location, calls] = JSON.parse(process.argv[2]);
const registry = await openRegistry(location);

let started;
for (let rehearsal = 0; rehearsal < 2; rehearsal++) {
  started = Date.now();
  for (const { method, args, options } of calls) await registry[method](...args, { ...options, dryRun: true });
}
writeSync(1, `${Date.now() - started}\n`);

for (const { method, args, options } of calls) {
  await registry[method](...args, options);
  writeSync(1, 'acknowledged\n');
}
// It stays open, so that even a late kill leaves a log to recover from.
process.stdin.resume();
