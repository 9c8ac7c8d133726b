import { expect, it } from 'vitest';
import { describeWithPostgres, openForTest, privateCluster } from '../support/backends.js';
import { runSql } from '../support/postgres.js';

const [a, b, c] = ['a', 'b', 'c'].map((name) => `http://example.org/${name}`);
const PATIENTLY = { timeout: 30_000 };

describeWithPostgres('a streaming replica', () => {
  it('answers the reads, from a whole earlier state while it lags, and writes go to the primary', async () => {
    const primary = await privateCluster();
    const replica = await privateCluster({ primary });
    const registry = await openForTest(`${primary.url}?schema=ids`, { readDb: replica.url });
    const sizes = async () => [(await registry.resolve(a)).size, (await registry.stats()).largest];
    await registry.link(a, b);
    await expect.poll(sizes, PATIENTLY).toEqual([2, 2]);

    await runSql(replica.url, 'SELECT pg_wal_replay_pause()');
    const replay = () => runSql(replica.url, 'SELECT pg_get_wal_replay_pause_state() AS state');
    await expect.poll(replay, PATIENTLY).toEqual([{ state: 'paused' }]);
    expect((await registry.link(b, c)).resolution.size).toBe(3);
    expect(await sizes()).toEqual([2, 2]);
    await runSql(replica.url, 'SELECT pg_wal_replay_resume()');
    await expect.poll(sizes, PATIENTLY).toEqual([3, 3]);

    const mistaken = await openForTest(`${replica.url}?schema=ids`);
    await expect(mistaken.unlink(a, b)).rejects.toMatchObject({ code: 'read-only' });

    await primary.halt();
    expect(await sizes()).toEqual([3, 3]);
    await expect(registry.unlink(a, b)).rejects.toMatchObject({ code: 'storage-unavailable' });
    const reader = await openForTest(`${primary.url}?schema=ids`, { readDb: replica.url, readOnly: true });
    expect((await reader.resolve(a)).size).toBe(3);
  });
});
