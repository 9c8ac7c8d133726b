import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/**
 * Stands in for the network before a test's database. `onRequest` and `onAnswer` see each chunk on its way, with a
 * function that cuts the client off, and hold the chunk back by returning false or a promise.
 */
export async function proxyTo(location) {
  const url = new URL(location);
  const target = { host: url.hostname, port: Number(url.port), noDelay: true };
  const sockets = [];
  const proxy = { location, onRequest: () => true, onAnswer: () => true };
  const server = createServer({ noDelay: true }, (client) => {
    const database = connect(target);
    for (const [from, to, hook] of [
      [client, database, 'onRequest'],
      [database, client, 'onAnswer'],
    ]) {
      sockets.push(from);
      from.on('error', () => {}).on('close', () => to.end());
      from.on('data', async (chunk) => (await proxy[hook](chunk, () => client.destroy())) !== false && to.write(chunk));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  url.port = server.address().port;
  proxy.location = url.href;
  return proxy;
}
