import { once } from 'node:events';
import { createServer } from 'node:http';
import { startCluster } from './postgres.js';

/** Vitest's global setup. The cluster starts when a test first asks for its URL, so other runs pay nothing. */
export default async function offerSharedCluster(project) {
  let starting;
  const server = createServer((_request, response) => {
    starting ??= startCluster({ durable: false, settings: { max_connections: 300 } });
    starting.then(
      (cluster) => response.end(cluster.url),
      (error) => response.writeHead(500).end(error.message),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  project.provide('sharedCluster', `http://127.0.0.1:${server.address().port}/`);
  return async () => {
    server.close().closeAllConnections();
    await starting?.then(
      (cluster) => cluster.stop(),
      () => {},
    );
  };
}
