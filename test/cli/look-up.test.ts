import { Parser } from 'n3';
import { describe, expect, it } from 'vitest';
import { ex, manyLinks, sameAs, workspace } from './workspace.js';

const [a, b, c] = ['a', 'b', 'c'].map(ex);
const star = (size) => Array.from({ length: size - 1 }, (_, i) => sameAs(a, ex(i))).join('');

describe('resolve', () => {
  it('answers each URI in order, and exits with 1 if one is missing', async () => {
    const { run } = workspace();
    await run('link', a, b);
    const { code, values } = await run('resolve', 'HTTP://EX.org/b', 'https://ex.org/a', 'a b', '--json');
    expect(values()).toMatchObject([
      { uri: 'HTTP://EX.org/b', canonical: b, found: true, equivalents: [a, b] },
      { found: false, similar: [a] },
      { found: false, error: expect.stringContaining('Invalid URI') },
    ]);
    expect(code).toBe(1);
    expect((await run('resolve', 'https://ex.org/a')).lines).toEqual([
      'https://ex.org/a',
      '  not found',
      `  similar  ${a}`,
    ]);
  });

  it('gives a row for each line of standard input', async () => {
    const { run, pipe, json } = workspace();
    await run('link', a, b);
    const { id } = await json('resolve', a);
    const { lines } = await pipe(`\ufeff${b}\r\n\r\n${c}\r\na\tb`, 'resolve', '-');
    expect(lines).toEqual([`${b}\t${a}\tunknown\t${id}`, `${c}\t\tnot-found\t`, 'a\\u0009b\t\tinvalid\t']);
  });

  it('starts no formula in a column', async () => {
    const { run, pipe } = workspace();
    await run('register', a, '--kind', 'thing', '--label', '=1+1');
    const { lines } = await pipe(`${a}\n@SUM(1)`, 'resolve', '-', '--include', 'label');
    expect([lines[0].split('\t')[4], lines[1].split('\t')[0]]).toEqual(["'=1+1", "'@SUM(1)"]);
  });

  it('takes more lines than one batch holds', async () => {
    const { run, pipe } = workspace();
    await run('link', a, b);
    const { code, lines } = await pipe(`${b}\n`.repeat(10_001), 'resolve', '-');
    expect([code, lines.length]).toEqual([0, 10_001]);
  });

  it('refuses input that is not UTF-8', async () => {
    const { run, pipe } = workspace();
    await run('link', a, b);
    const { code, stderr } = await pipe(Buffer.from(ex('Zürich'), 'latin1'), 'resolve', '-');
    expect([code, stderr]).toEqual([1, expect.stringContaining('not valid UTF-8')]);
  });

  it('pages through a large cluster', async () => {
    const { pipe, json, run } = workspace();
    await pipe(star(1200), 'import', '-');
    const first = await json('resolve', a);
    const second = await json('resolve', a, '--cursor', first.next);
    expect(new Set([...first.equivalents, ...second.equivalents]).size).toBe(1200);
    expect((await run('resolve', a)).stdout).toContain(`--cursor ${first.next}`);
  });
});

it('describe gives every page, for people, as JSON and as RDF', async () => {
  const { pipe, run } = workspace();
  await pipe(star(2500), 'import', '-');
  expect((await run('describe', a)).lines.filter((line) => line.includes('owl:sameAs'))).toHaveLength(2499);
  expect((await run('describe', a, '--json')).values().flatMap((page) => page.statements)).toHaveLength(2499);
  expect(new Parser().parse((await run('describe', a, '--format', 'ttl')).stdout)).toHaveLength(2499);
  expect(await run('describe', b, '--format', 'jsonld')).toMatchObject({ code: 1, stdout: '' });
});

it('explain shows links and variant rules, or what keeps two URIs apart', async () => {
  const { run } = workspace();
  await run('link', ex('%7Ex'), a);
  await run('link', ex('~x'), b);
  expect((await run('explain', a, b)).lines.slice(1)).toEqual([
    `  ${a}`,
    '    ↑ owl:sameAs  [curated]',
    expect.stringMatching(/^ +by .+, write 1$/),
    `  ${ex('%7Ex')}`,
    '    = a variant, by unreserved-escapes',
    `  ${ex('~x')}`,
    '    ↓ owl:sameAs  [curated]',
    expect.stringMatching(/^ +by .+, write 2$/),
    `  ${b}`,
  ]);
  await run('link', a, b, '--different');
  expect((await run('explain', a, b)).stdout).toMatch(/are not the same[^]*held: guard/);
});

describe('review', () => {
  it('lists every page of clusters, conflicts and changes', async () => {
    const { pipe, run } = workspace();
    const toPages = Array.from({ length: 1100 }, (_, i) => sameAs(ex(`a${i}`), `https://en.wikipedia.org/wiki/T${i}`));
    await pipe(manyLinks(1100) + toPages.join(''), 'import', '-');
    expect((await run('clusters', '--json')).lines).toHaveLength(1100);
    expect((await run('conflicts', '--json')).lines).toHaveLength(1100);
    const { cursor } = (await run('changes', '--json')).last();
    await pipe(toPages.join('').replaceAll('https://en.wikipedia.org/wiki/', ex('')), 'import', '-');
    const changes = (await run('changes', '--since', cursor, '--json')).values();
    expect(changes.filter(({ type }) => type === 'merge')).toHaveLength(1100);
    expect(await run('changes', '--since', changes.at(-1).cursor)).toMatchObject({ code: 0, stdout: '' });
  });

  it('ranks a bridge first, and shows the groups that it joins', async () => {
    const { pipe, run } = workspace();
    const members = (name) => [1, 2, 3, 4, 5].map((host) => `http://site${host}.org/${name}`);
    const clique = (uris) => uris.flatMap((x) => uris.filter((y) => x !== y).map((y) => sameAs(x, y))).join('');
    const [paris, texas] = [members('Paris'), members('Texas')];
    await run('config', 'set', 'merging', 'all');
    await pipe(clique(paris) + clique(texas) + sameAs(paris[0], texas[1]), 'import', '-');
    const all = (await run('suspects', '--all', '--json')).values();
    expect(all).toHaveLength(21);
    expect(all[0]).toEqual({
      subject: paris[0],
      object: texas[1],
      score: expect.any(Number),
      reasons: expect.any(Array),
    });
    const [suspect, { groups }] = (await run('suspects', paris[2], '--limit', '1', '--json')).values();
    expect(suspect).toEqual(all[0]);
    expect(groups.map((group) => group.sort()).sort()).toEqual([paris, texas]);
    expect((await run('suspects', paris[2])).stdout).toContain('would fall into 2 groups');
  });

  it('lists sources, and drops one by any path to its file', async () => {
    const { write, path, spawn, run } = workspace();
    await run('import', write('data/one.nt', sameAs(a, b)), write('data/two.nt', sameAs(b, c)));
    expect((await spawn(['drop-source', 'data/one.nt'])).stdout).toContain('1 split');
    expect((await run('sources')).lines).toEqual([`${path('data/two.nt')}: 1 statement, 1 link`]);
  });
});
