import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { describe, expect, it, onTestFinished } from 'vitest';
import { describeWithSharedData, sharedData } from '../support/needs.js';
import { ex, workspace } from './workspace.js';

async function serving({ start }, flags = [], env = {}) {
  const child = start(['serve', '--port', '0', '--json', ...flags], env);
  const { value } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  return { child, ...JSON.parse(value) };
}

const link = (url, token) =>
  fetch(`${url}/equivalences`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ subject: ex('a'), object: ex('b') }),
  });

describe('serve', () => {
  it('prints its address and a token that writes, and stops cleanly', async () => {
    const space = workspace();
    const { child, url, token } = await serving(space);
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    expect((await link(url, 'wrong')).status).toBe(401);
    expect((await link(url, token)).status).toBe(201);
    child.kill('SIGINT');
    expect(await once(child, 'close')).toEqual([0, null]);
    expect(space.files()).toEqual(['referent.db']);
    expect((await space.json('resolve', ex('a'))).size).toBe(2);
  });

  it('takes a flag before the environment, and prints no token that it was given', async () => {
    const { url, token } = await serving(workspace(), ['--cors'], { REFERENT_TOKEN: 'mine', REFERENT_CORS: 'false' });
    expect(token).toBeUndefined();
    expect((await link(url, 'mine')).status).toBe(201);
    const { headers } = await fetch(`${url}/stats`, { headers: { origin: 'https://app.example' } });
    expect(headers.has('access-control-allow-origin')).toBe(true);
  });

  it('says what is wrong with a setting or a port, and leaves no registry', async () => {
    const { spawn, files } = workspace();
    const taken = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void taken.close());
    await once(taken, 'listening');
    expect(await spawn(['serve', '--port', 'http'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--port'),
    });
    expect(await spawn(['serve', '--port', `${taken.address().port}`])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^error: .*in use.*\n$/),
    });
    expect(files()).toEqual([]);
  });
});

describeWithSharedData("DBpedia's linksets", () => {
  it('load, but for the invalid IRIs, and answer for Douglas Adams', async () => {
    const space = workspace();
    const { code, last } = await space.spawn(['import', sharedData('dbpedia-links'), '--json']);
    expect([code, last()]).toMatchObject([3, { files: 35, rejected: 3 }]);
    for (const { reason } of last().rejections) expect(reason).toMatch(/URI|IRI/);
    const { url } = await serving(space);
    const { equivalents } = await (await fetch(`${url}/resolve?uri=https://d-nb.info/gnd/119033364`)).json();
    expect(equivalents).toEqual(
      expect.arrayContaining([
        'http://dbpedia.org/resource/Douglas_Adams',
        'http://de.dbpedia.org/resource/Douglas_Adams',
      ]),
    );
  });
});
