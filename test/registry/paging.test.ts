import { expect, it } from 'vitest';
import { describeEachBackend } from '../support/backends.js';
import { ex } from '../support/data.js';

const SAME_AS = 'http://www.w3.org/2002/07/owl#sameAs';
const range = (length, valueAt = (i) => i) => Array.from({ length }, (_, i) => valueAt(i));
const linesOf = (count, tripleAt) =>
  range(
    count,
    (i) =>
      `${tripleAt(i)
        .map((uri) => `<${uri}>`)
        .join(' ')} .\n`,
  ).join('');
const padded = (i) => String(i).padStart(5, '0');

/** Every page, with `between` run on each before the next is asked for. */
async function pagesOf(fetchPage, between = () => {}) {
  const pages = [await fetchPage(undefined)];
  while (pages.at(-1).next) {
    await between(pages.at(-1), pages.length);
    pages.push(await fetchPage(pages.at(-1).next));
  }
  return pages;
}

describeEachBackend('paging', ({ open }) => {
  it('lists the documents of a thing once each, beside its equivalents', async () => {
    const registry = await open();
    const page = (i) => ex(`page/${padded(i)}`);
    await registry.import({
      text:
        linesOf(2500, (i) => [ex('a'), 'http://xmlns.com/foaf/0.1/page', page(i)]) +
        linesOf(1200, (i) => [ex('a'), 'http://xmlns.com/foaf/0.1/homepage', page(i + 1000)]) +
        linesOf(1100, (i) => [ex('a'), SAME_AS, ex(i)]),
    });
    const pages = await pagesOf((cursor) => registry.resolve(ex('a'), { cursor }));
    const lengths = pages.map(({ equivalents, documents }) => [equivalents.length, documents.length]);
    expect(lengths).toEqual([
      [1000, 1000],
      [101, 1000],
      [0, 500],
    ]);
    const documents = pages.flatMap((one) => one.documents);
    expect(documents.map(({ uri }) => uri).sort()).toEqual(range(2500, page));
    expect(documents.filter(({ role }) => role === 'homepage')).toHaveLength(1200);
  });

  it('lists what a document is about once each, while earlier entries go', async () => {
    const registry = await open();
    const thing = (i) => ex(`thing/${padded(i)}`);
    const homepages = (from, count) =>
      linesOf(count, (i) => [thing(from + i), 'http://xmlns.com/foaf/0.1/homepage', ex('home')]);
    await registry.import([
      { text: homepages(0, 10), name: 'early.nt' },
      { text: homepages(10, 2100), name: 'late.nt' },
    ]);
    const dropEarly = (_page, count) => count === 1 && registry.dropSource('early.nt');
    const pages = await pagesOf((cursor) => registry.resolve(ex('home'), { cursor }), dropEarly);
    expect(pages.map(({ about }) => about.length)).toEqual([1000, 1000, 110]);
    expect(pages.flatMap(({ about }) => about)).toEqual(range(2110, thing));
  });

  it('lists each cluster once, across writes and a change of configuration', async () => {
    const registry = await open();
    await registry.import({ text: linesOf(700, (i) => [ex(`gone${i}`), SAME_AS, ex(`also${i}`)]), name: 'gone.nt' });
    await registry.import({ text: linesOf(1000, (i) => [ex(`a${i}`), SAME_AS, ex(`b${999 - i}`)]), name: 'kept.nt' });
    await registry.dropSource('gone.nt');
    const change = (_page, count) =>
      count % 2 ? registry.configure({ minConfidence: count / 100 }) : registry.link(ex(`x${count}`), ex('x'));
    const pages = await pagesOf((cursor) => registry.clusters({ cursor, limit: 200 }), change);
    const firsts = pages.flatMap(({ clusters }) => clusters.map(({ equivalents }) => equivalents[0]));
    expect(firsts.sort()).toEqual([...range(1000, (i) => ex(`a${i}`)), ex('x')].sort());
  });

  it('lists each conflict once, while each page is settled before the next', async () => {
    const registry = await open();
    const held = (i) => [ex(`a${i % 50}`), SAME_AS, ex(`b${i}`)];
    const guards = linesOf(200, (i) => held(i).with(1, 'http://www.w3.org/2002/07/owl#differentFrom'));
    await registry.import({ text: linesOf(200, held) + guards });
    async function settle({ conflicts }, count) {
      for (const { subject, object } of conflicts) await registry.unlink(subject, object);
      if (count === 2) await registry.configure({ minConfidence: 0.1 });
    }
    const pages = await pagesOf((cursor) => registry.conflicts({ cursor, limit: 30 }), settle);
    const objects = pages.flatMap(({ conflicts }) => conflicts.map(({ object }) => object));
    expect(objects.sort()).toEqual(range(200, (i) => held(i)[2]).sort());
  });

  it('gives in small pages of one state what it gives in one large page, also after a write', async () => {
    const registry = await open();
    const held = (i) => [ex(`a${(i * 7) % 30}`), SAME_AS, ex(`b${i}`)];
    const guards = linesOf(90, (i) => held(i).with(1, 'http://www.w3.org/2002/07/owl#differentFrom'));
    const links = linesOf(30, (i) => [ex(`a${i}`), SAME_AS, ex(`c${i % 12}`)]);
    await registry.import({ text: linesOf(90, held) + guards + links });
    for (const count of [90, 91]) {
      for (const list of ['clusters', 'conflicts']) {
        const pages = await pagesOf((cursor) => registry[list]({ cursor, limit: 2 }));
        expect(pages.flatMap((page) => page[list])).toEqual((await registry[list]({ limit: 1000 }))[list]);
      }
      expect((await registry.conflicts({ limit: 1000 })).conflicts).toHaveLength(count);
      const another = `<${ex('d')}> <${SAME_AS}> <${ex('e')}> .\n`;
      await registry.import({ text: another + another.replace('sameAs', 'differentFrom') });
    }
  });

  it('lists each statement of a cluster once, while its pages of members divide', async () => {
    const registry = await open();
    await registry.import({ text: linesOf(3000, (i) => [ex(`m${padded(i)}`), SAME_AS, ex('z')]) });
    const grow = (_page, count) =>
      count === 3 && registry.import({ text: linesOf(2500, (i) => [ex(`a${i}`), SAME_AS, ex('z')]) });
    const pages = await pagesOf((cursor) => registry.describe(ex('z'), { cursor, limit: 450 }), grow);
    const subjects = pages.flatMap(({ statements }) => statements.map(({ subject }) => subject));
    expect(subjects.filter((uri) => uri.startsWith(ex('m'))).sort()).toEqual(range(3000, (i) => ex(`m${padded(i)}`)));
  });

  it('divides one statement in many graphs, but not one in many sources', async () => {
    const registry = await open();
    const link = [ex('a'), SAME_AS, ex('b')];
    await registry.import(range(1100, (i) => ({ name: `${padded(i)}.nt`, text: linesOf(1, () => link) })));
    await registry.import({ name: 'graphs.nq', text: linesOf(1200, (i) => [...link, ex(`g${i}`)]) });
    const pages = await pagesOf((cursor) => registry.describe(ex('a'), { cursor, limit: 500 }));
    expect(pages.map(({ statements }) => statements.length)).toEqual([1, 500, 500, 200]);
    expect(new Set(pages.flatMap(({ statements }) => statements.map(({ graph }) => graph))).size).toBe(1201);
    const sources = { sources: range(100, (i) => `${padded(i)}.nt`), moreSources: 1000 };
    expect(pages[0].statements[0]).toMatchObject(sources);
    expect((await registry.explain(ex('a'), ex('b'))).steps).toMatchObject([{ ...sources, moreSources: 1001 }]);
  });

  it('ends a page of long literals early', async () => {
    const registry = await open();
    await registry.import({
      text: range(100, (i) => `<${ex('a')}> <${ex('p')}> "${padded(i).repeat(20_000)}" .\n`).join(''),
    });
    const pages = await pagesOf((cursor) => registry.describe(ex('a'), { cursor }));
    expect(pages.map(({ statements }) => statements.length)).toEqual([42, 42, 16]);
  });

  it('cuts a long chain, and still finds what holds it far along', async () => {
    const registry = await open();
    await registry.import({
      text:
        linesOf(2300, (i) => [ex(i), SAME_AS, ex(i + 1)]) +
        linesOf(1, () => [ex(2299), 'http://www.w3.org/2002/07/owl#differentFrom', ex(2300)]),
    });
    const { steps, moreLinks } = await registry.explain(ex(0), ex(1500));
    expect([steps.length, steps.at(-1).to, moreLinks]).toEqual([1000, ex(1000), 500]);
    expect(await registry.explain(ex(0), ex(2300))).toMatchObject({
      moreLinks: 1300,
      apart: { held: [{ object: ex(2300) }] },
    });
  });

  it('lists the sources of the registry, and of one statement', async () => {
    const registry = await open();
    const [subject, predicate, object] = [ex('a'), SAME_AS, ex('b')];
    const name = (i) => `${padded(i)}.nt`;
    await registry.import(
      range(250, (i) => ({ name: name(i), text: linesOf(1, () => [subject, predicate, i < 240 ? object : ex('c')]) })),
    );
    const namesOf = async (options) =>
      (await pagesOf((cursor) => registry.sourcePage({ ...options, cursor, limit: 70 }))).flatMap(({ sources }) =>
        sources.map(({ source }) => source),
      );
    expect(await namesOf({})).toEqual(range(250, name));
    expect(await namesOf({ subject, predicate, object })).toEqual(range(240, name));
    await expect(registry.sourcePage({ subject })).rejects.toMatchObject({ code: 'invalid-argument' });
  });
});
