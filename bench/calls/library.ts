import type { Registry } from '../../src/index.js';
import { openRegistry } from '../referent.js';
import { medianMs } from '../report.js';
import { type Asked, freshUri, oneLink, type Subject, type Timings } from './subject.js';

const CALLS: Record<string, (registry: Registry, asked: Asked) => Promise<unknown>> = {
  resolve: (registry, { uri }) => registry.resolve(uri),
  'resolve, a miss': (registry, { uri }) => registry.resolve(`${uri}-unknown`),
  resolveId: (registry, { id }) => registry.resolveId(id!),
  describe: (registry, { uri }) => registry.describe(uri),
  explain: (registry, { uri, other }) => registry.explain(uri, other),
  'search by URI prefix': (registry, { uri }) => registry.search(uri.slice(0, -2)),
  'search by label': (registry, { label }) => registry.search(label),
  'suspects of one cluster': (registry, { uri }) => registry.suspects({ uri }),
  stats: (registry) => registry.stats(),
  'a page of clusters': (registry) => registry.clusters(),
  'a page of conflicts': (registry) => registry.conflicts(),
  sources: (registry) => registry.sources(),
  'link to a new URI': (registry, asked) => registry.link(asked.uri, freshUri(asked)),
  'unlink, which splits': (registry, asked) => registry.unlink(asked.uri, freshUri(asked)),
  register: (registry, { uri }) => registry.register({ uri, kind: 'thing', label: 'Registered' }),
  unregister: (registry, { uri }) => registry.unregister(uri),
  prefer: (registry, { uri }) => registry.prefer(uri),
  'import of one link': (registry, asked) => registry.import({ text: oneLink(asked) }, { source: asked.uri }),
  'dropSource of that': (registry, { uri }) => registry.dropSource(uri),
  'a page of changes': (registry) => registry.changes({ limit: 20 }),
};

export async function timeLibrary({ db, asked }: Subject): Promise<Timings> {
  const registry = await openRegistry(db);
  const timings: Timings = new Map();
  for (const [name, call] of Object.entries(CALLS)) {
    timings.set(name, await medianMs(asked.length, (round) => call(registry, asked[round]!)));
  }
  await registry.close();
  return timings;
}
