import { expect, it } from 'vitest';
import { describeEachBackend } from '../support/backends.js';
import { ex } from '../support/data.js';

describeEachBackend('writes that are not awaited', ({ open }) => {
  it('drops a source and changes a setting ahead of a link that was called later', async () => {
    const registry = await open();
    await registry.link(ex('a'), ex('b'));
    await Promise.all([
      registry.dropSource('curated'),
      registry.configure({ prefixes: { zz: 'http://zz.example/' } }),
      registry.link('zz:1', ex('a')),
    ]);
    expect(await registry.resolve(ex('a'))).toMatchObject({ equivalents: [ex('a'), 'http://zz.example/1'] });
  });
});
