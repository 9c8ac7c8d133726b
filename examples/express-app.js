// A registry inside an Express application of your own. With no token, it is read-only.
import { once } from 'node:events';
import express from 'express';
import { openRegistry } from 'referent';
import { createRouter } from 'referent/express';

const registry = await openRegistry(':memory:');
await registry.link('dbr:Douglas_Adams', 'wd:Q42');

const router = createRouter(registry);
const server = express().use('/ids', router).listen(0, '127.0.0.1');
await once(server, 'listening');

const response = await fetch(`http://127.0.0.1:${server.address().port}/ids/resolve?uri=dbr:Douglas_Adams`);
console.log((await response.json()).preferred);

server.close();
await router.close();
await registry.close();
