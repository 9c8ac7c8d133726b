import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { ex, inCheckout, sameAs, workspace } from './workspace.js';

const [a, b, c] = ['a', 'b', 'c'].map(ex);

it('stats counts, and check finds and mends a damaged index', async () => {
  const { run, pipe, json, path } = workspace();
  await pipe(sameAs(a, b) + sameAs(b, c), 'import', '-');
  expect(await json('stats')).toMatchObject({ statements: 2, uris: 3, clusters: 1, largest: 3 });
  expect((await run('check')).code).toBe(0);
  new Database(path('referent.db')).exec('DELETE FROM names').close();
  expect(await run('check')).toMatchObject({ code: 1, stdout: expect.stringContaining('check --rebuild') });
  expect((await run('check', '--rebuild')).code).toBe(0);
  expect((await json('resolve', a)).size).toBe(3);
});

it('backup and copy keep ids, sources, configuration and the feed, and overwrite nothing', async () => {
  const { run, path, files } = workspace();
  await run('link', a, b, '--source', 'me');
  await run('config', 'set', 'minConfidence', '0.9');
  const state = (db) =>
    Promise.all([['resolve', a], ['sources'], ['config'], ['changes']].map((argv) => run(...argv, '--db', path(db))));
  const printed = async (db) => (await state(db)).map(({ stdout }) => stdout);
  const copy = ['copy', '--from', path('backup.db'), '--to', path('copy.db')];
  expect((await run(...copy)).code).toBe(1);
  expect((await run('backup', path('backup.db'))).code).toBe(0);
  expect((await run(...copy)).code).toBe(0);
  expect(await printed('copy.db')).toEqual(await printed('referent.db'));
  expect((await run('backup', path('backup.db'))).code).toBe(1);
  expect((await run(...copy)).code).toBe(1);
  expect(files()).toEqual(['backup.db', 'copy.db', 'referent.db']);
});

it('backup leaves a name alone that has the log of an earlier registry', async () => {
  const { run, path, write } = workspace();
  await run('link', a, b);
  write('backup.db-wal', 'left by a crash');
  expect(await run('backup', path('backup.db'))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('-wal already exists'),
  });
});

describe('config', () => {
  it.each([
    [['set min-confidence 0.8'], 'minConfidence', ['0.8']],
    [['set minConfidence 0.8', 'reset minConfidence'], 'minConfidence', ['0.5']],
    [['set baseUrl https://id.example/'], 'baseUrl', ['https://id.example']],
    [['set baseUrl https://id.example/', 'set baseUrl null'], 'baseUrl', []],
    [['set sourcePriority a b', 'add sourcePriority c a', 'remove sourcePriority b'], 'sourcePriority', ['a', 'c']],
    [['set sourcePriority ["a","b"]'], 'sourcePriority', ['a', 'b']],
    [['add uniqueNamespaces wd: gnd:', 'remove uniqueNamespaces wd:'], 'uniqueNamespaces', ['https://d-nb.info/gnd/']],
    [['add prefixes p=urn:x:p q=urn:x:q?a=', 'remove prefixes p'], 'prefixes', ['q=urn:x:q?a=']],
  ])('%j changes %s', async (edits, setting, lines) => {
    const { run } = workspace();
    for (const edit of edits) expect(await run('config', ...edit.split(' '))).toMatchObject({ code: 0, stderr: '' });
    expect((await run('config', 'get', setting)).lines).toEqual(lines);
  });

  it('re-indexes at once, and says what followed', async () => {
    const { run, json } = workspace();
    await run('link', 'wd:Q1', 'wd:Q2');
    expect((await run('config', 'add', 'uniqueNamespaces', 'wd:')).stdout).toMatch(/1 split[^]*1 new conflict/);
    expect((await json('resolve', 'wd:Q1')).size).toBe(1);
  });

  it('loads what it shows', async () => {
    const { run, pipe, json, path } = workspace();
    await run('config', 'set', 'mintNamespace', ex('id/'));
    await pipe(`\ufeff${(await run('config')).stdout}`, 'config', 'load', '-', '--db', path('other.db'));
    expect(await json('config', '--db', path('other.db'))).toEqual(await json('config'));
  });

  it('joins a namespace to one that is an alias already, and takes a bare host', async () => {
    const { run, json } = workspace();
    await run('config', 'alias-namespace', 'https://a.example/', 'https://b.example/');
    await run('config', 'alias-namespace', 'https://c.example', 'https://b.example');
    await run('link', 'https://b.example/7', ex('x'));
    for (const host of 'abc') expect((await json('resolve', `https://${host}.example/7`)).found).toBe(true);
  });

  it('names what a change removes, and takes several synonyms of one namespace', async () => {
    const { run, pipe } = workspace();
    const synonyms = ['b/', 'c/'].map((other) => `${ex('a/')}=${ex(other)}`);
    await run('config', 'set', 'uriSynonyms', ...synonyms);
    expect((await run('config', 'get', 'uriSynonyms')).lines).toEqual(synonyms);
    await run('config', 'add', 'prefixes', `old=${ex('old/')}`);
    const { lines } = await pipe(JSON.stringify({ prefixes: { lib: ex('lib/') } }), 'config', 'load', '-');
    expect(lines[1]).toBe('Removed from prefixes: old');
  });

  it('keeps a saved URI of a private scheme as it is, and brings it back in an undo', async () => {
    const { run, json } = workspace();
    await run('config', 'add', 'preferredNamespaces', '<zip:a/>');
    await run('config', 'reset', 'preferredNamespaces');
    await run('undo', '2');
    await run('config', 'add', 'prefixes', `zip=${ex('zip/')}`);
    await run('config', 'add', 'preferredNamespaces', ex(''));
    expect(await json('config', 'get', 'preferredNamespaces')).toEqual(['zip:a/', ex('')]);
  });

  it('removes a rule that is turned off', async () => {
    const { run, json } = workspace();
    await run('config', 'load', inCheckout('examples/rules/news-site.json'));
    await run('config', 'add', 'disabledRules', 'news-site', 'viaf');
    await run('config', 'remove', 'rules', 'news-site');
    expect(await json('config')).toMatchObject({ rules: [], disabledRules: ['viaf'] });
  });

  it('adds a file of rules once, and removes a rule by its name', async () => {
    const { run, json } = workspace();
    await run('config', 'alias-namespace', ex('a/'), ex('b/'));
    for (let time = 0; time < 2; time++) await run('config', 'load', inCheckout('examples/rules/news-site.json'));
    expect(await json('config', 'get', 'rules')).toHaveLength(2);
    await run('config', 'remove', 'rules', 'news-site');
    expect(await json('config', 'get', 'rules')).toHaveLength(1);
    expect((await run('config', 'remove', 'rules', 'news-site')).code).toBe(1);
  });

  it.each([
    ['{"minConfidence": ', 'not valid JSON'],
    ['{"colour": "red"}', 'colour'],
    ['7', 'neither'],
    ['{"uniqueNamespaces": ["gnd:,viaf:"]}', 'looks like a list'],
    ...[
      ['http://e.org/$1', 'every identifier would become'],
      ['wd:Q{id}', 'no CURIE'],
    ].map(([official, cause]) => [
      JSON.stringify({
        name: 'r',
        placeholders: { id: 'digits' },
        things: [{ official, others: ['http://f.org/{id}'] }],
      }),
      cause,
    ]),
    ['[null]', 'rule'],
    ['[{"name": "x", "things": [{"official": "http://ex.org/{id}"}]}]', 'id'],
  ])('refuses the file %s in one line', async (content, hint) => {
    const { run, write, files } = workspace();
    const { code, stderr } = await run('config', 'load', write('config.json', content));
    expect(code).toBe(1);
    expect(stderr).toMatch(new RegExp(`^error: .*${hint}.*\n$`));
    expect(files()).toEqual(['config.json']);
  });
});
