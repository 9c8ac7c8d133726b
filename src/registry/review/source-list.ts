import * as z from 'zod';
import { Least } from '../../collections/least.js';
import { compareText, inSlices } from '../../collections/maps.js';
import { Tuples } from '../../collections/tuples.js';
import { ReferentError } from '../../common/errors.js';
import { named, text } from '../../common/fields.js';
import { literalValue } from '../../formats/term-text.js';
import { decodeCursor, encodeCursor, pageSize } from '../cursors.js';
import { USES_PER_READ } from '../lookup/rows-of.js';
import { readOperation } from '../operations/define.js';
import { PageOptions } from '../schemas/options.js';
import type { RegistryState } from '../state/registry-state.js';
import { findTerms } from '../terms/index.js';

const USUAL_SOURCES = 1000;

const SourceSummary = z.object({ source: z.string(), statements: z.int(), links: z.int() });
export type SourceSummary = z.infer<typeof SourceSummary>;

/** Two sources can be shown under one name, so the term settles their order. */
type Source = [name: string, term: number];

const compareSources = (a: Source, b: Source): number => compareText(a[0], b[0]) || a[1] - b[1];

async function firstSources(state: RegistryState, terms: number[], count: number, after?: Source): Promise<Source[]> {
  const first = new Least(count, compareSources, after);
  for (const some of inSlices(terms, USES_PER_READ)) {
    await state.pace.run(() => state.terms.load(some));
    for (const term of some) first.add([state.policy.shownSource(literalValue(state.terms.text(term))), term]);
  }
  return first.sorted();
}

async function summarise({ statements, meanings, pace }: RegistryState, sources: Source[]): Promise<SourceSummary[]> {
  const counts = await statements.count(
    'source',
    sources.map(([, term]) => term),
  );
  const summaries: SourceSummary[] = [];
  for (const [i, [source, term]] of sources.entries()) {
    let links = 0;
    for (const contexts of inSlices(await statements.contextsWith('source', term), USES_PER_READ)) {
      await pace.run(() => meanings.loadContexts(contexts));
      const linking = contexts.filter((id) => meanings.ofContext(id).relation === 'link');
      links += await statements.totalIn(linking);
    }
    summaries.push({ source, statements: counts[i]!, links });
  }
  return summaries;
}

const allSources = async ({ statements }: RegistryState): Promise<number[]> => [
  ...(await statements.countAll('source')).keys(),
];

/** In any graph. */
async function sourcesStating(state: RegistryState, statement: (string | undefined)[]): Promise<number[]> {
  if (statement.includes(undefined))
    throw new ReferentError('invalid-argument', 'Give "subject", "predicate" and "object" together.');
  const [subject, predicate, object] = await findTerms(
    state,
    statement.map((term) => state.policy.expand(term!)),
  );
  if (!subject || !object) return [];
  const { statements } = state;
  const contexts = await statements.loadContexts(
    await statements.bySubject.withPairs(Tuples.of(Int32Array.of(subject, object, 0))),
  );
  return contexts.map((id) => statements.context(id)).flatMap((one) => (one.predicate === predicate ? one.source : []));
}

const description = 'Without the token, a source that is a file path shows only its last segment.';

export const sources = readOperation({
  tag: 'Review',
  summary: 'Every source, with its counts',
  description,
  input: {},
  result: z.array(SourceSummary),
  run: async (state) => summarise(state, await firstSources(state, await allSources(state), Infinity)),
});

export const sourcePage = readOperation({
  tag: 'Review',
  summary: 'The sources of the registry, or of one statement, with their counts',
  description,
  input: {
    subject: text(
      'With `predicate` and `object`: only the sources of this statement, spelt as it was asserted',
    ).optional(),
    predicate: text('See `subject`').optional(),
    object: text('See `subject`').optional(),
    ...PageOptions.shape,
  },
  result: named('SourcePage', z.object({ sources: z.array(SourceSummary), next: z.string().optional() })),
  async run(state, { subject, predicate, object, cursor, limit }) {
    const size = pageSize(limit, USUAL_SOURCES);
    const statement = [subject, predicate, object];
    const terms = await (statement.some(Boolean) ? sourcesStating(state, statement) : allSources(state));
    const found = await firstSources(state, terms, size + 1, decodeCursor<Source>(cursor, ['', 0]));
    const page = await summarise(state, found.slice(0, size));
    return { sources: page, ...(found.length > size && { next: encodeCursor(...found[size - 1]!) }) };
  },
});
