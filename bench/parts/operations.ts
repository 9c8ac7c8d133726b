import { closeSync, fsyncSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import type { Registry, Resolution } from '../../src/index.js';
import { chainFile, chainUri, clusterFile, clusterUri, linksFile, mixedFile, sampleUris } from '../generate.js';
import { withScratchFolder } from '../measure.js';
import { openRegistry, timeCommand, withServer } from '../referent.js';
import { heading, medianMs, row, secondsOf, UNITS } from '../report.js';

const LARGE_CLUSTER = 200_000;
const CHAIN = 1_000_000;
const fresh = (round: number): string => `http://bench.example/${round}`;

interface Subject {
  db: string;
  registry: Registry;
  /** Resolutions to ask about, each with another member of its cluster and a label. */
  asked: (Resolution & { other: string; label: string })[];
  rounds: number;
}

type Asked = Subject['asked'][number];

const CALLS: Record<string, (registry: Registry, asked: Asked, round: number) => Promise<unknown>> = {
  resolve: (registry, { uri }) => registry.resolve(uri),
  describe: (registry, { uri }) => registry.describe(uri),
  explain: (registry, { uri, other }) => registry.explain(uri, other),
  'search by URI prefix': (registry, { uri }) => registry.search(uri.slice(0, -2)),
  'search by label': (registry, { label }) => registry.search(label),
  stats: (registry) => registry.stats(),
  'a page of clusters': (registry) => registry.clusters(),
  'a page of conflicts': (registry) => registry.conflicts(),
  sources: (registry) => registry.sources(),
  'link to a new URI': (registry, { uri }, round) => registry.link(uri, fresh(round)),
  'unlink, which splits': (registry, { uri }, round) => registry.unlink(uri, fresh(round)),
  register: (registry, { uri }, round) => registry.register({ uri, kind: 'thing', label: `Label ${round}` }),
  prefer: (registry, { uri }) => registry.prefer(uri),
  'import of one link': (registry, { uri }, round) =>
    registry.import(
      { text: `<${uri}> <http://www.w3.org/2002/07/owl#sameAs> <${fresh(round)}> .\n` },
      { source: `s${round}` },
    ),
  'drop-source of that': (registry, _asked, round) => registry.dropSource(`s${round}`),
  'a page of changes': (registry) => registry.changes({ limit: 20 }),
};

const PAGES: Record<string, (asked: Asked) => [path: string, accept: string]> = {
  'GET /doc/{id} as Turtle': ({ id }) => [`/doc/${id}`, 'text/turtle'],
  'GET /doc/{id} as HTML': ({ id }) => [`/doc/${id}`, 'text/html'],
  'GET / as HTML': () => ['/', 'text/html'],
  'GET /sparql, one subject': ({ uri }) => [
    `/sparql?query=${encodeURIComponent(`SELECT * { <${uri}> ?p ?o }`)}`,
    '*/*',
  ],
};

async function subjectOf(db: string, uris: string[], others?: string[]): Promise<Subject> {
  const registry = await openRegistry(db);
  const found = (await registry.resolveMany(uris)) as Resolution[];
  const asked: Asked[] = [];
  for (const [i, one] of found.entries()) {
    const { label = 'unlabelled' } = await registry.describe(one.uri, { limit: 1 });
    asked.push({ ...one, other: others?.[i] ?? one.equivalents.find((uri) => uri !== one.uri)!, label });
  }
  return { db, registry, asked, rounds: uris.length };
}

async function syncMs(folder: string): Promise<number> {
  const file = openSync(join(folder, 'sync'), 'w');
  const ms = await medianMs(50, async () => {
    writeSync(file, Buffer.alloc(8192));
    fsyncSync(file);
  });
  closeSync(file);
  return ms;
}

async function timePages(subjects: Subject[]): Promise<void> {
  const cells = new Map(Object.keys(PAGES).map((name) => [name, [] as string[]]));
  for (const { db, asked, rounds } of subjects) {
    await withServer(db, [], async (origin) => {
      for (const [name, request] of Object.entries(PAGES)) {
        const ms = await medianMs(Math.min(rounds, 31), async (round) => {
          const [path, accept] = request(asked[round]!);
          const response = await fetch(origin + path, { headers: { accept } });
          if (!response.ok) throw new Error(`${path} gave ${response.status}`);
          await response.arrayBuffer();
        });
        cells.get(name)!.push(UNITS.ms(ms));
      }
    });
  }
  for (const [name, figures] of cells) row(name, ...figures);
}

export function operations(small: number, usual: number): Promise<void> {
  return withScratchFolder('registry', async (folder) => {
    heading(
      `Median of one call: ${small.toLocaleString('en')} links, ${usual.toLocaleString('en')} links, a 200,000-member cluster among those`,
    );
    const [smallDb, usualDb] = [join(folder, 'small.db'), join(folder, 'usual.db')];
    await timeCommand(smallDb, ['import', mixedFile(small)]);
    await timeCommand(usualDb, ['import', mixedFile(usual), clusterFile(LARGE_CLUSTER)]);
    const members = (from: number): string[] => [1, 2, 3, 4, 5].map((i) => clusterUri(from + i * 17_000));
    const subjects = [
      await subjectOf(smallDb, sampleUris(small, 301)),
      await subjectOf(usualDb, sampleUris(usual, 301)),
      await subjectOf(usualDb, members(0), members(100_000)),
    ];
    for (const [name, call] of Object.entries(CALLS)) {
      const figures: string[] = [];
      for (const { registry, asked, rounds } of subjects) {
        const offset = figures.length * 1000;
        figures.push(UNITS.ms(await medianMs(rounds, (round) => call(registry, asked[round]!, round + offset))));
      }
      row(name, ...figures);
    }
    row('One disk sync', UNITS.ms(await syncMs(folder)));
    for (const { registry } of subjects) await registry.close();
    await timePages(subjects);

    heading(`Work on a whole registry of ${usual.toLocaleString('en')} links: time, peak memory`);
    const plainDb = join(folder, 'plain.db');
    await timeCommand(plainDb, ['import', linksFile(usual), '--source', 'links']);
    for (const args of [
      ['check'],
      ['backup', join(folder, 'backup.db')],
      ['suspects'],
      ['config', 'set', 'minConfidence', '0.6'],
      ['drop-source', 'links'],
    ]) {
      const { seconds, peakBytes } = await timeCommand(plainDb, args);
      row(args[0]!, UNITS.seconds(seconds), UNITS.bytes(peakBytes));
    }

    heading('A chain of a million links');
    const chain = await openRegistry(join(folder, 'chain.db'));
    row('import', UNITS.seconds(await secondsOf(() => chain.import(chainFile(CHAIN)))));
    row('explain, from end to end', UNITS.seconds(await secondsOf(() => chain.explain(chainUri(0), chainUri(CHAIN)))));
    row(
      'unlink, in the middle',
      UNITS.seconds(await secondsOf(() => chain.unlink(chainUri(CHAIN / 2), chainUri(CHAIN / 2 + 1)))),
    );
    await chain.close();
  });
}
