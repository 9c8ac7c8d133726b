import request from 'supertest';
import { describe, expect, it } from 'vitest';
import { ROUTES } from '../../src/http/routes/table.js';
import { roleOf } from '../../src/http/routing/route-spec.js';
import { describeEachBackend, describeWithPostgres, newPostgresLocation, openForTest } from '../support/backends.js';
import { ex, sameAs, startRouter } from './support.js';

const link = { subject: ex('a'), object: ex('b') };
const holding = (url, token) => request.agent(url).set('Authorization', `Bearer ${token}`);

describeEachBackend('curators over HTTP', ({ open }) => {
  it('names each in the log, and ends a token at once', async () => {
    const { url, writer, reader, registry } = await startRouter({}, { registry: await open() });
    const { body: made } = await writer.post('/tokens').send({ name: 'alice' }).expect(201);
    expect(made).toEqual({ name: 'alice', role: 'curator', token: expect.any(String) });
    const alice = holding(url, made.token);
    await alice.get('/token').expect(200, { write: true, name: 'alice', role: 'curator' });
    await alice
      .post('/equivalences')
      .send({ ...link, by: 'bob' })
      .expect(400);
    const { body: linked } = await alice
      .post('/equivalences')
      .send({ ...link, comment: 'Same ORCID' })
      .expect(201);
    await writer.post('/import?format=ntriples&comment=Weekly').type('text/plain').send(sameAs('x', 'y')).expect(200);
    const { body: log, text } = await alice.get('/log').expect('Cache-Control', 'no-store');
    expect(log.entries).toMatchObject([
      { by: 'admin', operation: 'import', comment: 'Weekly' },
      { by: 'alice', operation: 'link', comment: 'Same ORCID' },
      { operation: 'token-add', token: { name: 'alice' } },
    ]);
    expect(text + (await writer.get('/tokens')).text).not.toMatch(/[\da-f]{64}/);

    const explain = `/explain?from=${link.subject}&to=${link.object}`;
    expect((await alice.get(explain)).text).toContain('Same ORCID');
    for (const path of [
      explain,
      '/export?format=sssom&view=asserted',
      '/export',
      `/resources?uri=${ex('a')}`,
      '/changes',
    ])
      expect((await reader.get(path).buffer().expect(200)).text).not.toMatch(/alice|ORCID/);
    await reader.get('/log').expect(401);

    await alice.post('/undo').send({ id: linked.entry }).expect(200);
    await alice.post('/undo').send({ id: linked.entry }).expect(409);
    await registry.revokeToken('alice');
    await alice.get('/log').expect(401);
    await alice.post('/equivalences').send(link).expect(401);
  });
});

describeWithPostgres('a server that reads from a replica', () => {
  it('sees tokens that another process adds and revokes', async () => {
    const location = await newPostgresLocation();
    const other = await openForTest(location);
    const { url } = await startRouter({}, { registry: await openForTest(location, { readDb: location }) });
    const alice = holding(url, (await other.addToken('alice')).token);
    await alice.get('/token').expect(200);
    await other.revokeToken('alice');
    await alice.get('/token').expect(401);
  });
});

describe('roles', () => {
  it('keeps a curator from every route of an admin, and from undoing a setting', async () => {
    const { url, registry, reader } = await startRouter();
    const alice = holding(url, (await registry.addToken('alice')).token);
    const guarded = ROUTES.filter(roleOf);
    const ofAdmins = guarded.filter((route) => roleOf(route) === 'admin');
    expect(ofAdmins.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['import', 'dropSource', 'configure', 'tokens']),
    );
    for (const { method, path } of ofAdmins) await alice[method](path).expect(403);
    for (const { method, path } of guarded) await reader[method](path).expect(401);
    expect(roleOf({ access: 'write' })).toBe('admin');
    const { entry } = await registry.configure({ minConfidence: 0.123 });
    await alice.post('/undo').send({ id: entry }).expect(403);
    const admin = holding(url, (await registry.addToken('root', { role: 'admin' })).token);
    await admin.post('/undo').send({ id: entry }).expect(200);
  });

  it('lets a stored token write to a router that has none of its own, unless it is read-only', async () => {
    const { url, registry } = await startRouter({ token: undefined });
    const { token } = await registry.addToken('alice');
    await holding(url, token).post('/equivalences').send(link).expect(201);
    const mirror = holding((await startRouter({ readOnly: true }, { registry })).url, token);
    await mirror.post('/equivalences').send(link).expect(403);
    await mirror.get('/log').expect(200);
  });

  it('takes a name and a role from authorize', async () => {
    const authorize = (req, action) => (req.get('X-User') ? { name: req.get('X-User') } : action === 'read');
    const { reader, registry } = await startRouter({ token: undefined, authorize });
    await reader.post('/equivalences').set('X-User', 'bob').send(link).expect(201);
    await reader.patch('/config').set('X-User', 'bob').send({}).expect(403);
    await reader.get('/log').expect(403);
    expect((await registry.log()).entries).toMatchObject([{ by: 'bob' }]);
  });

  it('lets no other role of the application write', async () => {
    const { reader } = await startRouter({ token: undefined, authorize: () => ({ name: 'bob', role: 'viewer' }) });
    await reader.post('/equivalences').send(link).expect(403);
    await reader.get('/stats').expect(200);
  });

  it('answers 409 to a preview that is out of date', async () => {
    const { writer, registry } = await startRouter();
    const { confirm } = (await writer.post('/equivalences?dryRun=true').send(link)).body;
    await registry.link(ex('b'), ex('c'));
    const { body } = await writer.post('/equivalences').query({ confirm }).send(link).expect(409);
    expect(body).toMatchObject({ code: 'effects-changed', effects: { merges: [{ size: 3 }] } });
    await writer
      .post('/equivalences')
      .send({ ...link, confirm: body.effects.confirm })
      .expect(201);
  });
});
