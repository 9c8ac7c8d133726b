import cluster from 'node:cluster';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, it, vi } from 'vitest';
import { resolveSettings } from '../../src/http/server/settings.js';
import { freePort } from '../support/postgres.js';
import { scratchFolder } from '../support/scratch.js';
import { BEARER, ex, sameAs, startServer } from './support.js';

const link = { subject: ex('a'), object: ex('b') };

describe('settings', () => {
  it('come from what is given, then the environment, then the defaults', () => {
    const environment = {
      REFERENT_PORT: '1',
      REFERENT_MAX_UPLOAD: '2G',
      REFERENT_READ_ONLY: 'yes',
      REFERENT_TOKEN: '',
    };
    expect(resolveSettings({ port: 2, cors: 'https://a.example/,http://b.example:81' }, environment)).toMatchObject({
      port: 2,
      maxUpload: 2 ** 31,
      readOnly: true,
      token: undefined,
      host: '127.0.0.1',
      cors: ['https://a.example', 'http://b.example:81'],
    });
  });

  it('name the one that is wrong', () => {
    expect(() => resolveSettings({}, { REFERENT_WORKERS: '0' })).toThrow(/--workers \(REFERENT_WORKERS\)/);
  });
});

describe('serve', () => {
  it('makes a token where one is needed', async () => {
    const { server, reader } = await startServer({ token: undefined });
    await reader.post('/equivalences').auth(server.madeToken, { type: 'bearer' }).send(link).expect(201);
    await expect(startServer({ port: server.port })).rejects.toThrow('in use');
  });

  it("serves with and without the base URL's path", async () => {
    const { writer, reader } = await startServer({ baseUrl: 'https://ex.org/ids/' });
    const { id } = (await writer.post('/ids/resources').send({ uri: 'https://ex.org/ids/ada', kind: 'thing' })).body;
    for (const path of ['/ids/ada', '/ada', `/ids/id/${id}`])
      await reader.get(path).expect(303).expect('Location', `/ids/doc/${id}`);
    expect((await reader.get('/ids/nothing')).body).toMatchObject({ status: 404, code: 'not-found' });
  });

  it('answers what is no HTTP, or far too long, with a problem document', async () => {
    const { server, reader } = await startServer({ maxUrl: 1000 });
    const answer = (await connect(server.port, '127.0.0.1').end('GET /a b HTTP/1.1\r\n\r\n').toArray()).join('');
    expect(answer).toMatch(/^HTTP\/1.1 400 .*"code":"invalid-request"/s);
    expect((await reader.get(`/resolve?uri=${'a'.repeat(20_000)}`)).body).toMatchObject({ status: 414 });
  });

  it('answers lookups while another process writes, and a second writer with 503', async () => {
    const db = join(scratchFolder(), 'r.db');
    const { writer, reader } = await startServer({ db, writeTimeout: 0.1 });
    await writer.post('/equivalences').send(link).expect(201);
    const other = new Database(db).exec('BEGIN IMMEDIATE');
    await reader
      .get('/resolve')
      .query({ uri: ex('a') })
      .expect(200);
    for (const write of [writer.delete('/equivalences').query(link), writer.post('/import').send(sameAs('c', 'd'))]) {
      expect((await write.expect(503).expect('Retry-After', '5')).text).not.toContain(db);
    }
    other.close();
  });

  it('lets a running request finish when it stops', async () => {
    const { server, url, reader } = await startServer();
    const upload = request(`${url}/import`, { method: 'POST', headers: BEARER });
    await new Promise((sent) => upload.write(sameAs('a', 'b'), sent));
    await reader.get('/health').expect(200);
    const closed = server.close();
    await expect(reader.get('/health')).rejects.toThrow();
    const [answer] = await once(upload.end(), 'response');
    expect(answer.resume().statusCode).toBe(200);
    await closed;
  });

  it('takes no write for a file that was deleted, and says so in its health', async () => {
    const db = join(scratchFolder(), 'r.db');
    const { writer, reader } = await startServer({ db });
    await reader.get('/health').expect(200);
    rmSync(db);
    await writer.post('/equivalences').send(link).expect(503);
    await writer.post('/import').send(sameAs('c', 'd')).expect(503);
    await reader.get('/health').expect(503);
  });

  it('undoes while an upload is slow to arrive, and does not limit the rate of /health', async () => {
    const { url, writer, reader } = await startServer({ writeTimeout: 5, rateLimit: 4 });
    await writer.post('/equivalences').send(link).expect(201);
    const upload = request(`${url}/import`, { method: 'POST', headers: BEARER });
    await new Promise((sent) => upload.write(sameAs('c', 'd'), sent));
    for (let i = 0; i < 6; i++) await reader.get('/health').expect(200);
    await writer.post('/undo').send({ id: 1 }).expect(200);
    const [answer] = await once(upload.end(), 'response');
    expect(answer.resume().statusCode).toBe(200);
  });

  it('replaces its workers when all of them die', async () => {
    const { writer, reader } = await startServer({ workers: 2, port: await freePort() });
    await writer.post('/equivalences').send(link).expect(201);
    await Promise.all(
      Object.values(cluster.workers).map((worker) => (worker.process.kill('SIGKILL'), once(worker, 'exit'))),
    );
    await vi.waitFor(
      () =>
        reader
          .get('/resolve')
          .query({ uri: ex('a') })
          .expect(200),
      { timeout: 60_000, interval: 100 },
    );
  });

  it('gives only links and guards when asked to', async () => {
    const { writer, reader } = await startServer();
    await writer
      .post('/import')
      .send(`${sameAs('a', 'b')}<${ex('a')}> <${ex('height')}> "7" .`)
      .expect(200);
    const described = async (linksOnly) =>
      (
        await reader
          .get('/resources')
          .query({ uri: ex('a'), linksOnly })
          .accept('application/n-triples')
      ).text;
    expect(await described(false)).toContain(ex('height'));
    expect(await described(true)).not.toContain(ex('height'));
    expect(await described(true)).toContain(sameAs('a', 'b'));
  });

  it('shares one registry among workers, and adds up their metrics', async () => {
    const { writer, reader } = await startServer({ workers: 2 });
    await writer.post('/import').send(sameAs('a', 'b')).expect(200);
    for (let i = 0; i < 6; i++)
      await reader
        .get(`/resolve?uri=${ex('a')}`)
        .set('Connection', 'close')
        .expect(200);
    const { text } = await reader.get('/metrics');
    expect(text).toContain('_count{method="GET",route="/resolve",status="200"} 6');
    expect(text).toContain('referent_statements 1\n');
  });
});
