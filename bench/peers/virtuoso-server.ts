import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { runProgram } from '../measure.js';

const LOOPBACK = '127.0.0.1';
const START_TIMEOUT_MS = 120_000;

export interface VirtuosoServer {
  pid: number;
  origin: string;
  sql(statements: string): Promise<string>;
}

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, LOOPBACK));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

const settings = (sqlAddress: string, httpAddress: string, dataFolder: string): string => `
[Database]
DatabaseFile = virtuoso.db
TransactionFile = virtuoso.trx
ErrorLogFile = virtuoso.log
TempStorage = TempDatabase

[TempDatabase]
DatabaseFile = virtuoso-temp.db
TransactionFile = virtuoso-temp.trx

[Parameters]
ServerPort = ${sqlAddress}
DisableUnixSocket = 1
DirsAllowed = ., ${dataFolder}
NumberOfBuffers = 340000
MaxDirtyBuffers = 250000
CheckpointInterval = 0

[HTTPServer]
ServerPort = ${httpAddress}
ServerThreads = 20
MaxClientConnections = 20
MaxKeepAlives = 20
KeepAliveTimeout = 10

[SPARQL]
ResultSetMaxRows = 1000000
`;

/** Runs a new server in `folder` for as long as `use`. It may read files in `dataFolder`. */
export async function withVirtuosoServer<Result>(
  folder: string,
  dataFolder: string,
  use: (server: VirtuosoServer) => Promise<Result>,
): Promise<Result> {
  const [sqlAddress, httpAddress] = (await freePorts(2)).map((port) => `${LOOPBACK}:${port}`) as [string, string];
  writeFileSync(join(folder, 'virtuoso.ini'), settings(sqlAddress, httpAddress, dataFolder));
  const child = spawn('virtuoso-t', ['+foreground', '+configfile', 'virtuoso.ini'], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const closed = new Promise((resolve) => child.on('close', resolve));
  // The database is thrown away, so there is nothing to shut down cleanly.
  const kill = (): boolean => child.kill('SIGKILL');
  const exitOnSignal = (): never => process.exit(1);
  process.on('exit', kill).on('SIGINT', exitOnSignal).on('SIGTERM', exitOnSignal);
  try {
    await new Promise<void>((resolve, reject) => {
      let log = '';
      const fail = (): void => reject(new Error(`Virtuoso did not start:\n${log}`));
      child.on('error', reject).on('close', fail);
      setTimeout(fail, START_TIMEOUT_MS).unref();
      child.stderr.on('data', (chunk) => {
        log += chunk;
        if (log.includes(`Server online at ${sqlAddress}`)) resolve();
      });
    });
    return await use({
      pid: child.pid!,
      origin: `http://${httpAddress}`,
      sql: (statements) => runSql(sqlAddress, statements),
    });
  } finally {
    kill();
    await closed;
    process.off('exit', kill).off('SIGINT', exitOnSignal).off('SIGTERM', exitOnSignal);
  }
}

async function runSql(address: string, statements: string): Promise<string> {
  // A new database has this account. isql reports errors in its output, and still exits with 0.
  const output = await runProgram('isql-vt', [
    address,
    'dba',
    'dba',
    'BANNER=OFF',
    'VERBOSE=OFF',
    'ERRORS=STDOUT',
    `EXEC=${statements}`,
  ]);
  if (output.includes('*** Error')) throw new Error(`Virtuoso refused "${statements}": ${output}`);
  return output.trim();
}
