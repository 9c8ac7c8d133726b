import { expect, it } from 'vitest';
import { describeWithPostgres, newPostgresLocation } from '../support/backends.js';
import { ex, sameAs, workspace } from './workspace.js';

const [a, b, c] = ['a', 'b', 'c'].map(ex);

describeWithPostgres('the command on PostgreSQL', () => {
  it('copies a registry there and back, and never shows the password', async () => {
    const { run, spawn, json, files } = workspace();
    const url = await newPostgresLocation();
    await run('link', a, b);
    const outcomes = [
      await spawn(['copy', '--to', url]),
      await spawn(['import', '-', '--db', url], { input: sameAs(b, c) }),
      await spawn(['copy', '--from', url, '--to', 'back.db']),
      await run('copy', '--to', url),
      await run('backup', url),
    ];
    expect(outcomes.map(({ code }) => code)).toEqual([0, 0, 0, 1, 1]);
    for (const { stdout, stderr } of outcomes) expect(stdout + stderr).not.toContain(new URL(url).password);
    const { id } = await json('resolve', a);
    expect((await spawn(['resolve', c, '--db', 'back.db', '--json'])).last()).toMatchObject({ id, size: 3 });
    expect(files()).toEqual(['back.db', 'referent.db']);
  });

  it('makes no registry for a read or a dry run', async () => {
    const { run } = workspace();
    const url = await newPostgresLocation();
    expect((await run('link', a, b, '--dry-run', '--db', url)).code).toBe(0);
    expect((await run('canonicalize', a, '--db', url)).code).toBe(0);
    expect(JSON.parse((await run('stats', '--json', '--db', url)).stderr).code).toBe('no-registry');
  });
});
