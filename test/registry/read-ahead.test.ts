import { PassThrough, Readable } from 'node:stream';
import { buffer, text } from 'node:stream/consumers';
import express from 'express';
import request from 'supertest';
import { expect, it, onTestFinished, vi } from 'vitest';
import { run } from '../../src/cli/run.js';
import { thresholds } from '../../src/common/thresholds.js';
import { createRouter } from '../../src/http/index.js';
import { MemberIndex } from '../../src/store/layout/member-index/member-index.js';
import { describeEachBackend, openForTest } from '../support/backends.js';
import { ex, linksText, load } from '../support/data.js';

const numbered = (name, count) => Array.from({ length: count }, (_, i) => `${name}${i}`);
const DATA = `
  :a owl:sameAs wd:Q1, <http://d-nb.info/gnd/118540238>, <http://ex.org/é😀>, <urn:x:a> .
  :paged owl:sameAs :p1, :p2, :p3, :p4, :p5, :p6, :p7, :p8, :p9, :p10, :p11, :p12, :p13, wd:Q2 .
  <http://ex.org/\u202e> owl:sameAs <http://ex.org/?password=secret> .
  :cut owl:sameAs :c1, :c2, :c3, :c4, :c5, :c6 .
  :owner foaf:homepage :home ; owl:sameAs wd:Q3 .
  :old <http://purl.org/dc/terms/isReplacedBy> :a .
  :older <http://purl.org/dc/terms/isReplacedBy> :old .
  :forked <http://purl.org/dc/terms/isReplacedBy> :a, :paged .
  :looped <http://purl.org/dc/terms/isReplacedBy> :looped2 . :looped2 <http://purl.org/dc/terms/isReplacedBy> :looped .
  :gone <http://purl.org/dc/terms/isReplacedBy> :p9, <https://www.wikidata.org/entity/Q2> ; owl:sameAs :stays .
  wd:Q5 owl:sameAs wd:Q6, :merged .
  :query owl:sameAs <HTTP://ex.org/%7eq?b=1&a=2> ; foaf:page :leaf .
  :dead owl:deprecated true ; owl:sameAs :alive .
  :left owl:differentFrom :right ; owl:sameAs :right, :other .
  :blank owl:sameAs [ owl:sameAs :beyond ] .
  <https://www.wikidata.org/entity/Q4> owl:sameAs :varied .
  <https://www.wikidata.org/wiki/Q1> rdfs:label "A page" .`;
const ASKED = [
  ...'a é😀 \u202e ?password=secret %61 paged p1 p9 cut c6 owner home old older forked looped gone stays merged query leaf dead alive left right other blank beyond varied a/ nobody'
    .split(' ')
    .map(ex),
  ...numbered('n/', 200).map(ex),
  ...[
    'wd:Q1',
    'wd:Q2',
    'wd:Q4',
    'wd:Q5',
    'https://www.wikidata.org/entity/Q5',
    '<urn:x:a>',
    'urn:x:a',
    'https://www.wikidata.org/entity/Q1',
    'nope:1',
    'no uri',
  ],
  ...['Q1', 'Q3'].map((id) => `https://www.wikidata.org/wiki/${id}`),
];

function withThresholds(changes) {
  const usual = { ...thresholds };
  Object.assign(thresholds, changes);
  onTestFinished(() => void Object.assign(thresholds, usual));
}

/** From here on, any batch or rewrite reads ahead. Gives a count of the URIs that were found in memory. */
function readingAhead() {
  Object.assign(thresholds, { lookupsForReadAhead: 0, urisInLongBatch: 1 });
  const { find } = MemberIndex.prototype;
  let hits = 0;
  const spy = vi.spyOn(MemberIndex.prototype, 'find').mockImplementation(function (texts, use) {
    return find.call(this, texts, (row, i) => (row && hits++, use(row, i)));
  });
  onTestFinished(() => spy.mockRestore());
  return () => hits;
}

describeEachBackend('reading the clusters ahead', ({ newLocation }) => {
  async function filled(db) {
    withThresholds({ membersPerPage: 5, termsInSortedRun: 3 });
    const registry = await openForTest(db ?? (await newLocation()));
    await load(registry, DATA);
    await registry.import({ text: linksText(numbered('', 100).map((i) => [`n/${i}`, `n/${+i + 100}`])) });
    return registry;
  }

  it('changes no answer of a batch, in any form', async () => {
    const registry = await filled();
    const expected = [];
    for (const uri of ASKED) expected.push(...(await registry.resolveMany([uri])));
    const hits = readingAhead();
    expect(await registry.resolveMany(ASKED)).toStrictEqual(expected);
    expect(hits()).toBeGreaterThan(200);
    const app = express().use(createRouter(registry));
    for (const times of [1, 4]) {
      const repeated = (list) => Array(times).fill(list).flat();
      const response = await request(app)
        .post('/resolve')
        .send({ uris: repeated(ASKED) });
      expect(response.text).toBe(JSON.stringify({ results: repeated(expected) }));
    }
  });

  it('gives each member of a large cluster its own answer, with the list that they share', async () => {
    const registry = await openForTest(await newLocation());
    const uris = numbered('many/', 40);
    await registry.import({ text: linksText(uris.map((uri) => [uri, 'hub'])) });
    const asked = [...uris, 'hub'].map(ex);
    const expected = await registry.resolveMany(asked);
    const hits = readingAhead();
    const [bytes] = await registry.resolveForSending(asked.slice(0, 20));
    expect(`[${Buffer.from(bytes)}]`).toBe(JSON.stringify(expected.slice(0, 20)));
    expect(hits()).toBe(20);
  });

  it.each([[[]], [['--json']]])('changes no line that the command prints with the flags %j', async (flags) => {
    const db = await newLocation();
    await filled(db);
    const printed = async (uris) => {
      const [stdout, stderr] = [new PassThrough(), new PassThrough()];
      const texts = Promise.all([text(stdout), text(stderr)]);
      const code = await run(['resolve', '-', '--db', db, ...flags], {
        stdin: Readable.from([Buffer.from(`${uris.join('\n')}\n`)]),
        stdout,
        stderr,
        env: {},
      });
      for (const stream of [stdout, stderr]) stream.end();
      return [code, ...(await texts)];
    };
    const expected = await printed(ASKED);
    expect(expected[0]).toBe(1);
    expect(expected[1]).toContain('\\u202e');
    const hits = readingAhead();
    expect(await printed(ASKED)).toEqual(expected);
    expect(hits()).toBeGreaterThan(200);
  });

  it('sees each write, and keeps to the limit on what a batch lists', async () => {
    const registry = await filled();
    readingAhead();
    const sizes = async () => (await registry.resolveMany([ex('n/1'), ex('n/2')])).map(({ size }) => size);
    expect(await sizes()).toEqual([2, 2]);
    await registry.link(ex('n/1'), ex('n/2'));
    expect(await sizes()).toEqual([4, 4]);
    await expect(registry.resolveMany([ex('n/1'), ex('owner')], { maxListed: 5 })).rejects.toThrow('at most 5 URIs');
  });

  it('changes nothing in a rewrite, with a thread or with no memory to spare', async () => {
    const registry = await filled();
    const table = { text: `uri\n${ASKED.join('\n')}\n`, name: 'in.csv' };
    const rewriteAll = async () => {
      const results = [];
      for (const options of [{}, { prefer: 'gnd' }, { prefer: 'wd' }, { pagesToThings: true }]) {
        const replaced = [];
        const stream = registry.rewrite(table, {
          ...options,
          columns: ['uri'],
          onReplace: (one) => replaced.push(one),
        });
        results.push([await text(stream), stream.report, replaced]);
      }
      // Nobody asks why, so a retired member need not be told from a live one.
      results.push(await text(registry.rewrite(table, { columns: ['uri'] })));
      return results;
    };
    const expected = await rewriteAll();
    const hits = readingAhead();
    expect(await rewriteAll()).toEqual(expected);
    const whole = hits();
    expect(whole).toBeGreaterThan(800);
    expect(await buffer(registry.rewrite(table, { columns: ['uri'], asBytes: true }))).toEqual(
      Buffer.from(expected[0][0]),
    );

    thresholds.membersForThread = 1;
    expect(await rewriteAll()).toEqual(expected);
    expect(hits()).toBeGreaterThan(2 * whole);

    thresholds.membersForThread = Infinity;
    const memory = vi.spyOn(process, 'constrainedMemory').mockReturnValue(2 ** 20);
    onTestFinished(() => memory.mockRestore());
    const before = hits();
    expect(await rewriteAll()).toEqual(expected);
    expect(hits()).toBe(before);
  });
});
