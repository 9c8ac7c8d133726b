import { existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { thresholds } from '../../src/common/thresholds.js';
import { openStore } from '../../src/store/open-store.js';
import { TABLES } from '../../src/store/tables.js';
import { range } from '../store/stores.js';
import { describeEachBackend, newSqliteLocation, openForTest } from '../support/backends.js';
import { ex, load } from '../support/data.js';
import { scratchFolder } from '../support/scratch.js';
import { sqlOn } from '../upgrade/released.js';

const SECRET = 'hushhush';

/** The bytes of the database's files, as far as they can be had, with whatever was deleted from them. */
async function storedBytes(location) {
  if (!location.startsWith('postgres'))
    return Buffer.concat([location, `${location}-wal`].filter(existsSync).map((file) => readFileSync(file)));
  const files = [...TABLES, 'spellings', 'spellings_pkey'].map(
    (table) => `SELECT pg_read_binary_file(pg_relation_filepath('${table}')) AS bytes`,
  );
  await sqlOn(location, 'COMMIT; CHECKPOINT');
  return Buffer.concat((await sqlOn(location, files.join(' UNION ALL '))).map(({ bytes }) => bytes));
}

const exported = async (registry) => (await registry.export().toArray()).join('');

describeEachBackend('compacting', ({ newLocation, open }) => {
  it('erases a URI that only a dismissal mentions', async () => {
    const location = await newLocation();
    const registry = await openForTest(location);
    await load(
      registry,
      `:${SECRET}1 rdfs:label "Ann" ; owl:sameAs wd:Q1 . :${SECRET}2 rdfs:label "Bo" ; owl:sameAs wd:Q1 .`,
    );
    await registry.answer((await registry.queue()).items[0].id, 'dismiss');
    await registry.compact();
    expect((await registry.queue()).items).toEqual([]);
    await registry.dropSource('test');
    await registry.compact();
    expect([await exported(registry), (await registry.check()).problems]).toEqual(['', []]);
    expect((await storedBytes(location)).includes(SECRET)).toBe(false);
  });

  it('tells a follower to start again if a spelling that it knows was erased', async () => {
    const registry = await open();
    await load(registry, ':a owl:sameAs <https://www.wikidata.org/entity/Q42> .');
    await load(registry, ':a owl:sameAs wd:Q42 .', { replace: true });
    const changesSince = (since) => registry.changes({ since, uris: true });
    const { uris, latest } = await changesSince('1');
    expect(uris).toHaveLength(3);
    await registry.compact();
    await expect(changesSince('1')).rejects.toMatchObject({ code: 'gone' });
    expect((await changesSince(latest)).uris).toEqual([]);
  });

  it('erases names that a queued candidate was about, and a comment that repeats an erased source', async () => {
    const location = await newLocation();
    const registry = await openForTest(location);
    await load(registry, `:a rdfs:label "Ada ${SECRET}" . <http://b.example/1> rdfs:label "${SECRET}, Ada" .`);
    expect((await registry.queueCandidates()).queued).toBe(1);
    await registry.link(ex('a'), 'http://b.example/1', { source: SECRET, comment: `From ${SECRET}` });
    for (const source of ['test', SECRET]) await registry.dropSource(source);
    await registry.compact();
    expect((await storedBytes(location)).includes(SECRET)).toBe(false);
  });

  it('erases unused text from the files and the feed, and changes no answer', async () => {
    const location = await newLocation();
    const registry = await openForTest(location);
    const many = range(200, (i) => `<http://${SECRET}.example/id/${i}> owl:sameAs :k${i} .`).join('\n');
    await load(registry, `${many} :${SECRET} { :k1 :${SECRET}-said "${SECRET}" ; rdfs:label "A ${SECRET}" }`, {
      source: `${SECRET}.trig`,
    });
    await load(registry, range(200, (i) => `:k${i} owl:sameAs :l${i} ; rdfs:label "Kept ${i}" .`).join('\n'));
    await registry.prefer(`http://${SECRET}.example/id/3`);
    await registry.prefer(ex('k3'), { clear: true });
    await registry.link(`http://${SECRET}.example/x`, `http://${SECRET}.example/y`, { source: `${SECRET}.trig` });
    const goneId = (await registry.resolve(`http://${SECRET}.example/x`)).id;
    await registry.dropSource(`${SECRET}.trig`);
    const uris = range(200, (i) => ex(`k${i}`));
    const answers = () => Promise.all([registry.resolveMany(uris), exported(registry), registry.stats()]);
    const [before, feed] = [await answers(), await registry.changes()];

    const planned = await registry.compact({ dryRun: true });
    expect(await registry.changes()).toEqual(feed);
    expect((await storedBytes(location)).includes(SECRET)).toBe(true);
    expect(await registry.compact()).toEqual({ ...planned, dryRun: false });
    expect((await storedBytes(location)).includes(SECRET)).toBe(false);

    expect(await answers()).toEqual(before);
    const blanked = JSON.stringify(feed).replaceAll(new RegExp(`"http://${SECRET}[^"]*"`, 'g'), '""');
    const sorted = ({ changes }) =>
      changes.map((change) =>
        JSON.stringify(change)
          .split(/[,{}[\]]/)
          .sort(),
      );
    expect(sorted(await registry.changes())).toEqual(sorted(JSON.parse(blanked)));
    expect(await registry.check()).toMatchObject({ ok: true });
    expect(await registry.compact()).toMatchObject({ terms: 0, mentions: 0 });

    await registry.link(`http://${SECRET}.example/x`, ex('new'));
    expect(await registry.resolve(`http://${SECRET}.example/x`)).toMatchObject({ size: 2 });
    await expect(registry.resolveId(goneId)).rejects.toMatchObject({ code: 'gone' });
  });

  it('keeps an id whose first spelling is erased, while a variant is in use', async () => {
    const location = await newLocation();
    const registry = await openForTest(location);
    await registry.aliasNamespaces(ex(''), [`http://${SECRET}.example/`]);
    await load(registry, `<http://${SECRET}.example/a> rdfs:label "A" .`, { source: 'old' });
    await load(registry, ':a owl:sameAs :b .');
    await registry.dropSource('old');
    const before = await registry.resolve(ex('a'));
    await registry.compact();
    expect(await registry.resolveId(before.id)).toEqual(before);
    await registry.configure({ rules: [] });
    await registry.compact();
    expect(await registry.resolveId(before.id)).toEqual(before);
    expect((await storedBytes(location)).includes(SECRET)).toBe(false);
    expect(await registry.check()).toMatchObject({ ok: true });
  });

  it('still finds URIs by their start, among erased ones', async () => {
    const usual = thresholds.termsInSortedRun;
    onTestFinished(() => void (thresholds.termsInSortedRun = usual));
    thresholds.termsInSortedRun = 50;
    const registry = await open();
    const names = range(600, (i) => `n${1000 + i}`);
    const kept = names.filter((_, i) => i % 37 === 5 && (i < 150 || i > 400));
    const linksOf = (some) => some.map((name) => `:${name}-a owl:sameAs :${name}-b .`).join('\n');
    await load(registry, linksOf(names));
    await load(registry, linksOf(kept), { replace: true });
    await registry.compact();
    for (const name of kept) expect(await registry.search(ex(name))).toMatchObject([{ preferred: ex(`${name}-a`) }]);
    expect(await registry.search(ex('n1'), { limit: 50 })).toHaveLength(kept.length);
  });

  it('waits for an earlier write to another database of the server', async () => {
    const location = await newLocation();
    const [registry, other] = [await openForTest(location), await openStore(await newLocation())];
    onTestFinished(() => other.close());
    const write = await other.begin();
    await write.put('meta', [[99, 'pending']]);
    await registry.link(ex('a'), ex(SECRET));
    await registry.unlink(ex('a'), ex(SECRET));
    await Promise.all([registry.compact(), sleep(1500).then(() => write.rollback())]);
    expect((await storedBytes(location)).includes(SECRET)).toBe(false);
  });

  it('says so when a read that began earlier keeps the text in the files', async () => {
    const registry = await open({ writeTimeout: 200 });
    await registry.link(ex('a'), ex(SECRET));
    await registry.unlink(ex('a'), ex(SECRET));
    const snapshot = await registry.snapshot();
    await expect(registry.compact()).rejects.toMatchObject({ code: 'busy', details: { erased: true } });
    await snapshot.release();
  });
});

it("keeps a mapping set's metadata, and forgets the paths of a dropped file", async () => {
  const [location, folder] = [await newSqliteLocation(), scratchFolder()];
  const registry = await openForTest(location);
  const mappings = `#mapping_set_id: ${ex('set')}\n#license: ${ex('licence')}\n#curie_map:\n#  a: ${ex('')}
subject_id\tpredicate_id\tobject_id\tmapping_justification\na:1\tskos:exactMatch\ta:2\tsemapv:LexicalMatching\n`;
  await registry.import({ text: mappings, name: 'kept.sssom.tsv' });
  writeFileSync(join(folder, `${SECRET}.ttl`), '<http://ex.org/a> a <http://ex.org/B> .');
  symlinkSync(`${SECRET}.ttl`, join(folder, 'latest.ttl'));
  await registry.import(join(folder, 'latest.ttl'));
  await registry.dropSource(join(folder, 'latest.ttl'));
  await registry.compact();
  const bytes = await storedBytes(location);
  expect([bytes.includes(ex('licence')), bytes.includes(SECRET)]).toEqual([true, false]);
});

it('gives back the space of replaced blank nodes', async () => {
  const location = await newSqliteLocation();
  const sizeAfter = async (action) => {
    const registry = await openForTest(location);
    await action(registry).finally(() => registry.close());
    return statSync(location).size;
  };
  const replace = (registry, round) =>
    load(registry, range(2000, (i) => `:a${i} :has [ :round ${round} ] .`).join('\n'), { replace: round > 0 });
  const first = await sizeAfter((registry) => replace(registry, 0));
  const grown = await sizeAfter(async (registry) => {
    for (let round = 1; round <= 10; round++) await replace(registry, round);
  });
  expect(grown).toBeGreaterThan(first * 1.5);
  expect(await sizeAfter((registry) => registry.compact())).toBeLessThan(first * 1.1);
});
