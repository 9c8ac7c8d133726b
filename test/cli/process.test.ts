import { once } from 'node:events';
import { createWriteStream, openSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { PassThrough, Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { run } from '../../src/cli/run.js';
import { ex, manyLinks, sameAs, workspace } from './workspace.js';

describe('in a pipeline', () => {
  it('answers each line before the next one comes', async () => {
    const { run, start } = workspace();
    await run('link', ex('a'), ex('b'));
    const child = start(['resolve', '-', '--json']);
    const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
    for (const uri of [ex('a'), ex('b')]) {
      child.stdin.write(`${uri}\n`);
      expect(JSON.parse((await answers.next()).value)).toMatchObject({ uri, found: true });
    }
    child.stdin.end();
    expect(await once(child, 'close')).toEqual([0, null]);
  });

  it.each(['export', 'clusters'])('%s ends quietly when its reader has had enough', async (command) => {
    const { pipe, start, files } = workspace();
    await pipe(manyLinks(20_000), 'import', '-');
    const child = start([command]);
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await Promise.all([once(child, 'close'), text(child.stderr)])).toEqual([[0, null], '']);
    expect(files()).toEqual(['referent.db']);
  });

  it('does not rewrite a file onto its own end', async () => {
    const { write, read } = workspace();
    const file = write('links.nt', sameAs('a', 'b'));
    const stdout = createWriteStream('', { fd: openSync(file, 'a') });
    const io = { stdout, stderr: new PassThrough(), env: {} };
    expect(await run(['--db', ':memory:', 'rewrite', file], io)).toBe(2);
    stdout.close();
    expect([String(io.stderr.read()), read('links.nt')]).toEqual([
      expect.stringContaining('also the output'),
      sameAs('a', 'b'),
    ]);
  });

  it('fails without waiting for its input to end', async () => {
    const child = workspace().start(['import', '-', '--format', 'nt', '--strict']);
    child.stdin.write('nonsense\n'.repeat(1000));
    expect(await once(child, 'close')).toEqual([1, null]);
  });

  it('writes no more until a slow reader has taken what there is', async () => {
    const { pipe, path } = workspace();
    await pipe(manyLinks(3000), 'import', '-');
    const waiting = [];
    const stdout = new Writable({
      write(chunk, _encoding, done) {
        void setTimeout(20).then(() => done(void waiting.push(stdout.writableLength - chunk.length)));
      },
    });
    await run(['clusters', '--db', path('referent.db')], { stdout, stderr: new Writable(), env: {} });
    expect(waiting).toEqual([0, 0, 0]);
  });
});

describe('Ctrl-C in an import', () => {
  /** The write returns once the command has taken all but the last of the input. */
  const feed = (child, input) => new Promise((resolve) => child.stdin.write(input, resolve));

  async function interrupt(child, sent = 'SIGINT') {
    child.kill(sent);
    const [[, signal], stderr] = await Promise.all([once(child, 'close'), text(child.stderr)]);
    expect([signal, stderr]).toEqual([sent, 'Interrupted. Nothing was written.\n']);
  }

  it.each([
    [[], 'SIGINT'],
    [['--dry-run'], 'SIGINT'],
    [[], 'SIGHUP'],
    [['--dry-run'], 'SIGHUP'],
  ])('leaves no new file while it waits for input, with %j and %s', async (flags, signal) => {
    const { start, files } = workspace();
    const child = start(['import', '-', '--format', 'nt', ...flags]);
    await feed(child, manyLinks(20_000));
    expect(files()).not.toEqual([]);
    await interrupt(child, signal);
    expect(files()).toEqual([]);
  });

  it('leaves the registry as it was while it indexes', async () => {
    const { run, start, files, write, path } = workspace();
    await run('link', ex('a'), ex('b'));
    const child = start(['import', write('links.nt', manyLinks(300_000))]);
    const probe = new Database(path('referent.db'), { timeout: 0 });
    const isBeingWritten = () => {
      try {
        return !probe.exec('BEGIN IMMEDIATE; ROLLBACK');
      } catch (error) {
        return error.code === 'SQLITE_BUSY';
      }
    };
    while (child.exitCode === null && !isBeingWritten()) await setTimeout(5);
    probe.close();
    await interrupt(child);
    expect(files()).toEqual(['links.nt', 'referent.db']);
    expect((await run('export')).stdout).toBe(sameAs(ex('a'), ex('b')));
  });
});

it('keeps what others write to a new registry while its own write fails', async () => {
  const { start, run, json } = workspace();
  const child = start(['import', '-', '--format', 'nt', '--strict']);
  await new Promise((resolve) => child.stdin.write(manyLinks(20_000), resolve));
  await run('link', ex('a'), ex('b'));
  child.stdin.end('nonsense\n');
  expect(await once(child, 'close')).toEqual([1, null]);
  expect((await json('stats')).statements).toBe(1);
});

describe('with output that cannot be written', () => {
  async function runOnFullDisk(...argv) {
    const { pipe, path, write, json } = workspace();
    await pipe(sameAs(ex('a'), ex('b')), 'import', '-');
    const named = { NEW: path('new.db'), LINKS: write('links.nt', sameAs(ex('c'), ex('d'))) };
    const full = Object.assign(new Error('No space left on device'), { code: 'ENOSPC' });
    const stdout = new Writable({ write: (_chunk, _encoding, done) => done(full) });
    const stderr = new Writable({ write: (_chunk, _encoding, done) => done() });
    const code = await run(
      argv.map((word) => named[word] ?? word),
      { stdout, stderr, env: { REFERENT_DB: path('referent.db') } },
    );
    return { code, statements: (await json('stats')).statements };
  }

  it.each([
    [['link', ex('c'), ex('d')], 4, 2],
    [['import', 'LINKS'], 4, 2],
    [['drop-source', 'stdin'], 4, 0],
    [['config', 'set', 'minConfidence', '0.7'], 4, 1],
    [['check', '--rebuild'], 4, 1],
    [['backup', 'NEW'], 4, 1],
    [['copy', '--to', 'NEW'], 4, 1],
    [['link', ex('c'), ex('d'), '--dry-run'], 1, 1],
    [['check'], 1, 1],
    [['stats'], 1, 1],
  ])('%j exits with %i', async (argv, code, statements) => {
    expect(await runOnFullDisk(...argv)).toEqual({ code, statements });
  });
});
