import { expect, it } from 'vitest';
import { createClient } from '../../src/client/index.js';
import { describeWithPostgres, newPostgresLocation } from '../support/backends.js';
import { ex, manyLinks, sameAs, SAME_AS, startServer, TOKEN, triplesOf } from './support.js';

const [a, b, c] = ['a', 'Zürich+1%26#it', 'c'].map(ex);

describeWithPostgres('the server on PostgreSQL', () => {
  it('imports, curates, describes, queries, shows and exports', async () => {
    const { url, reader } = await startServer({ db: await newPostgresLocation() });
    const client = createClient(url, { token: TOKEN });
    const star = Array.from({ length: 600 }, (_, i) => sameAs('hub', `spoke${i}`)).join('');
    const report = await client.import(`${manyLinks(5000)}${star}<${a}> <${SAME_AS}> <${b}> .`, { source: 'links' });
    expect(report).toMatchObject({ added: 5601, rejected: 0 });

    await client.register({ uri: c, kind: 'thing', label: 'Ada Lovelace' });
    await client.link(b, c);
    const { id, size, preferred } = (await client.prefer(b)).resolution;
    expect([size, preferred]).toEqual([3, b]);
    await client.link(a, ex('a0'), { relation: 'different' });
    await expect(client.link(a, ex('a0'))).rejects.toMatchObject({ status: 409 });
    expect((await client.explain(a, c)).steps).toHaveLength(2);
    expect(await client.search('lovelace')).toMatchObject([{ id }]);

    const described = await reader.get(`/id/${id}`).accept('text/turtle').redirects(1).expect(200);
    expect(triplesOf(described.text)).toContainEqual([a, SAME_AS, b]);
    const query = `SELECT ?label { <${a}> rdfs:label ?label }`;
    const rows = await reader.get('/sparql').query({ query, view: 'merged' }).accept('text/csv').expect(200);
    expect(rows.text).toContain('Ada Lovelace');

    expect((await reader.get(`/doc/${id}.html`).expect(200)).text).toContain('<bdi>Ada Lovelace</bdi>');
    for (const page of ['/', '/search?q=ada', '/curate?view=sources']) await reader.get(page).expect(200);
    expect((await reader.get('/graph').query({ uri: ex('hub') })).body.totals.members).toBe(601);

    const exported = await (await client.export()).text();
    expect(triplesOf(exported, 'N-Quads')).toHaveLength((await client.stats()).statements);
    expect((await client.unlink(b, c)).splits).toHaveLength(1);
    expect((await client.dropSource('links')).removed).toBe(5601);
    expect(await client.check()).toMatchObject({ ok: true });
  });
});
