import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { JobPool, Jobs } from '../../src/http/jobs/jobs.js';
import { openRegistry } from '../../src/index.js';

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

describe('the process of a job', () => {
  async function startJobs(options) {
    const [registry, pool] = [await openRegistry(':memory:', options), new JobPool()];
    onTestFinished(() => (pool.processes.close(), registry.close()));
    const take = vi.spyOn(pool.processes, 'take');
    const jobs = new Jobs(registry, pool);
    const upload = (text) =>
      jobs.run('import', { body: btoa(text), format: 'nt', strict: true, source: 'sent', rejections: 0 });
    return { jobs, upload, children: () => take.mock.results.map(({ value }) => value) };
  }
  const statement = (name) => `<http://ex.org/${name}> <http://ex.org/p> "v" .\n`;

  it('serves the next job too, also after a refusal', async () => {
    const { jobs, upload, children } = await startJobs();
    expect(await upload(statement('a'))).toMatchObject({ added: 1 });
    await expect(upload('no statement\n')).rejects.toMatchObject({ code: 'invalid-input' });
    expect(await upload(statement('a') + statement('b'))).toMatchObject({ added: 1, files: [{ statements: 2 }] });
    expect(await jobs.perform('dropSource', { source: 'sent' })).toMatchObject({ removed: 2 });
    expect(new Set(children()).size).toBe(1);
  });

  it('is replaced if it has died since', async () => {
    const { upload, children } = await startJobs();
    await upload(statement('a'));
    children()[0].kill('SIGKILL');
    await once(children()[0], 'close');
    expect(await upload(statement('b'))).toMatchObject({ added: 1 });
  });

  it('is not kept if it would leave the next job too little of the budget', async () => {
    const { upload, children } = await startJobs({ memory: 140 * 2 ** 20 });
    await upload(statement('a'));
    expect(children()[0].killed).toBe(true);
  });
});
