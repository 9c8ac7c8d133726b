import { expect, it, vi } from 'vitest';
import { ReferentError } from '../../src/common/errors.js';
import { lookUpGathered } from '../../src/registry/lookup/gathered.js';

function storeFailingAt(bad, code) {
  const lookup = vi.fn(async (hashes) => {
    if (hashes.includes(bad)) throw new ReferentError(code, 'It failed.');
    return { epoch: 'e', clusters: hashes.map((hash) => [`row ${hash}`]) };
  });
  return { hashesPerLookup: 3, lookup };
}

const outcomes = (store, hashes) =>
  Promise.all(
    hashes.map((hash) =>
      lookUpGathered(store, [hash]).then(
        ({ clusters }) => clusters.join(),
        ({ code }) => code,
      ),
    ),
  );

it('sends the lookups of one turn together, as many as the store takes', async () => {
  const store = storeFailingAt(0);
  expect(await outcomes(store, [1, 2, 3, 4])).toEqual(['row 1', 'row 2', 'row 3', 'row 4']);
  expect(store.lookup.mock.calls).toEqual([[[1, 2, 3]], [[4]]]);
});

it('fails only the lookup that meets damage, and tries no other failure again', async () => {
  expect(await outcomes(storeFailingAt(2, 'storage-damaged'), [1, 2])).toEqual(['row 1', 'storage-damaged']);
  const down = storeFailingAt(2, 'storage-unavailable');
  expect(await outcomes(down, [1, 2])).toEqual(['storage-unavailable', 'storage-unavailable']);
  expect(down.lookup).toHaveBeenCalledTimes(1);
});
