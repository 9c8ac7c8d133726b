import { type ChildProcess, execFile, execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  chownSync,
  closeSync,
  existsSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import pg from 'pg';

const VERSIONS = '/usr/lib/postgresql';
const START_TIMEOUT_MS = 60_000;
const STOP_SIGNALS = { fast: 'SIGINT', crash: 'SIGQUIT' } as const;

/** The folder of Debian's newest PostgreSQL programs, if it has any. */
export const postgresPrograms = (existsSync(VERSIONS) ? readdirSync(VERSIONS) : [])
  .sort((a, b) => Number(b) - Number(a))
  .map((version) => join(VERSIONS, version, 'bin'))
  .find((folder) => existsSync(join(folder, 'initdb')));

/** Spawn options that give up root, which PostgreSQL refuses and file permissions do not bind. */
export function unprivileged(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Runs SQL on a connection of its own, and gives the rows of the last statement. */
export async function runSql(url: string, sql: string) {
  const client = new pg.Client(url).on('error', () => {});
  await client.connect();
  try {
    return [await client.query(sql)].flat().at(-1)!.rows;
  } finally {
    await client.end();
  }
}

export interface ClusterOptions {
  /** False turns fsync off, which survives any crash but the machine's. */
  durable?: boolean;
  settings?: Record<string, string | number>;
  /** The folder to put the cluster's own folder in. */
  parent?: string;
  /** Makes a streaming replica of this cluster. */
  primary?: Cluster;
}

export class Cluster {
  readonly folder: string;
  readonly data: string;
  readonly password: string;
  private readonly user = unprivileged();
  private server: ChildProcess | undefined;
  private readonly killOnExit = () => void this.server?.kill(STOP_SIGNALS.crash);

  constructor(
    readonly port: number,
    private readonly options: ClusterOptions,
  ) {
    this.folder = mkdtempSync(join(options.parent ?? tmpdir(), 'referent-postgres-'));
    this.data = join(this.folder, 'data');
    this.password = options.primary?.password ?? randomBytes(12).toString('hex');
    if (this.user.uid !== undefined) chownSync(this.folder, this.user.uid, this.user.gid!);
  }

  get url(): string {
    return `postgres://referent:${this.password}@127.0.0.1:${this.port}/postgres`;
  }

  async initialise(): Promise<void> {
    const { primary } = this.options;
    const run = (program: string, ...args: string[]) =>
      promisify(execFile)(join(postgresPrograms!, program), ['-D', this.data, '--no-sync', ...args], {
        ...this.user,
        cwd: this.folder,
      });
    if (primary) return void (await run('pg_basebackup', '-d', primary.url, '-R', '--checkpoint=fast'));
    writeFileSync(join(this.folder, 'password'), this.password);
    // SCRAM is slow by design, and tests connect thousands of times.
    await run('initdb', '-U', 'referent', '--pwfile=password', '--auth=md5', '--encoding=UTF8', '--locale=C');
  }

  /** Resolves when it takes connections. */
  async start(): Promise<void> {
    const settings = {
      port: this.port,
      listen_addresses: '127.0.0.1',
      unix_socket_directories: '',
      fsync: this.options.durable === false ? 'off' : 'on',
      ...this.options.settings,
    };
    const flags = Object.entries(settings).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
    const logFile = join(this.folder, 'log');
    const log = openSync(logFile, 'a');
    const server = spawn(join(postgresPrograms!, 'postgres'), ['-D', this.data, ...flags], {
      ...this.user,
      cwd: this.folder,
      stdio: ['ignore', log, log],
    });
    closeSync(log);
    this.server = server;
    process.once('exit', this.killOnExit);
    server.once('exit', () => {
      this.server = undefined;
      process.off('exit', this.killOnExit);
    });
    for (const deadline = Date.now() + START_TIMEOUT_MS; this.server && Date.now() < deadline; await sleep(25)) {
      if (await runSql(this.url, 'SELECT 1').catch(() => false)) return;
    }
    throw new Error(`PostgreSQL did not start:\n${readFileSync(logFile, 'utf8')}`);
  }

  /** Keeps the data. After a `crash`, the next start recovers from the write-ahead log. */
  async halt(mode: keyof typeof STOP_SIGNALS = 'fast'): Promise<void> {
    if (this.server?.kill(STOP_SIGNALS[mode])) await once(this.server, 'exit');
  }

  /** Stops the server and deletes its data. */
  async stop(): Promise<void> {
    await this.halt('crash');
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** A throwaway PostgreSQL cluster on a free loopback port, with PostgreSQL's own durable defaults. */
export async function startCluster(options: ClusterOptions = {}): Promise<Cluster> {
  if (!postgresPrograms) throw new Error(`There is no PostgreSQL in ${VERSIONS}. Install Debian's postgresql.`);
  const cluster = new Cluster(await freePort(), options);
  try {
    await cluster.initialise();
    await cluster.start();
    return cluster;
  } catch (error) {
    await cluster.stop();
    throw error;
  }
}
