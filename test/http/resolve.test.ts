import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { ex, startRouter, startServer } from './support.js';

// `serve` answers lookups ahead of Express, so both ways in must behave alike.
describe.each([
  ['the router', startRouter],
  ['serve', startServer],
])('lookups through %s', (_name, start) => {
  async function linked(subject = ex('a'), object = ex('b'), options = {}) {
    const clients = await start(options);
    await clients.writer.post('/equivalences').send({ subject, object }).expect(201);
    return clients;
  }

  it('gives the resolution, and a miss with 404', async () => {
    const { reader } = await linked();
    const hit = await reader.get('/resolve').query({ uri: 'HTTP://EX.org/a' }).expect(200).expect('Vary', 'Accept');
    expect(hit.body).toMatchObject({ canonical: ex('a'), found: true, equivalents: [ex('a'), ex('b')] });
    const uri = 'https://ex.org/a';
    await reader
      .get('/resolve')
      .query({ uri })
      .expect(404, { uri, canonical: uri, found: false, similar: [ex('a')] });
  });

  it('understands its own /id/ URIs', async () => {
    const { reader, url } = await linked();
    const { id } = (await reader.get('/resolve').query({ uri: ex('a') })).body;
    expect((await reader.get('/resolve').query({ uri: `${url}/id/${id}` })).body.equivalents).toContain(ex('b'));
  });

  it('keeps +, %, #, & and non-ASCII', async () => {
    const odd = ex('C++/Zürich%2F東京?a=1&b=2#x');
    const { reader } = await linked(odd, ex('C++'));
    expect((await reader.get('/resolve').query({ uri: odd })).body).toMatchObject({ uri: odd, size: 2 });
    expect((await reader.get('/resolve?uri=http://ex.org/C++')).body).toMatchObject({ uri: ex('C++'), size: 2 });
    await reader.get(`/resolve?${new URLSearchParams({ uri: ex('C  ') })}`).expect(400);
  });

  it('answers a batch in order, with an invalid URI in its place', async () => {
    const { reader } = await linked();
    const { body } = await reader.post('/resolve').send({ uris: [ex('b'), 'no uri', ex('c')] });
    expect(body.results).toMatchObject([{ size: 2 }, { found: false, error: expect.any(String) }, { similar: [] }]);
  });

  it('takes 10,000 URIs, compressed or not, and no more', async () => {
    const { reader, url } = await linked();
    const uris = Array(10_000).fill(ex('a'));
    const body = gzipSync(JSON.stringify({ uris }));
    const answer = await fetch(`${url}/resolve`, { method: 'POST', headers: { 'Content-Encoding': 'gzip' }, body });
    expect((await answer.json()).results).toHaveLength(10_000);
    const tooMany = await reader.post('/resolve').send({ uris: [...uris, ex('a')] });
    expect(tooMany.body).toMatchObject({ status: 413, code: 'limit-exceeded' });
  });

  it('refuses malformed requests with a problem document', async () => {
    const { reader } = await start();
    const answers = [
      await reader.get('/resolve?'),
      await reader.get('/resolve?uri=a:b&uri=a:c'),
      await reader.get('/resolve?uri=%FF'),
      await reader.get('/resolve?uri=nonsense'),
      await reader.post('/resolve'),
      await reader.post('/resolve').type('json').send('{"uris": ['),
      await reader.post('/resolve').send({ uris: 'a:b' }),
      await reader.post('/resolve').set('Content-Encoding', 'gzip').send({ uris: [] }),
      await reader.post('/resolve').send(Buffer.from('{"uris":["a:\xff"]}', 'latin1')),
    ];
    for (const { status, type, body } of answers) {
      expect([status, type, body.status]).toEqual([400, 'application/problem+json', 400]);
      expect(body.code).toMatch(/^invalid-(request|uri)$/);
    }
  });

  it('passes over a parameter that it does not know, whatever its name', async () => {
    const { reader } = await linked();
    await reader.get(`/resolve?uri=${ex('a')}&constructor=1&__proto__=2`).expect(200);
  });

  it('gives a browser the page', async () => {
    const { reader } = await linked();
    const page = await reader
      .get('/resolve')
      .query({ uri: ex('a') })
      .accept('text/html,*/*;q=0.8')
      .redirects(1);
    expect([page.status, page.type]).toEqual([200, 'text/html']);
  });

  it('refuses a foreign host, and is closed to other origins', async () => {
    const { reader } = await linked(ex('a'), ex('b'), { baseUrl: 'https://ids.example' });
    const ask = (headers) =>
      reader
        .get('/resolve')
        .query({ uri: ex('a') })
        .set(headers);
    expect((await ask({ Host: 'other.example' })).body).toMatchObject({ status: 403, code: 'host-refused' });
    await ask({ Host: 'localhost.other.example' }).expect(403);
    for (const Host of ['ids.example', 'localhost:1', '[::1]:80']) await ask({ Host }).expect(200);
    expect((await ask({ Origin: 'https://other.example' })).headers).not.toHaveProperty('access-control-allow-origin');
  });

  it('asks for the token when private, and allows listed origins', async () => {
    const { reader, writer } = await linked(ex('a'), ex('b'), { private: true, cors: ['https://app.example'] });
    const path = `/resolve?uri=${ex('a')}`;
    await reader.get(path).expect(401);
    await reader.post('/resolve').send({ uris: [] }).expect(401);
    await writer
      .get(path)
      .set('Origin', 'https://app.example')
      .expect('Access-Control-Allow-Origin', 'https://app.example')
      .expect('Vary', 'Origin, Accept')
      .expect(200);
  });

  it('limits the rate for each client behind a proxy, and counts the requests', async () => {
    const { reader } = await start({ rateLimit: 2, trustProxy: 1 });
    const ask = (forwarded) => reader.get(`/resolve?uri=${ex('a')}`).set('X-Forwarded-For', forwarded);
    await ask('2001:db8::1').expect(404);
    await ask('2001:db8:0:0:1::2').expect(404);
    await ask('192.0.2.1, 2001:db8::3').expect(429).expect('Retry-After', /^\d+$/);
    await ask('192.0.2.1').expect(404);
    const { text } = await reader.get('/metrics');
    expect(text).toContain(
      'referent_http_request_duration_seconds_count{method="GET",route="/resolve",status="404"} 3',
    );
    expect(text).toContain('referent_statements 0');
  });
});

describe('the routes of sameAs.org', () => {
  it('list a whole cluster, however large, with the URI asked for', async () => {
    const { registry, reader } = await startRouter();
    const rows = Array.from({ length: 1200 }, (_, i) => `${ex('hub')},${ex(i)}\n`);
    await registry.import({ text: rows.join(''), name: 'star.csv' });
    const [answer] = (await reader.get('/json').query({ uri: ex('hub') })).body;
    expect(answer).toMatchObject({ uri: ex('hub'), numDuplicates: '1201' });
    expect(new Set(answer.duplicates).size).toBe(1201);
    await reader
      .get('/text')
      .query({ uri: ex('unknown') })
      .expect(200, `<${ex('unknown')}>\n`);
  });
});
