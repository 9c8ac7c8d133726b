import { describe, expect, it } from 'vitest';
import { workspace } from './workspace.js';

describe('parse', () => {
  it('labels each part under its place, whatever the width of its characters', async () => {
    const { lines } = await workspace().spawn(['parse', 'https://me:secret@例え.jp:8080/a/日本?b=1&a=2#']);
    expect(lines).toEqual([
      'https://me:***@例え.jp:8080/a/日本?b=1&a=2#',
      '└─┬─┘   └─┬──┘ └──┬──┘ └┬─┘└──┬──┘ └──┬──┘┬',
      '  │       │       │     │     │       │   └ fragment (empty)',
      '  │       │       │     │     │       └ query',
      '  │       │       │     │     └ path',
      '  │       │       │     └ port',
      '  │       │       └ host',
      '  │       └ userinfo',
      '  └ scheme',
      '',
      'form        hierarchical URL',
      'canonical   https://me:***@xn--r8jz45g.jp:8080/a/日本?a=2&b=1#',
    ]);
  });

  it('gives the parts as JSON, and tells names from locators', async () => {
    const { json } = workspace();
    expect(await json('parse', 'URN:isbn:123')).toMatchObject({ scheme: 'URN', form: 'opaque', type: 'URN' });
    expect(await json('parse', 'wd:Q42')).toMatchObject({ host: 'www.wikidata.org', match: { rule: 'wikidata' } });
  });

  it('refuses an invalid URI with the position and the reason', async () => {
    const { code, stderr } = await workspace().run('parse', 'http://ex.org/a b');
    expect(code).toBe(1);
    expect(stderr).toMatch(/position 15: a space/);
  });
});

describe('canonicalize', () => {
  it('prints one form a line, and goes on past an invalid URI', async () => {
    const { code, lines, stderr } = await workspace().run('canonicalize', 'HTTP://Ex.org:80/%7e?b&a#F', 'no', 'wd:Q1');
    expect(lines).toEqual(['http://ex.org/%7e?a&b#F', 'http://www.wikidata.org/entity/Q1']);
    expect(stderr).toContain('Invalid URI "no"');
    expect(code).toBe(1);
  });

  it('reads standard input in place of the dash', async () => {
    const { lines } = await workspace().pipe('\ufeffX:b\r\n\r\n  X:c \rX:d', 'canonicalize', 'X:a', '-', 'X:e');
    expect(lines).toEqual(['x:a', 'x:b', 'x:c', 'x:d', 'x:e']);
  });

  it("uses the registry's prefixes and rules", async () => {
    const { run } = workspace();
    await run('config', 'add', 'prefixes', 'ex=http://ex.org/');
    await run('config', 'add', 'rules', '{"name":"ordered","keepQueryOrder":["ex.org"]}');
    expect((await run('canonicalize', 'EX:q?b&a')).lines).toEqual(['http://ex.org/q?b&a']);
  });
});
