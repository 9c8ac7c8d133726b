import { Parser } from 'n3';
import { isomorphic } from 'rdf-isomorphic';
import { expect, it } from 'vitest';
import { describeWithSharedData } from '../support/needs.js';
import { w3cTests } from '../support/w3c.js';
import { workspace } from './workspace.js';

for (const format of ['ntriples', 'nquads', 'turtle', 'trig']) {
  describeWithSharedData(`the W3C ${format} suite, through import --strict and export`, () => {
    it.each(w3cTests(format))('$name', async ({ path, base, valid, expected }) => {
      const { run, files } = workspace();
      const { code, stderr } = await run('import', path, '--strict', '--format', format, '--base', base);
      if (!valid) return expect([code, stderr, files()]).toEqual([1, expect.stringMatching(/^error: .*\n$/), []]);
      expect([code, stderr]).toEqual([0, '']);
      const exported = new Parser({ format: 'N-Quads' }).parse((await run('export')).stdout);
      if (expected) expect(isomorphic(exported, expected())).toBe(true);
    });
  });
}
