import { describe, expect, it, vi } from 'vitest';
import { createClient } from '../../src/client/index.js';
import { LARGE_CLUSTER } from '../../src/http/jobs/performer.js';
import { ex, sameAs, SAME_AS, startRouter, TOKEN } from './support.js';

const [a, b, c] = ['a', 'b', 'c'].map(ex);
const ARTICLE = 'https://en.wikipedia.org/wiki/Douglas_Adams';
const PAGE = 'https://www.wikidata.org/wiki/Q42';
const ENTITY = 'http://www.wikidata.org/entity/Q42';

async function start() {
  const started = await startRouter({}, { mount: '/ids' });
  return { ...started, client: createClient(`${started.url}/ids/`, { token: TOKEN }) };
}

describe('curation through the typed client', () => {
  it('gives the answers that the library gives', async () => {
    const { client, registry } = await start();
    await client.import(`${sameAs('a', 'b')}${sameAs('b', 'c')}<${a}> <${SAME_AS}> <${PAGE}> .`, { source: 'links' });
    const calls = [
      ['resolve', a],
      ['resolve', ex('unknown')],
      ['resolveMany', [a, 'no uri']],
      ['describe', a, { limit: 1 }],
      ['explain', a, c],
      ['search', ex('')],
      ['review', a],
      ['suspects', { uri: a, all: true }],
      ...['clusters', 'conflicts', 'changes', 'suspects', 'sources', 'stats', 'config', 'check'].map((name) => [name]),
    ];
    for (const [name, ...given] of calls)
      expect(await client[name](...given), name).toEqual(await registry[name](...given));
  });

  it('ends a lookup and an export by their signal, and sends an empty list', async () => {
    const { client } = await start();
    const signal = AbortSignal.abort();
    await expect(client.resolve(a, { signal })).rejects.toMatchObject({ name: 'AbortError' });
    await expect(client.export({ signal })).rejects.toMatchObject({ name: 'AbortError' });
    const label = `<${a}> <http://www.w3.org/2000/01/rdf-schema#label> "A"@en .`;
    expect(await client.import(label, { identityOnly: true, languages: [] })).toMatchObject({ leftOut: 1 });
  });

  it('heeds the body of a write that needs none', async () => {
    const { writer, registry } = await startRouter();
    await registry.import({ text: sameAs('a', 'b'), name: 'links.nt' }, { source: 'links' });
    const drop = (body) => writer.delete('/sources?source=links').send(body);
    expect((await drop({ dryRun: true }).expect(200)).body.dryRun).toBe(true);
    await drop({ confirm: 'wrong' }).expect(409);
    for (const body of [{ dryrun: true }, [], 'dryRun=true']) await drop(body).expect(400);
    expect((await writer.post('/compact').send({ dryRun: true })).body.dryRun).toBe(true);
    expect(await registry.stats()).toMatchObject({ statements: 1 });
  });

  it('writes to a large cluster off the serving thread, and to a small one in place', async () => {
    const { client, registry } = await start();
    const text = Array.from({ length: LARGE_CLUSTER }, (_, i) => sameAs('a', `member${i}`)).join('');
    await registry.import({ text, name: 'large.nt' });
    const inPlace = vi.spyOn(registry, 'perform');

    expect((await client.link(b, a, { dryRun: true })).dryRun).toBe(true);
    expect(await client.link(b, a)).toMatchObject({ added: true, resolution: { size: LARGE_CLUSTER + 2 } });
    expect((await client.prefer(b)).resolution.preferred).toBe(b);
    expect((await client.register({ uri: b, kind: 'thing' })).kind).toBe('thing');
    await expect(client.link(b, ARTICLE)).rejects.toMatchObject({ status: 409, problem: { reason: 'document-link' } });
    expect((await client.unregister(b)).removed).toHaveLength(1);
    expect((await client.unlink(a, b)).splits).toHaveLength(1);
    expect(inPlace).not.toHaveBeenCalled();

    await client.link(b, c);
    expect(inPlace).toHaveBeenCalledOnce();
  });

  it('mints once for a key, and unregisters', async () => {
    const { client } = await start();
    const minted = await client.register({ kind: 'thing', key: 'order 7', label: 'Ada' });
    expect(await client.register({ kind: 'thing', key: 'order 7' })).toMatchObject({ id: minted.id });
    await client.unregister(minted.preferred);
    expect(await client.resolve(minted.preferred)).toMatchObject({ found: false });
  });

  it('refuses a link that a guard holds, until the guard is removed', async () => {
    const { client } = await start();
    await client.link(a, b);
    await client.link(a, c, { relation: 'different' });
    const refusal = { status: 409, code: 'link-refused', problem: { reason: 'guard', chain: expect.any(Array) } };
    await expect(client.link(b, c)).rejects.toMatchObject(refusal);
    await client.unlink(a, c, { relation: 'different' });
    expect((await client.link(b, c)).resolution.size).toBe(3);
    expect((await client.unlink(a, b)).splits).toHaveLength(1);
  });

  it('refuses a link to an article, and stores the link meant by one to an entity page', async () => {
    const { client } = await start();
    await expect(client.link(a, ARTICLE)).rejects.toMatchObject({ status: 409, problem: { reason: 'document-link' } });
    expect(await client.import(`<${a}> <${SAME_AS}> <${PAGE}> .`)).toMatchObject({ held: 0 });
    expect(await client.repair()).toMatchObject({ added: 1 });
    expect((await client.resolve(a)).equivalents).toContain(ENTITY);
  });

  it('pins, configures and aliases', async () => {
    const { client } = await start();
    await client.link(a, b);
    expect((await client.prefer(b)).resolution.preferred).toBe(b);
    expect((await client.prefer(b, { clear: true })).resolution.preferred).toBe(a);
    expect(await client.configure({ preferredNamespaces: [b] })).toMatchObject({
      preferredChanges: [{ preferred: b }],
    });
    await expect(client.configure({ minConfidence: 2 })).rejects.toMatchObject({ status: 400, code: 'invalid-config' });
    await client.aliasNamespaces(ex(''), ['http://mirror.example/']);
    expect(await client.resolve('http://mirror.example/a')).toMatchObject({ found: true, size: 2 });
    expect(await client.check({ rebuild: true })).toMatchObject({ ok: true, rebuilt: true });
  });

  it('replaces, exports and drops a source', async () => {
    const { client } = await start();
    await client.import(sameAs('a', 'b'), { source: 'weekly list' });
    await client.import(new Blob([sameAs('a', 'c')]).stream(), { source: 'weekly list', replace: true });
    await expect(client.import('', { source: 'weekly list', replace: true })).rejects.toMatchObject({ status: 409 });
    expect(await (await client.export({ source: 'weekly list' })).text()).toBe(sameAs('a', 'c'));
    expect(await client.dropSource('weekly list')).toMatchObject({ removed: 1 });
  });

  it('writes nothing in a dry run of any write', async () => {
    const { client, registry } = await start();
    await registry.import({ text: `${sameAs('a', 'b')}<${a}> <${SAME_AS}> <${PAGE}> .` }, { source: 'links' });
    await registry.register({ uri: c, kind: 'thing' });
    const version = await registry.version();
    const dry = { dryRun: true };
    const reports = await Promise.all([
      client.link(b, c, dry),
      client.unlink(a, b, dry),
      client.prefer(b, dry),
      client.unregister(c, dry),
      client.register({ uri: a, kind: 'document' }, dry).then(({ effects }) => effects),
      client.import(sameAs('b', 'c'), dry),
      client.dropSource('links', dry),
      client.repair(dry),
      client.configure({ minConfidence: 0.9 }, dry),
      client.aliasNamespaces(ex(''), ['http://mirror.example/'], dry),
    ]);
    expect(reports.map(({ dryRun }) => dryRun)).not.toContain(false);
    expect(await registry.version()).toBe(version);
  });
});

describe('curation on the wire', () => {
  it('creates with 201, tries with 200, and does not write on a misspelt dry run', async () => {
    const { writer, registry } = await startRouter();
    await writer.post('/equivalences?dryrun=true').send({ subject: a, object: b }).expect(400);
    await writer.post('/equivalences?dryRun').send({ subject: a, object: b }).expect(200);
    await writer.post('/equivalences').send({ subject: a, object: b, dryRun: true }).expect(200);
    await writer.post('/equivalences').send({ subject: a, object: b, dry: true }).expect(400);
    await writer.post('/equivalences?dryRun').send({ subject: a, object: b, dryRun: false }).expect(400);
    expect(await registry.version()).toBe(0);
    const { body, headers } = await writer.post('/resources').send({ uri: a, kind: 'thing' }).expect(201);
    expect(headers.location).toBe(`/id/${body.id}`);
  });

  it("pages through clusters, and through one cluster's links", async () => {
    const { reader, registry } = await startRouter();
    await registry.import({ text: sameAs('a', 'b') + sameAs('b', 'c') + sameAs('x', 'y') });
    const clusters = await reader.get('/equivalences?limit=1');
    expect((await reader.get(clusters.links.next)).body).toMatchObject({ clusters: [{ size: 2 }] });
    const first = await reader.get('/equivalences').query({ uri: a, limit: 1 });
    expect(first.body).toMatchObject({ equivalents: [a, b, c], links: [{ subject: a }] });
    expect((await reader.get(first.links.next)).body.links).toMatchObject([{ subject: b }]);
  });

  it('scores again after a write, and reviews a large cluster as the library does', async () => {
    const { reader, writer, registry } = await startRouter();
    await reader.get('/suspects').expect(200, { suspects: [] });
    await registry.import({ text: Array.from({ length: 2500 }, (_, i) => sameAs(i, i >> 3)).join('') });
    const suspects = await registry.suspects({ limit: 3 });
    expect(suspects).toHaveLength(3);
    await reader.get('/suspects?limit=3').expect(200, { suspects });
    await reader.get('/suspects?all').expect(403);
    await writer.get('/suspects?all').expect(200, { suspects: await registry.suspects({ all: true }) });
    expect((await reader.get('/review').query({ uri: ex(9) })).body).toEqual(await registry.review(ex(9)));
  });
});
