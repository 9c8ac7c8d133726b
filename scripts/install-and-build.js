// Lets `npm start` and `npm test` be the first command in a fresh clone.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// npm writes this file last, and an install ends with a build.
const isInstalled = existsSync('node_modules/.package-lock.json') && existsSync('node_modules/typescript');
const command = isInstalled ? 'npm run --silent build' : 'npm ci --include=dev --no-audit --no-fund';
process.exitCode = spawnSync(command, { shell: true, stdio: 'inherit' }).status ?? 1;
