import { isomorphic } from 'rdf-isomorphic';
import { describe, expect, it } from 'vitest';
import { textToQuad } from '../../../src/formats/rdfjs.js';
import { describeWithSharedData } from '../../support/needs.js';
import { w3cTests } from '../../support/w3c.js';
import { readInputs } from '../read-inputs.js';

describeWithSharedData('W3C RDF 1.1 suites', () => {
  describe.each(['ntriples', 'nquads', 'turtle', 'trig'])('%s', (format) => {
    const tests = w3cTests(format);

    it.each(tests.filter(({ valid }) => valid))('reads $name', async ({ path, base, expected }) => {
      const { quads, rejected } = await readInputs(path, { format, base });
      expect(rejected).toEqual([]);
      if (expected) expect(isomorphic(quads.map(textToQuad), expected())).toBe(true);
    });

    it.each(tests.filter(({ valid }) => !valid))('refuses $name', async ({ path, base }) => {
      const refused = await readInputs(path, { format, base }).then(
        ({ rejected }) => rejected.length > 0,
        (error) => error.code === 'invalid-input',
      );
      expect(refused).toBe(true);
    });
  });
});
