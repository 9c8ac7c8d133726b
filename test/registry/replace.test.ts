import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pack } from 'tar-stream';
import { describe, expect, it } from 'vitest';
import { describeEachBackend, openForTest } from '../support/backends.js';
import { ex, linksText, membersOf } from '../support/data.js';
import { scratchFolder } from '../support/scratch.js';

const REFUSED = { code: 'replace-refused' };

/** `links('ab', 'cd')` links a to b, and c to d. */
const links = (...pairs) => linksText(pairs.map((pair) => [...pair]));

const sssom = (id, ...pairs) =>
  `#curie_map:\n#  ex: ${ex('')}\n#mapping_set_id: ${ex(id)}\nsubject_id\tpredicate_id\tobject_id\n` +
  pairs.map(([a, b]) => `ex:${a}\tskos:exactMatch\tex:${b}\n`).join('');

function tar(entries) {
  const archive = pack();
  for (const [name, text] of Object.entries(entries)) archive.entry({ name }, text);
  archive.finalize();
  return buffer(archive);
}

async function setUp(opening = openForTest(':memory:')) {
  const [registry, folder] = [await opening, scratchFolder()];
  const path = (name) => join(folder, name);
  const fresh = (name) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    rmSync(path(name), { force: true });
    return path(name);
  };
  return {
    registry,
    path,
    write: (name, content) => (writeFileSync(fresh(name), content), path(name)),
    point: (name, target) => (symlinkSync(path(target), fresh(name)), path(name)),
    replace: (input, options = {}) => registry.import(input, { ...options, replace: true }),
    sources: async () => (await registry.sources()).map(({ source }) => source.replace(`${folder}/`, '')),
  };
}

describe('replacing a folder', () => {
  it('removes a file that has left it, and nothing that the folder never gave', async () => {
    const { registry, write, path, replace, sources } = await setUp();
    write('data/part-1.nt', links('ab'));
    write('data/deep/part-2.nt', links('ac'));
    await registry.import([path('data'), write('data-2/x.nt', links('xy')), write('data/.own/y.nt', links('yz'))]);
    await registry.import(write('data/notes.txt', links('pq')), { format: 'nt' });
    for (const gone of ['data/deep', 'data-2', 'data/.own']) rmSync(path(gone), { recursive: true });
    write('data/part-3.nt', links('ad'));
    const report = await replace(path('data'));
    expect(report).toMatchObject({ added: 1, removed: 1 });
    expect(report.notices).toContainEqual(expect.stringMatching(/part-2\.nt" is replaced too/));
    expect(await sources()).toEqual([
      'data-2/x.nt',
      'data/.own/y.nt',
      'data/notes.txt',
      'data/part-1.nt',
      'data/part-3.nt',
    ]);
    expect(await membersOf(registry, 'a')).toEqual(['a', 'b', 'd']);
  });

  it.each([
    ['b.nt', links('cd')],
    [
      'b.xml',
      `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Bag rdf:about="${ex('c')}"/></rdf:RDF>`,
    ],
  ])('under one name is refused if %s is now empty', async (name, content) => {
    const { registry, write, path, replace } = await setUp();
    write('data/a.nt', links('ab'));
    write('data/prefixes.json', JSON.stringify({ ex: ex('') }));
    write(`data/${name}`, content);
    expect(await replace(path('data'), { source: 'all' })).toMatchObject({ added: 2 });
    write(`data/${name}`, '');
    await expect(replace(path('data'), { source: 'all' })).rejects.toThrow(`${name} is empty`);
    expect(await registry.stats()).toMatchObject({ statements: 2 });
  });

  it('takes a file of which identityOnly keeps nothing for a whole one', async () => {
    const { write, path, replace } = await setUp();
    write('data/a.nt', links('ab'));
    write('data/b.nt', `<${ex('a')}> <${ex('height')}> "2" .\n`);
    expect(await replace(path('data'), { identityOnly: true })).toMatchObject({ added: 1, leftOut: 1 });
  });

  it('is refused if it has no files left, whatever else is imported', async () => {
    const { registry, write, path, replace } = await setUp();
    await registry.import(dirname(write('data/a.nt', links('ab'))));
    rmSync(path('data/a.nt'));
    await expect(replace([path('data'), write('other.nt', links('cd'))])).rejects.toMatchObject(REFUSED);
  });
});

describeEachBackend('replacing through a symbolic link', ({ open }) => {
  it('takes the place of the file that it led to', async () => {
    const { registry, write, point, replace, sources } = await setUp(open());
    await registry.import(write('spring.nt', links('ab')));
    await registry.import(point('latest.nt', 'spring.nt'));
    write('summer.nt', links('ac'));
    expect(await replace(point('latest.nt', 'summer.nt'))).toMatchObject({ added: 1, removed: 1 });
    expect(await sources()).toEqual(['summer.nt']);
  });
});

describe('replacing', () => {
  it('follows a link to a folder, and a link in a folder', async () => {
    const { registry, write, point, path, replace, sources } = await setUp();
    for (const name of ['old/a.nt', 'old/b.nt', 'new/c.nt', 'one.nt', 'two.nt']) write(name, links('ab'));
    point('data/latest.nt', 'one.nt');
    await registry.import([point('current', 'old'), path('data')]);
    point('data/latest.nt', 'two.nt');
    await replace([point('current', 'new'), path('data')]);
    expect(await sources()).toEqual(['new/c.nt', 'two.nt']);
  });

  it('spares a file that another imported link still leads to', async () => {
    const { registry, write, point, replace, sources } = await setUp();
    for (const name of ['spring.nt', 'summer.nt']) write(name, links('ab'));
    await registry.import([point('latest.nt', 'spring.nt'), point('stable.nt', 'spring.nt')]);
    await replace(point('latest.nt', 'summer.nt'));
    expect(await sources()).toEqual(['spring.nt', 'summer.nt']);
  });

  it('takes all that an archive held, under whatever top folder', async () => {
    const { registry, write, replace, sources } = await setUp();
    await registry.import(write('dump.tar', await tar({ 'v1/a.nt': links('ab'), 'v1/b.nt': links('ac') })));
    await replace(write('dump.tar', await tar({ 'v2/a.nt': links('ab') })));
    expect(await sources()).toEqual(['dump.tar/v2/a.nt']);
  });

  it.each([
    ['a date in its name', 'set-2026-02.sssom.tsv', ['ax']],
    ['half of its mappings', 'next.sssom.tsv', ['ab', 'ax']],
  ])('takes an SSSOM release with the same id and %s', async (_, name, pairs) => {
    const { registry, write, replace, sources } = await setUp();
    await registry.import(write('set-2026-01.sssom.tsv', sssom('set', 'ab', 'ac')));
    await replace(write(name, sssom('set', ...pairs)));
    expect(await sources()).toEqual([name]);
  });

  it('is refused for another file with the same mapping_set_id, unless it is a source already', async () => {
    const { registry, write, replace, sources } = await setUp();
    await registry.import(write('doid.sssom.tsv', sssom('shared', 'ab')));
    const other = write('ncit.sssom.tsv', sssom('shared', 'cd'));
    await expect(replace(other)).rejects.toThrow(/doid\.sssom\.tsv" has its mapping_set_id/);
    await registry.import(other);
    await replace(other);
    expect(await sources()).toHaveLength(2);
  });

  it.each(['links-2026-02.nt', 'elsewhere/links-2026-01.nt', 'links_v2.nt'])(
    'is refused for %s, which only looks like a source',
    async (name) => {
      const { registry, write, replace, sources } = await setUp();
      const old = write('links-2026-01.nt', links('ab'));
      await registry.import(old);
      await expect(replace(write(name, links('ac')))).rejects.toMatchObject({
        ...REFUSED,
        details: { sources: [old] },
      });
      expect(await sources()).toEqual(['links-2026-01.nt']);
      await replace([old, write(name, links('ac'))]);
      expect(await sources()).toHaveLength(2);
    },
  );

  it.each([{}, { source: 'named' }])('says that a source is new, with %j', async (options) => {
    const { write, replace } = await setUp();
    const file = write('links.nt', links('ab'));
    expect((await replace(file, options)).notices).toEqual([
      `"${options.source ?? file}" is a new source, so nothing was replaced.`,
    ]);
    expect((await replace(file, options)).notices).toEqual([]);
  });

  it.skipIf(process.platform === 'win32')('needs a name for a path that is a stream', async () => {
    const { replace } = await setUp();
    await expect(replace('/dev/null')).rejects.toMatchObject({ code: 'invalid-argument' });
  });
});

describe('the blank nodes of a stream', () => {
  const [a, b] = ['a', 'b'].map((name) => ({ text: `_:x <${ex('p')}> <${ex(name)}> .\n` }));

  it.each([{}, { source: 'both' }])('do not depend on what is imported with it, with %j', async (options) => {
    const { registry } = await setUp();
    await registry.import([{ ...a, name: 'a.nt' }, a, b], options);
    for (const again of [b, [b, a]]) expect(await registry.import(again, options)).toMatchObject({ added: 0 });
  });

  it('are apart from those of its copy', async () => {
    const { registry } = await setUp();
    expect(await registry.import([a, a])).toMatchObject({ added: 2 });
    expect(await registry.import([a, a])).toMatchObject({ added: 0 });
  });
});

it('drops a source by the symbolic link that it came through, wherever that leads now', async () => {
  const { registry, write, point, sources } = await setUp();
  for (const name of ['old.nt', 'new.nt']) write(name, links('ab'));
  await registry.import(point('latest.nt', 'old.nt'));
  await registry.dropSource(point('latest.nt', 'new.nt'));
  expect(await sources()).toEqual([]);
});
