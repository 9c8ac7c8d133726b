import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { afterAll, beforeAll } from 'vitest';
import { serve } from '../../src/http/serve.js';
import { BEARER, TOKEN } from '../http/support.js';

export const Q42 = 'http://www.wikidata.org/entity/Q42';
export const ODD_URI = 'http://ex.org/Zürich+%26?a=1&b=2#it';
export const LABEL = 'Douglas "Noël" <Adams> &\n😀';

export const TURTLE = `@prefix : <http://ex.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
  :adams owl:sameAs <${Q42}>, <${ODD_URI}> ; <http://www.w3.org/2000/01/rdf-schema#label> ${JSON.stringify(LABEL)}@en .
  <${Q42}> :born 1952 ; :lived [ :in "London" ] .`;

/** A proxy that the environment names must not get requests for loopback. */
const env = { ...process.env, no_proxy: '*', NO_PROXY: '*', PYTHONUTF8: '1' };

export const run = async (program, ...words) => (await promisify(execFile)(program, words, { env })).stdout;

/** A server with `TURTLE` for the enclosing suite. `thing` is the registry's own URI for Douglas Adams. */
export function useServer() {
  const served = {};
  let server;
  beforeAll(async () => {
    server = await serve({ db: ':memory:', port: 0, token: TOKEN, logLevel: 'silent' });
    const { url } = server;
    const headers = { ...BEARER, 'Content-Type': 'text/turtle' };
    await fetch(`${url}/import?source=data`, { method: 'POST', headers, body: TURTLE });
    const { id } = await (await fetch(`${url}/resolve?uri=wd:Q42`)).json();
    Object.assign(served, { url, thing: `${url}/id/${id}`, document: `${url}/doc/${id}` });
  });
  afterAll(() => server.close());
  return served;
}
