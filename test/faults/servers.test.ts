import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { range } from '../store/stores.js';
import { describeWithPostgres, newSqliteLocation, openForTest, privateCluster } from '../support/backends.js';
import { modelOf } from '../support/model.js';
import { freePort } from '../support/postgres.js';
import { seeded } from '../support/random.js';
import { Ledger } from './ledger.js';
import { startCommand } from './processes.js';
import { ROUNDS, SEED, TIMEOUT } from './scale.js';

const TOKEN = 'token-of-the-fault-tests';
const CLIENTS = 6;
const URIS = range(30, (i) => `http://example.org/${i}`);
const PAIRS = URIS.flatMap((subject, i) => URIS.slice(i + 1, i + 4).map((object) => ({ subject, object })));
const ANSWERS_PER_PHASE = 60;
const CYCLES = Math.ceil(ROUNDS / 20);
const PATIENTLY = { timeout: 60_000, interval: 20 };

/** Gives undefined if the connection failed. */
async function request({ port }, method, path, body) {
  try {
    const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, headers, body: JSON.stringify(body) });
    return { status: response.status, body: await response.json() };
  } catch {
    return undefined;
  }
}

const health = async (server) => (await request(server, 'GET', '/health'))?.status;
const resolve = (server, uri) => request(server, 'GET', `/resolve?${new URLSearchParams({ uri })}`);
const write = (server, { adding, ...link }) =>
  adding
    ? request(server, 'POST', '/equivalences', link)
    : request(server, 'DELETE', `/equivalences?${new URLSearchParams(link)}`);

async function startServer(location) {
  const port = await freePort();
  const args = ['serve', '--db', location, '--port', String(port)];
  const server = { port, ...startCommand(args, { env: { REFERENT_TOKEN: TOKEN } }) };
  while (server.child.exitCode === null) {
    if ((await health(server)) === 200) return server;
    await sleep(PATIENTLY.interval);
  }
  throw new Error(`A server did not start: ${(await server.ended).stderr}`);
}

/** Clients share URIs, and so clusters, but each has pairs of its own. */
async function runClient(client, servers, ledger, signal) {
  const random = seeded(SEED * CLIENTS + client);
  const pairs = PAIRS.filter((_, i) => i % CLIENTS === client);
  const own = { subject: `urn:client:${client}:a`, object: `urn:client:${client}:b` };
  while (!signal.aborted) {
    const pair = random.chance(0.2) ? own : random.pick(pairs);
    const relation = pair !== own && random.chance(0.25) ? 'different' : 'same';
    const change = { ...pair, relation, adding: random.chance(relation === 'same' ? 0.6 : 0.3) };
    const server = random.below(3);
    const answer = await write(servers[server], change);
    ledger.record(change, answer);
    if (!answer || answer.status === 503) await sleep(10);
    else if (pair === own) {
      const seen = await resolve(servers[(server + 1) % 3], own.subject);
      if (seen && seen.status !== 503) expect(seen.body.found, 'the next read on another server').toBe(change.adding);
    }
  }
}

async function expectModelOfLedger(location, servers, ledger) {
  const registry = await openForTest(location);
  const quads = await registry.match().toArray();
  const statements = quads.map(({ subject, predicate, object }) => {
    return { s: subject.value, p: predicate.value, o: object.value, source: 'curated', curated: true };
  });
  ledger.expectToAllow(statements);
  expect(await registry.version()).toBeGreaterThanOrEqual(ledger.changes);
  expect(await registry.version()).toBeLessThanOrEqual(ledger.changes + ledger.doubts);
  const { clusters, held } = modelOf(statements);
  for (const { uris } of clusters) {
    for (const server of servers) {
      const { body } = await request(server, 'POST', '/resolve', { uris });
      expect(body.results.map(({ equivalents }) => equivalents)).toEqual(uris.map(() => uris));
    }
  }
  expect(await registry.check()).toMatchObject({ problems: [], stats: { held: held.length } });
}

/** The servers all start at once on an empty database. Gives everything that they printed. */
async function serveThroughFaults(location, restartDatabase, annotate) {
  const servers = await Promise.all(range(3, () => startServer(location)));
  const everStarted = [...servers];
  const ledger = new Ledger();
  const done = new AbortController();
  const clients = Promise.all(range(CLIENTS, (client) => runClient(client, servers, ledger, done.signal)));
  const progress = async () => {
    const goal = ledger.answers + ANSWERS_PER_PHASE;
    await expect.poll(() => ledger.answers, PATIENTLY).toBeGreaterThan(goal);
  };
  const causeFaults = async () => {
    for (let cycle = 0; cycle < CYCLES; cycle++) {
      await progress();
      servers[cycle % 3].child.kill('SIGKILL');
      await progress();
      everStarted.push((servers[cycle % 3] = await startServer(location)));
      await progress();
      await restartDatabase(servers, cycle);
      await progress();
    }
  };
  await Promise.race([clients, causeFaults()]).finally(() => done.abort());
  await clients;
  await expectModelOfLedger(location, servers, ledger);
  await annotate(`${ledger.answers} answers, ${ledger.changes} changes and ${ledger.doubts} writes in doubt`);
  for (const { child } of servers) child.kill();
  return JSON.stringify(await Promise.all(everStarted.map(({ ended }) => ended)));
}

describe('three servers, on SQLite', () => {
  it(`end as the model does while one is killed, with seed ${SEED}`, { timeout: TIMEOUT }, async ({ annotate }) => {
    await serveThroughFaults(await newSqliteLocation(), () => {}, annotate);
  });
});

describeWithPostgres('three servers, on PostgreSQL', () => {
  const title = `end as the model does while one is killed and then the database restarts, with seed ${SEED}`;
  it(title, { timeout: TIMEOUT }, async ({ annotate }) => {
    // Commits must be durable even where the server's default is not.
    const cluster = await privateCluster({ settings: { synchronous_commit: 'off' } });
    const restart = async (servers, cycle) => {
      await cluster.halt(cycle % 2 === 0 ? 'crash' : 'fast');
      for (const server of servers) {
        expect(await health(server)).toBe(503);
        expect(await resolve(server, URIS[0])).toMatchObject({ status: 503, body: { code: 'storage-unavailable' } });
      }
      await cluster.start();
      for (const server of servers) await expect.poll(() => health(server), PATIENTLY).toBe(200);
    };
    expect(await serveThroughFaults(cluster.url, restart, annotate)).not.toContain(cluster.password);
  });
});
