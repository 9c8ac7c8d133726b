import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished, vi } from 'vitest';
import { thresholds } from '../../src/common/thresholds.js';
import { FOAF, OWL, RDF, RDFS } from '../../src/common/vocabulary.js';
import { Write } from '../../src/registry/write/write.js';
import { StatementTable } from '../../src/store/layout/statement-table.js';
import { describeEachBackend } from '../support/backends.js';
import { seeded } from '../support/random.js';
import { scratchFolder } from '../support/scratch.js';

const NAMESPACES = ['http://www.wikidata.org/entity/Q', 'http://viaf.org/viaf/', 'http://ex.org/a', 'http://ex.org/b'];

/** Many small clusters, some with rivals, labels, homepages, blank nodes and graphs. It is long enough for several batches. */
function quads(seed, things = 1500) {
  const { below, chance, pick } = seeded(seed);
  const lines = [];
  for (let thing = 1; thing <= things; thing++) {
    const uris = Array.from({ length: 2 + below(4) }, (_, i) => `<${pick(NAMESPACES)}${thing * 10 + i}>`);
    if (chance(0.1)) uris.push(`_:n${thing}`);
    const graph = pick(['', '', '<http://ex.org/graph>', '_:graph']);
    for (let i = 1; i < uris.length; i++) lines.push(`${uris[i]} <${OWL.sameAs}> ${uris[below(i)]} ${graph} .`);
    if (chance(0.3)) lines.push(`${uris[0]} <${RDFS.label}> "Thing ${thing} ${'long '.repeat(below(200))}"@en .`);
    if (chance(0.2)) lines.push(`${uris[1]} <${RDF.type}> <${FOAF.Person}> .`);
    if (chance(0.1)) lines.push(`${uris[0]} <${FOAF.homepage}> <http://ex.org/home/${below(50)}> .`);
    if (chance(0.05)) lines.push(`${uris[0]} <${OWL.differentFrom}> ${uris[1]} .`);
    if (chance(0.02)) lines.push(`${uris[0]} <${OWL.sameAs}> "no link" .`);
  }
  const shuffled = lines.map((line) => [below(1e9), line]).sort(([a], [b]) => a - b);
  return { name: 'things.nq', text: shuffled.map(([, line]) => `${line}\n`).join('') };
}

const linesOf = (count, line) => ({
  name: 'things.nt',
  text: Array.from({ length: count }, (_, i) => line(i)).join(''),
});

async function withSmallParts(work) {
  const usual = { ...thresholds };
  Object.assign(thresholds, { bytesForPart: 500_000, statementsInLeastPart: 10 });
  try {
    return await work();
  } finally {
    Object.assign(thresholds, usual);
  }
}

/** Gives the result, and fails unless the write took several parts. */
async function inParts(write) {
  const ended = vi.spyOn(Write.prototype, 'endPart');
  try {
    const result = await withSmallParts(write);
    expect(ended.mock.calls.length).toBeGreaterThan(2);
    return result;
  } finally {
    ended.mockRestore();
  }
}

/** Ids follow the order in which terms are stored, and are left out. */
async function contentOf(registry) {
  const lines = async (options) => (await text(registry.export(options))).split('\n').sort();
  const uris = (await lines({ format: 'nquads' })).flatMap((line) => /^<(.*?)>/.exec(line)?.[1] ?? []);
  const answers = await registry.resolveMany(uris);
  return {
    statements: await lines({ format: 'nquads' }),
    answers: answers.map((answer) => ({ ...answer, id: undefined, uriId: undefined })),
    stats: await registry.stats(),
  };
}

const countsOf = ({ statements, added, links, held, removed, totals }) => ({
  statements,
  added,
  links,
  held,
  removed,
  totals,
});

async function feedOf(registry, since) {
  const events = [];
  for (let page = { next: since }; page.next !== page.latest; events.push(...page.changes))
    page = await registry.changes({ since: page.next });
  return events.map((event) => JSON.stringify({ ...event, cursor: undefined, at: undefined })).sort();
}

describeEachBackend('a write in parts', ({ open }) => {
  async function twins(input) {
    const pair = [await open(), await open()];
    for (const registry of pair) await registry.import(input, { source: 'things' });
    return pair;
  }

  it('imports what one part would, and reports the same', async () => {
    const [whole, parted] = [await open(), await open()];
    const inputs = [quads(1), { ...quads(2, 20), name: 'more.nq' }];
    const [expected, report] = [await whole.import(inputs), await inParts(() => parted.import(inputs))];
    expect(expected.held).toBeGreaterThan(0);
    expect(countsOf(report)).toEqual(countsOf(expected));
    expect(report.merges.map(({ size }) => size)).toEqual(expected.merges.map(({ size }) => size));
    expect(report.notices).toEqual(expected.notices);
    expect(await contentOf(parted)).toEqual(await contentOf(whole));
    expect(await feedOf(parted, '0')).toEqual(await feedOf(whole, '0'));
    expect((await parted.log()).entries).toMatchObject([{ counts: { added: expected.added, removed: 0 } }]);
    expect((await parted.check()).problems).toEqual([]);
    expect((await inParts(() => parted.import(inputs))).added).toBe(0);
  });

  it.each([
    ['pages', (i) => `<${FOAF.homepage}> <http://ex.org/b${i}>`],
    ["links to an authority's pages", (i) => `<${OWL.sameAs}> <https://www.wikidata.org/wiki/Q${i + 1}>`],
    ['graphs', (i) => `<${OWL.sameAs}> <http://ex.org/b${i}> <http://ex.org/graph${i}>`],
    ['long literals', (i) => `<http://ex.org/text> "${`${i} `.repeat(100)}"`],
  ])('takes fewer statements at a time where they have %s', async (_, rest) => {
    const partsFor = async (restOf) => {
      const registry = await open();
      const { text } = linesOf(4200, (i) => `<http://ex.org/a${i}> ${restOf(i)} .\n`);
      const counts = [];
      for (const write of [() => registry.import({ name: 'a.nq', text }), () => registry.check()]) {
        const indexed = vi.spyOn(StatementTable.prototype, 'update');
        await withSmallParts(write);
        counts.push(indexed.mock.calls.length);
        indexed.mockRestore();
      }
      return counts;
    };
    const [plain, heavy] = [await partsFor((i) => `<${OWL.sameAs}> <http://ex.org/b${i}>`), await partsFor(rest)];
    expect(heavy.map((count, at) => count > plain[at])).toEqual([true, true]);
  });

  it('replaces a source', async () => {
    const [whole, parted] = await twins(quads(1));
    const replace = (registry) => registry.import(quads(3, 1200), { source: 'things', replace: true });
    const [expected, report] = [await replace(whole), await inParts(() => replace(parted))];
    expect({ ...countsOf(report), totals: undefined }).toEqual({ ...countsOf(expected), totals: undefined });
    expect(await contentOf(parted)).toEqual(await contentOf(whole));
    expect((await parted.check()).problems).toEqual([]);
  });

  it('reports no conflict that lasts only from one part to another', async () => {
    const release = (shift) =>
      linesOf(1500, (i) => `<${NAMESPACES[0]}${i + shift}> <${OWL.sameAs}> <http://ex.org/a${i}> .\n`);
    const [whole, parted] = await twins(release(1));
    const replace = (registry) => registry.import(release(2), { source: 'things', replace: true });
    const [expected, report] = [await replace(whole), await inParts(() => replace(parted))];
    expect(report.totals.conflicts).toBe(expected.totals.conflicts);
    expect(report.conflicts).toEqual(expected.conflicts);
  });

  it('keeps a repair whose link to a page is given again in another part', async () => {
    const page = (scheme, i) => `<${scheme}://www.wikidata.org/wiki/Q${i + 1}>`;
    const link = (scheme, i) => `${page(scheme, i)} <${OWL.sameAs}> <http://ex.org/a${i}> .\n`;
    const release = (linkOf) => linesOf(600, (i) => `${linkOf(i)}${page('http', i)} <${RDFS.label}> "Page" .\n`);
    const [whole, parted] = await twins(release((i) => link('http', i)));
    for (const registry of [whole, parted]) expect((await registry.repair()).added).toBe(600);
    const respelled = release((i) => (i % 10 === 0 ? '' : link('https', i)));
    const replace = (registry) => registry.import(respelled, { source: 'things', replace: true });
    const [expected, report] = [await replace(whole), await inParts(() => replace(parted))];
    expect(report.removed).toBe(expected.removed);
    expect(await contentOf(parted)).toEqual(await contentOf(whole));
    expect((await parted.check()).problems).toEqual([]);
  });

  it('knows the earlier release of a mapping set by half of its mappings', async () => {
    const folder = scratchFolder();
    const release = (name, first) => {
      const head = '#mapping_set_id: http://ex.org/set\n#curie_map:\n#  ex: http://ex.org/\n';
      const rows = linesOf(1000, (i) => `ex:a${first + i}\tskos:exactMatch\tex:b${first + i}\n`).text;
      const path = join(folder, `${name}.sssom.tsv`);
      writeFileSync(path, `${head}subject_id\tpredicate_id\tobject_id\n${rows}`);
      return path;
    };
    const registry = await open();
    await registry.import(release('draft', 0));
    const replace = (path) => inParts(() => registry.import(path, { replace: true }));
    await expect(registry.import(release('other', 501), { replace: true })).rejects.toThrow('mapping_set_id');
    expect(await replace(release('final', 500))).toMatchObject({ added: 1000, removed: 1000 });
  });

  it('replaces a large source by a few statements', async () => {
    const [whole, parted] = await twins(quads(1, 800));
    const replace = (registry) => registry.import(quads(1, 2), { source: 'things', replace: true });
    const expected = await replace(whole);
    expect((await inParts(() => replace(parted))).removed).toBe(expected.removed);
    expect(await contentOf(parted)).toEqual(await contentOf(whole));
  });

  it('re-indexes with the same events, checks, drops a source and compacts', async () => {
    const [whole, parted] = await twins(quads(1));
    const { latest } = await whole.changes();
    const expected = await whole.configure({ merging: 'all' });
    expect(expected.totals.merges).toBeGreaterThan(0);
    expect((await inParts(() => parted.configure({ merging: 'all' }))).totals).toEqual(expected.totals);
    expect(await feedOf(parted, latest)).toEqual(await feedOf(whole, latest));
    for (const registry of [whole, parted]) await registry.import(quads(4, 700), { source: 'other' });
    const dropped = await whole.dropSource('things');
    await inParts(async () => {
      expect((await parted.check()).problems).toEqual([]);
      expect(countsOf(await parted.dropSource('things'))).toEqual(countsOf(dropped));
      expect((await parted.compact()).terms).toBe((await whole.compact()).terms);
    });
    expect(await contentOf(parted)).toEqual(await contentOf(whole));
    expect((await parted.check()).problems).toEqual([]);
  });

  it('gives a token in a dry run, and writes nothing until it is confirmed', async () => {
    const [registry] = await twins(quads(1, 300));
    const before = await contentOf(registry);
    const { confirm } = await inParts(() => registry.import(quads(2), { dryRun: true }));
    await inParts(() => expect(registry.import(quads(3), { confirm })).rejects.toThrow('not those of the dry run'));
    expect(await contentOf(registry)).toEqual(before);
    expect((await inParts(() => registry.import(quads(2), { confirm }))).added).toBeGreaterThan(0);
  });

  it('folds the axioms of a document that was already spilled', async () => {
    const [a, b] = ['<http://ex.org/x>', '<http://ex.org/y>'];
    const axiom = [
      `<${RDF.type}> <${OWL.Axiom}>`,
      `<${OWL.annotatedSource}> ${a}`,
      `<${OWL.annotatedProperty}> <${OWL.sameAs}>`,
      `<${OWL.annotatedTarget}> ${b}`,
      '<https://w3id.org/sssom/confidence> "0.2"',
    ].map((rest) => `_:axiom ${rest} .\n`);
    const inputs = [{ name: 'a.nq', text: `${a} <${OWL.sameAs}> ${b} .\n${quads(1).text}${axiom.join('')}` }, quads(2)];
    const [whole, parted] = [await open(), await open()];
    await whole.import(inputs);
    await inParts(() => parted.import(inputs));
    expect((await parted.resolve('http://ex.org/x')).size).toBe(1);
    expect(await contentOf(parted)).toEqual(await contentOf(whole));
  });

  it('names the folder that cannot take what is spilled', async () => {
    const registry = await open();
    const usual = { ...thresholds };
    onTestFinished(() => void (Object.assign(thresholds, usual), vi.unstubAllEnvs()));
    Object.assign(thresholds, { bytesForPart: 500_000, statementsInLeastPart: 10 });
    vi.stubEnv('TMPDIR', '/no/such/folder');
    await expect(registry.import(quads(1, 8000))).rejects.toMatchObject({
      code: 'storage-unavailable',
      message: expect.stringContaining('/no/such/folder'),
    });
    expect((await registry.stats()).statements).toBe(0);
  });
});
