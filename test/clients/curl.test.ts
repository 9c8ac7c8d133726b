import { expect, it } from 'vitest';
import { SAME_AS, triplesOf } from '../http/support.js';
import { describeNeeding, findProgram } from '../support/needs.js';
import { ODD_URI, Q42, run, useServer } from './support.js';

const curl = (...words) => run('curl', '--silent', '--show-error', '--fail', ...words);

describeNeeding('curl', findProgram('curl'), 'curl', () => {
  const served = useServer();

  it.each(['text/turtle', 'application/n-triples', 'application/ld+json', 'application/json', 'text/html'])(
    'follows a thing to its document in %s',
    async (type) => {
      const report = '\n%{num_redirects} %{url_effective} %{content_type}';
      const output = await curl('-L', '-H', `Accept: ${type}`, '--write-out', report, served.thing);
      expect(output).toContain(Q42);
      expect(output.split('\n').at(-1).split(';')[0]).toBe(`1 ${served.document} ${type}`);
    },
  );

  it('looks up a URI with reserved and non-ASCII characters', async () => {
    const ask = (path, ...words) => curl('-G', '--data-urlencode', `uri=${ODD_URI}`, ...words, served.url + path);
    expect(JSON.parse(await ask('/resolve'))).toMatchObject({ uri: ODD_URI, preferred: Q42 });
    const triples = triplesOf(await ask('/resources', '-H', 'Accept: text/turtle'), 'Turtle');
    expect(triples).toContainEqual(['http://ex.org/adams', SAME_AS, ODD_URI]);
  });

  it('posts a SPARQL query', async () => {
    const query = `query=SELECT ?year { <${ODD_URI}> <http://ex.org/born> ?year }`;
    const words = ['-H', 'Accept: text/csv', '--data-urlencode', query, '-d', 'view=merged'];
    expect(await curl(...words, `${served.url}/sparql`)).toBe('year\r\n1952\r\n');
  });
});
