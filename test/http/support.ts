import { once } from 'node:events';
import express from 'express';
import { Parser } from 'n3';
import { pino } from 'pino';
import request from 'supertest';
import { onTestFinished } from 'vitest';
import { quadToText } from '../../src/formats/term-text.js';
import { createRouter } from '../../src/http/index.js';
import { serve } from '../../src/http/serve.js';
import { openRegistry } from '../../src/index.js';

export const TOKEN = 'the-test-token';
export const BEARER = { Authorization: `Bearer ${TOKEN}` };
export const SAME_AS = 'http://www.w3.org/2002/07/owl#sameAs';

export const ex = (name) => `http://ex.org/${name}`;
export const sameAs = (a, b) => `<${ex(a)}> <${SAME_AS}> <${ex(b)}> .\n`;
export const manyLinks = (count) => Array.from({ length: count }, (_, i) => sameAs(`a${i}`, `b${i}`)).join('');
export const triplesOf = (text, format) =>
  new Parser({ format }).parse(text).map((quad) => quadToText(quad).slice(0, 3));

const clientsOf = (url) => ({ url, reader: request(url), writer: request.agent(url).set(BEARER) });

/** A router over a throwaway registry, in an application of its own. */
export async function startRouter(options = {}, { mount = '/', before = [], registry: given } = {}) {
  const registry = given ?? (await openRegistry(':memory:'));
  const logged = [];
  const logger = pino({ level: 'info' }, { write: (line) => logged.push(JSON.parse(line)) });
  const router = createRouter(registry, { token: TOKEN, logger, ...options });
  const server = express()
    .use(mount, ...before, router)
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(async () => {
    server.closeAllConnections();
    server.close();
    await router.close();
    await registry.close();
  });
  return { registry, router, logged, ...clientsOf(`http://127.0.0.1:${server.address().port}`) };
}

export async function startServer(settings = {}) {
  const server = await serve({ db: ':memory:', port: 0, token: TOKEN, logLevel: 'silent', ...settings });
  onTestFinished(server.close);
  return { server, ...clientsOf(server.url) };
}
