import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { ex, runInProcess, sameAs, workspace } from './workspace.js';

const [a, b, c] = ['a', 'b', 'c'].map(ex);
const WITH_A_BAD_LINE = sameAs(a, b) + sameAs(ex('5%'), b) + sameAs(b, c);
const SSSOM_HEADER = 'subject_id\tpredicate_id\tobject_id\tmapping_justification\n';
const sssomRow = (subject, object) => `${subject}\tskos:exactMatch\t${object}\tsemapv:ManualMappingCuration\n`;

describe('import', () => {
  it('prints a line a file and the total last', async () => {
    const { run, write } = workspace();
    const one = write('one.nt', sameAs(a, b) + sameAs(a, 'https://en.wikipedia.org/wiki/Douglas_Adams'));
    const two = write('two.ttl.gz', gzipSync(`<${a}> <${ex('p')}> "x" .`));
    expect((await run('import', one, two, '--json')).values()).toMatchObject([
      { file: one, format: 'ntriples', statements: 2 },
      { file: two, format: 'turtle', statements: 1 },
      { files: 2, statements: 3, added: 3, links: 2, held: 1, rejected: 0 },
    ]);
    expect((await run('import', one)).stdout).toMatch(/statements +2\n +added +0\n/);
  });

  it('rejects a bad line by its number, saves it, and loads the rest', async () => {
    const { run, write, path, read, json } = workspace();
    const file = write('links.nt', WITH_A_BAD_LINE);
    const { code, stderr } = await run('import', file, '--rejects', path('rejects.jsonl'));
    expect([code, stderr]).toEqual([3, expect.stringContaining(`rejected: ${file}:2: `)]);
    expect(JSON.parse(read('rejects.jsonl'))).toMatchObject({ file, line: 2, text: expect.stringContaining('5%') });
    expect((await json('resolve', a)).size).toBe(3);
  });

  it('does not write its rejects over its input', async () => {
    const { run, write, path, read } = workspace();
    const file = write('links.nt', WITH_A_BAD_LINE);
    for (const input of [file, path('')]) expect((await run('import', input, '--rejects', file)).code).toBe(2);
    expect(read('links.nt')).toBe(WITH_A_BAD_LINE);
  });

  it('imports nothing with --strict, or from a truncated file', async () => {
    const { pipe, files } = workspace();
    expect((await pipe(WITH_A_BAD_LINE, 'import', '-', '--strict')).code).toBe(1);
    expect((await pipe(gzipSync(sameAs(a, b)).subarray(0, -9), 'import', '-')).code).toBe(1);
    expect(files()).toEqual([]);
  });

  it('replaces a source, but not with nothing', async () => {
    const { pipe, json } = workspace();
    const replace = (input) => pipe(input, 'import', '-', '--source', 'feed', '--replace', '--format', 'nt');
    await replace(sameAs(a, b));
    await replace(sameAs(a, c));
    expect((await replace('')).code).toBe(1);
    expect((await json('resolve', a)).equivalents).toEqual([a, c]);
  });

  it('resolves relative IRIs of standard input only with --base', async () => {
    const { pipe, json } = workspace();
    expect((await pipe(sameAs('a', 'b'), 'import', '-', '--format', 'turtle')).code).toBe(3);
    await pipe(sameAs('a', 'b'), 'import', '-', '--format', 'turtle', '--base', ex(''));
    expect((await json('resolve', a)).equivalents).toEqual([a, b]);
  });

  it('takes a remote context only from --context', async () => {
    const { run, write } = workspace();
    const url = ex('context?v=2');
    const file = write('a.jsonld', JSON.stringify({ '@context': url, '@id': a, name: 'Ada' }));
    const context = write('context.json', JSON.stringify({ '@context': { name: ex('name') } }));
    expect(await run('import', file)).toMatchObject({ code: 1, stderr: expect.stringContaining(url) });
    await run('import', file, '--context', `${url}=${context}`);
    expect((await run('export')).lines).toEqual([`<${a}> <${ex('name')}> "Ada" .`]);
  });

  it('reads the named columns of a table with the given predicate', async () => {
    const { run, write } = workspace();
    const file = write('pairs.csv', `x,y,z\n${a},${b},${c}\n`);
    await run('import', file, '--subject-column', 'z', '--object-column', '1', '--predicate', 'skos:closeMatch');
    expect((await run('export')).lines).toEqual([`<${c}> <http://www.w3.org/2004/02/skos/core#closeMatch> <${a}> .`]);
  });

  it('prints a command that mends a prefix clash', async () => {
    const { run, write, json } = workspace();
    const load = (name, namespace, object) => {
      const metadata = write(`metadata/${name}.yml`, `curie_map:\n  gene: ${namespace}\n  ex: ${ex('')}\n`);
      return run('import', write(`${name}.tsv`, SSSOM_HEADER + sssomRow('gene:1', object)), '--metadata', metadata);
    };
    await load('one', 'http://genes.example/', 'ex:a');
    const { stderr } = await load('two', 'http://mirror.example/gene/', 'ex:b');
    expect((await json('explain', a, b)).same).toBe(false);
    await run(.../^ {2}referent (config .*)$/m.exec(stderr)[1].split(' '));
    expect((await json('explain', 'ex:a', 'ex:b')).same).toBe(true);
  });

  it('shows progress on a terminal only, and erases it', async () => {
    const load = (isTTY) => runInProcess(['import', '-', '--db', ':memory:'], { input: sameAs(a, b), isTTY });
    const { stderr } = await load(true);
    expect(stderr).toContain('Reading');
    expect(stderr.endsWith('Indexing 1 statement\r\x1b[K')).toBe(true);
    expect((await load(false)).stderr).toBe('');
  });
});
