import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';

const JOB = fileURLToPath(new URL('../../dist/http/jobs/job-process.js', import.meta.url));
const BUSY_JOB = `import(${JSON.stringify(JOB)}).then(() => process.send('busy', () => { for (;;); }))`;
const SERVER = `require('node:child_process')
  .spawn(process.execPath, ['-e', ${JSON.stringify(BUSY_JOB)}], { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] })
  .on('message', () => process.kill(process.pid, 'SIGKILL'))`;

it('ends a busy job whose server is killed', async () => {
  const server = spawn(process.execPath, ['-e', SERVER], { detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void (server.stdout.readableEnded || process.kill(-server.pid, 'SIGKILL')));
  server.stdout.resume();
  // The job shares the server's output, which closes once both have ended.
  expect(await once(server, 'close')).toEqual([null, 'SIGKILL']);
});
