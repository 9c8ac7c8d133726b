import { once } from 'node:events';
import { request } from 'node:http';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { BEARER, ex, manyLinks, sameAs, SAME_AS, startRouter, triplesOf } from './support.js';

/** An upload that has begun, and that the test goes on with. */
async function beginUpload(url, text) {
  const upload = request(`${url}/import`, { method: 'POST', headers: BEARER }).on('error', () => {});
  await new Promise((sent) => upload.write(text, sent));
  return upload;
}

describe('POST /import', () => {
  it('takes its format from the parameter, the name, the type or the content', async () => {
    const { writer } = await startRouter();
    const formatOf = async (query, type, text) =>
      (await writer.post('/import').query(query).type(type).send(text).expect(200)).body.files[0].format;
    const table = `note,to,from\nx,${ex('a')},${ex('b')}\n`;
    expect(await formatOf({ format: 'csv', subjectColumn: 'from', objectColumn: '2' }, 'text/turtle', table)).toBe(
      'csv',
    );
    expect(await formatOf({ name: 'a.nt' }, 'application/vnd.ms-excel', sameAs('a', 'b'))).toBe('ntriples');
    expect(await formatOf({ base: ex('') }, 'text/turtle', `<a> <${SAME_AS}> <c> .`)).toBe('turtle');
    expect(await formatOf({}, 'form', sameAs('a', 'b'))).toBe('nquads');
    await writer.post('/import').attach('file', Buffer.from('x'), 'a.nt').expect(415);
  });

  it('takes JSON-LD contexts from the request, and fetches none', async () => {
    const { writer } = await startRouter();
    const context = 'urn:example:context';
    const contexts = JSON.stringify({ [context]: { '@context': { same: { '@id': SAME_AS, '@type': '@id' } } } });
    const body = JSON.stringify({ '@context': context, '@id': ex('a'), same: ex('b') });
    const post = (query) => writer.post('/import').query(query).type('application/ld+json').send(body);
    expect((await post({}).expect(400)).body.detail).toContain(context);
    expect((await post({ contexts })).body.links).toBe(1);
  });

  it('reports rejected lines, or with strict imports nothing', async () => {
    const { writer, registry } = await startRouter();
    const text = `${sameAs('5%', 'a').repeat(150)}${sameAs('a', 'b')}`;
    expect((await writer.post('/import?strict').send(text).expect(400)).body).toMatchObject({ line: 1 });
    expect(await registry.version()).toBe(0);
    const { body } = await writer.post('/import?rejections=120&format=nt').send(text);
    expect([body.added, body.rejected, body.rejections.length]).toEqual([1, 150, 120]);
  });

  it('undoes a Content-Encoding, and counts the limit after that', async () => {
    const { url, registry } = await startRouter({ limits: { uploadBytes: 50_000 } });
    const post = async (encoding, body) =>
      (await fetch(`${url}/import`, { method: 'POST', headers: { ...BEARER, 'Content-Encoding': encoding }, body }))
        .status;
    for (const [encoding, compress] of Object.entries({
      gzip: gzipSync,
      deflate: deflateSync,
      br: brotliCompressSync,
    })) {
      expect(await post(encoding, compress(sameAs('a', encoding)))).toBe(200);
    }
    expect(await post('gzip', gzipSync(manyLinks(2000)))).toBe(413);
    expect(await post('identity', manyLinks(2000))).toBe(413);
    expect(await post('gzip', gzipSync(manyLinks(100)).subarray(0, -20))).toBe(400);
    for (const [encoding, compress] of Object.entries({ deflate: deflateSync, br: brotliCompressSync }))
      expect(await post(encoding, Buffer.concat([compress(sameAs('b', 'c')), compress(sameAs('b', 'd'))]))).toBe(400);
    expect(await post('compress', 'x')).toBe(415);
    expect((await registry.stats()).statements).toBe(3);
  });

  it('answers a client that is still sending when its upload fails', async () => {
    const { writer } = await startRouter();
    await writer
      .post('/import?strict&format=nt')
      .send(`nonsense\n${manyLinks(200_000)}`)
      .expect(400);
  });

  it('writes nothing of an upload that is cut short or stalls', async () => {
    const { url, writer, reader, registry } = await startRouter({ limits: { stallTimeout: 500 } });
    const cut = await beginUpload(url, manyLinks(10_000));
    await reader.get('/health').expect(200);
    cut.destroy();
    const [answer] = await once(await beginUpload(url, manyLinks(10)), 'response');
    expect(answer.statusCode).toBe(408);
    await writer.post('/import').send(sameAs('x', 'y')).expect(200);
    expect((await registry.stats()).statements).toBe(1);
  });

  it('leaves lookups the last committed state meanwhile', async () => {
    const { url, reader } = await startRouter();
    const upload = await beginUpload(url, manyLinks(10_000));
    await reader
      .get('/resolve')
      .query({ uri: ex('a1') })
      .expect(404);
    await once(upload.end(), 'response');
    await reader
      .get('/resolve')
      .query({ uri: ex('a1') })
      .expect(200);
  });
});

describe('GET /export', () => {
  it('gives each view and format', async () => {
    const { reader, registry } = await startRouter();
    await reader
      .get('/export')
      .expect(200)
      .expect('Content-Type', /n-quads/);
    await registry.import({ text: `${sameAs('a', 'b')}<${ex('b')}> <${ex('p')}> "x" .` });
    expect(triplesOf((await reader.get('/export?view=merged').accept('text/turtle')).text)).toContainEqual([
      ex('a'),
      ex('p'),
      '"x"',
    ]);
    expect((await reader.get('/export?format=csv')).text).toContain(`${ex('b')},${ex('a')}`);
    await reader
      .head('/export?format=jsonl')
      .expect(200)
      .expect('Content-Disposition', /export\.jsonl/);
    for (const query of ['format=csv&view=merged', 'format=pdf', 'view=all'])
      await reader.get(`/export?${query}`).expect(400);
  });

  it('gives a large registry whole, and its refusals too, from a job', async () => {
    const { url, reader, registry } = await startRouter();
    await registry.import({ text: manyLinks(20_000) });
    expect(await (await fetch(`${url}/export`)).text()).toBe((await registry.export().toArray()).join(''));
    await reader.get('/export?format=csv&view=merged').expect(400);
  });

  it('drops a client that stops reading, and frees its place', async () => {
    const { url, reader, registry } = await startRouter({ limits: { exports: 1, stallTimeout: 1000 } });
    const filler = 'x'.repeat(4000);
    await registry.import({
      text: Array.from({ length: 8000 }, (_, i) => `<${ex(i)}> <${ex('p')}> "${filler}" .\n`).join(''),
    });
    const [unread] = await once(request(`${url}/export`).end(), 'response');
    await reader.get('/export').expect(503).expect('Retry-After', '5');
    await expect.poll(async () => (await reader.head('/export')).status, { timeout: 30_000 }).toBe(200);
    await expect(unread.toArray()).rejects.toThrow('aborted');
  });
});
