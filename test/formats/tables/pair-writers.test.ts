import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { OWL } from '../../../src/common/vocabulary.js';
import { justification } from '../../../src/formats/sssom/mapping.js';
import { writeTable } from '../../../src/formats/sssom/write-table.js';
import { writePairs } from '../../../src/formats/tables/pair-writers.js';
import { readPairs } from '../../../src/formats/tables/pairs-reader.js';
import { readSssom } from '../../../src/formats/tables/sssom-reader.js';
import { DEFAULT_PREFIXES } from '../../../src/uri/index.js';
import { joined, runReader } from '../run-reader.js';

const Q42 = 'http://www.wikidata.org/entity/Q42';

function write(format, pairs, prefixes = DEFAULT_PREFIXES) {
  async function* batches(convert = (pair) => pair) {
    yield* [pairs.slice(0, 1), [], pairs.slice(1)].map((batch) => batch.map(convert));
  }
  if (format !== 'sssom') return joined(writePairs(format, batches()));
  const mappingOf = ([subject, object]) => ({
    slots: [
      ['subject_id', subject],
      ['predicate_id', OWL.sameAs],
      ['object_id', object],
      justification('UnspecifiedMatching'),
    ],
  });
  const options = {
    prefixes,
    identify: (uri) => ({ key: uri, canonical: uri }),
    isAliased: () => false,
    areKnown: async (uris) => uris.map(() => false),
    setId: 'https://w3id.org/referent#equivalences',
  };
  return joined(writeTable(() => batches(mappingOf), [], options));
}

it('writes SSSOM with the prefixes that it needs', async () => {
  expect(await write('sssom', [['https://example.org/people/7#me', Q42]])).toBe(
    `#curie_map:
#  example.org_people: https://example.org/people/
#  wd: http://www.wikidata.org/entity/
#mapping_set_id: https://w3id.org/referent#equivalences
#license: https://w3id.org/sssom/license/unspecified
subject_id\tpredicate_id\tobject_id\tmapping_justification
example.org_people:7#me\towl:sameAs\twd:Q42\tsemapv:UnspecifiedMatching
`,
  );
});

it('leaves no query or second URI in a CURIE', async () => {
  const uri = 'https://example.org/browse?concept=http://example.org/term/7';
  expect(await write('sssom', [[uri, Q42]])).toMatch(/^example.org_browse[\w.]*:7\t/m);
});

it('writes CSV in which no cell can become a formula', async () => {
  expect(await write('csv', [['http://ex.org/a;=1+1', 'wd:Q1']])).toBe(
    'member,preferred\n"http://ex.org/a;=1+1",<wd:Q1>\n',
  );
});

it('writes JSON Lines', async () => {
  expect(await write('jsonl', [['urn:x:1', Q42]])).toBe(`{"member":"urn:x:1","preferred":"${Q42}"}\n`);
});

describe.each([
  ['sssom', readSssom],
  ['csv', readPairs],
])('%s reads back', (format, reader) => {
  async function expectRoundTrip(pairs, prefixes) {
    const { statements, rejected } = await runReader(reader, await write(format, pairs, prefixes), { name: 'out' });
    expect(rejected).toEqual([]);
    expect(statements).toEqual(pairs.map(([member, preferred]) => `${member} owl:sameAs ${preferred}`));
  }

  it('no pairs', () => expectRoundTrip([]));

  it('awkward URIs', () => {
    const starts = ['http://ex.org/', 'https://ex.org/', 'http://EX.org/a/', 'http://1.2.3.4/', 'file:///', Q42];
    const opaque = ['urn:isbn:1', 'mailto:a@ex.org', 'wd:Q', 'geo:1', 'owl:x', 'http://purl.obolibrary.org/obo/GO_'];
    const piece = fc.constantFrom('/', ',', ';', '=', "'", ':', '?', 'é', '%2C', 'a', '1', ',http://b.org/');
    const uri = fc
      .tuple(
        fc.constantFrom(...starts, ...opaque),
        fc.string({ unit: piece, maxLength: 4 }),
        fc.constantFrom('', '#', '#x'),
      )
      .map((parts) => parts.join(''));
    return fc.assert(fc.asyncProperty(fc.array(fc.tuple(uri, uri), { maxLength: 4 }), expectRoundTrip), {
      numRuns: 300,
    });
  });

  it('with prefixes that SSSOM cannot use', () => {
    const prefixes = { skos: 'http://a.org/', '3d': 'http://b.org/', doi: 'http://c.org/', null: 'http://d.org/' };
    const pairs = Object.values(prefixes).map((namespace) => [`${namespace}1`, Q42]);
    return expectRoundTrip(pairs, prefixes);
  });

  it('more hosts than the metadata could list', () =>
    expectRoundTrip(Array.from({ length: 30_000 }, (_, index) => [`http://host${index}.example.org/a`, Q42])));
});
