import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { ex, inCheckout, sameAs, workspace } from './workspace.js';

describe('the built command', () => {
  it('takes the database from --db on either side, else $REFERENT_DB, else referent.db', async () => {
    const { spawn, files } = workspace();
    const link = ['link', ex('a'), ex('b')];
    const env = { REFERENT_DB: 'env.db' };
    await spawn(['--db', 'before.db', ...link], { env });
    await spawn([...link, '--db', 'after.db'], { env });
    await spawn(link, { env });
    await spawn(link);
    expect(files()).toEqual(['after.db', 'before.db', 'env.db', 'referent.db']);
    expect((await spawn(['--json', 'resolve', ex('a')])).last()).toMatchObject({ found: true, size: 2 });
  });

  it('exits with 0, 1, 2 and 3', async () => {
    const { spawn } = workspace();
    const input = sameAs(ex('a'), ex('b')) + sameAs(ex('5%'), ex('c'));
    expect((await spawn(['import', '-'], { input })).code).toBe(3);
    expect((await spawn(['resolve', ex('a')])).code).toBe(0);
    expect((await spawn(['resolve', ex('c')])).code).toBe(1);
    expect((await spawn(['resolve'])).code).toBe(2);
  });

  it("prints the package's version", async () => {
    const { version } = JSON.parse(readFileSync(inCheckout('package.json'), 'utf8'));
    expect((await workspace().spawn(['--version'])).lines).toEqual([version]);
  });
});

describe('wrong usage', () => {
  it.each([
    ['', 'Usage: referent'],
    ['reslove x:y', 'Did you mean resolve?'],
    ['register', '--kind'],
    ['register --kind person', 'thing, document'],
    ['register x:y --kind thing --key k', 'give no URI'],
    ['export --format yaml', 'Choose one of: nquads'],
    ['export --view all', 'asserted, canonical'],
    ['import - --replace', '--source'],
    ['import - -', 'only once'],
    ['import a.jsonld --context nothing', 'URL=FILE'],
    ['resolve x:a x:b --cursor c', 'one URI'],
    ['suspects --limit many', 'whole number'],
    ['conflicts --dry-run', '--repair'],
    ['conflicts --confirm abc', '--repair'],
    ['config set colour red', 'minConfidence'],
    ['config set minConfidence high', 'a number'],
    ['config add baseUrl http://ex.org', 'one value'],
    ['copy', '--to'],
    ['stats --db=', 'empty'],
  ])('"%s" exits with 2 and says why', async (line, hint) => {
    const { run, files } = workspace();
    const { code, stdout, stderr } = await run(...line.split(' ').filter(Boolean));
    expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
    expect(stderr).toContain(hint);
    expect(files()).toEqual([]);
  });
});

describe('where there is no registry', () => {
  const reads = ['resolve x:a', 'describe x:a', 'explain x:a x:b', 'search a', 'export', 'rewrite -', 'sources'];
  const reviews = ['clusters', 'conflicts', 'changes', 'suspects', 'stats', 'check', 'config', 'config get rules'];
  const changes = ['unlink x:a x:b', 'unregister x:a', 'prefer x:a', 'drop-source s', 'conflicts --repair'];

  it.each([...reads, ...reviews, ...changes])('"%s" says so and makes none', async (line) => {
    const { run, files } = workspace();
    const { code, stderr } = await run(...line.split(' '));
    expect(code).toBe(1);
    expect(stderr).toMatch(/^error: There is no registry at [^\n]+\n$/);
    expect(files()).toEqual([]);
  });

  it.each([
    ['parse wd:Q42', 0],
    ['canonicalize wd:Q42', 0],
    ['link urn:x:a urn:x:b --dry-run', 0],
    ['register --kind thing --dry-run', 0],
    ['config set minConfidence 1 --dry-run', 0],
    ['link urn:x:a https://en.wikipedia.org/wiki/Tea', 1],
    ['register nonsense --kind thing', 1],
    ['import /no/such/file.nt', 1],
    ['config set minConfidence 7', 1],
  ])('"%s" exits with %i and makes none', async (line, code) => {
    const { run, files } = workspace();
    expect((await run(...line.split(' '))).code).toBe(code);
    expect(files()).toEqual([]);
  });
});

describe('a failure', () => {
  it('leaves a file that is no registry untouched', async () => {
    const { run, write, read, files } = workspace();
    write('referent.db', 'My notes, which are no database. '.repeat(20));
    const { code, stderr } = await run('link', ex('a'), ex('b'));
    expect(code).toBe(1);
    expect(stderr).toMatch(/^error: [^\n]*not a Referent registry[^\n]*\n$/);
    expect(read('referent.db')).toBe('My notes, which are no database. '.repeat(20));
    expect(files()).toEqual(['referent.db']);
  });

  it('is JSON with a code under --json', async () => {
    const { stdout, stderr } = await workspace().run('link', ex('a'), 'https://en.wikipedia.org/wiki/Tea', '--json');
    expect(stdout).toBe('');
    expect(JSON.parse(stderr)).toMatchObject({
      code: 'link-refused',
      reason: 'document-link',
    });
  });
});

describe("users' text", () => {
  const secret = 'https://me:hunter2@ex.org/a';

  it.each([
    `parse ${secret}`,
    `parse ${secret}%`,
    `canonicalize ${secret}`,
    `resolve ${secret}`,
    `resolve ${secret}%`,
    `describe ${secret}`,
    `explain ${secret} ${ex('a')}`,
    `search ${secret}`,
    `link ${secret} ${ex('a')}`,
    `link x:a x:b --source ${secret}`,
    `register ${secret} --kind thing`,
    `import ${secret}`,
    `import - --format nt`,
    `import - --base ${secret}`,
    `drop-source ${secret}`,
    `config set baseUrl ${secret}`,
    `config remove uniqueNamespaces ${secret}`,
    `stats --bd=postgres://me:hunter2@127.0.0.1/db`,
    `export --view ${secret}`,
  ])('never shows the password in "%s"', async (line) => {
    const { run, pipe } = workspace();
    await run('link', ex('a'), ex('b'));
    for (const flags of [[], ['--json']]) {
      const { stdout, stderr } = await pipe(sameAs(secret, ex('a')), ...line.split(' '), ...flags);
      expect(stdout + stderr).not.toBe('');
      expect(stdout + stderr).not.toContain('hunter2');
    }
  });

  it('cannot steer a terminal, and survives whole in JSON', async () => {
    const { run, json } = workspace();
    const hostile = 'Ada\x1b[2J\x9b1m\n\u202eforged';
    const outcomes = [
      await run('register', ex('a'), '--kind', 'thing', '--label', hostile),
      await run('link', ex('a'), ex('b'), '--source', hostile),
      await run('describe', ex('a')),
      await run('search', 'Ada'),
      await run('sources'),
      await run('drop-source', `${hostile}!`),
    ];
    const printed = outcomes.map(({ stdout, stderr }) => stdout + stderr).join('');
    expect(printed).toContain(String.raw`Ada\u001b[2J\u009b1m\u000a\u202eforged`);
    for (const control of ['\x1b', '\x9b', '\u202e']) expect(printed).not.toContain(control);
    expect((await json('search', 'Ada')).label).toBe(hostile);
  });
});
