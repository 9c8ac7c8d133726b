// What `npm start` runs: loads the example data into example.db, and serves it. Arguments go to `referent serve`.
import { execFileSync, spawn } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const referent = (...argv) => [here('../dist/cli/main.js'), ...argv, '--db', 'example.db'];
const run = (...argv) => execFileSync(process.execPath, referent(...argv), { stdio: ['ignore', 'ignore', 'inherit'] });

for (const file of readdirSync(here('rules'))) run('config', 'load', join(here('rules'), file));
run('import', here('data'), '--replace');

const server = spawn(process.execPath, referent('serve', '--json', ...process.argv.slice(2)), {
  stdio: ['ignore', 'pipe', 'inherit'],
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.kill(signal));
server.on('exit', (code) => (process.exitCode = code ?? 1));

createInterface(server.stdout).once('line', (line) => {
  const { url, token = '$REFERENT_TOKEN' } = JSON.parse(line);
  console.log(`
Referent is serving example.db. Open ${url} in a browser, or try:

  curl '${url}/resolve?uri=https://d-nb.info/gnd/119033364'
  curl '${url}/resolve?uri=https://moreau.example/'
  curl '${url}/explain?from=dbr:Douglas_Adams&to=viaf:113230702'
  curl '${url}/conflicts'
  curl '${url}/equivalences' -H "Authorization: Bearer ${token}" -H 'Content-Type: application/json' -d '{"subject":"wd:Q42","object":"https://me.example/douglas"}'

Ctrl-C stops it.`);
});
