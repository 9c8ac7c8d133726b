import * as z from 'zod';
import { TextPool } from '../../collections/text-pool.js';
import { ReferentError } from '../../common/errors.js';
import { callback, checked, signal, text } from '../../common/fields.js';
import { isRdfWriteFormat, WRITE_FORMATS, writeFormatOf } from '../../formats/media-types.js';
import { axiomsOf } from '../../formats/sssom/write-axioms.js';
import type { Pair } from '../../formats/tables/pair-writers.js';
import { isBlank } from '../../formats/term-text.js';
import type { TextQuad } from '../../formats/types.js';
import { writeRdf } from '../../formats/write/rdf.js';
import { NAMESPACES } from '../../common/vocabulary.js';
import type { RegistryState } from '../state/registry-state.js';
import { clustersOf } from '../lookup/locate.js';
import { select } from '../query/select.js';
import { mustFindSource } from '../curation/sources.js';
import { quadsOf, type StatementView } from '../query/views.js';
import { EXPORT_VIEWS } from '../types.js';
import { equivalenceQuads } from './equivalence-quads.js';
import { annotatedMappings } from './stored-mappings.js';

export const ExportOptions = z.strictObject({
  format: text(`One of ${WRITE_FORMATS.join(', ')}, or its extension or media type; \`nquads\` by default`).optional(),
  view: z.enum(EXPORT_VIEWS).describe('`asserted` by default, and `equivalences` for a format of pairs').optional(),
  source: text("Only this source's statements, or the equivalences of the URIs that it mentions").optional(),
  /** Called first, with the feed's cursor for the state that is exported. */
  onCursor: callback<string>(),
  signal,
});
export type ExportOptions = z.infer<typeof ExportOptions>;

async function* allPairs(state: RegistryState): AsyncGenerator<Pair[]> {
  for await (const clusters of state.clusters.all()) {
    const pairs: Pair[] = [];
    for (const cluster of clusters) {
      const { uris } = cluster.extras.pages ? await state.clusters.allMembers(cluster) : cluster;
      for (const uri of uris) if (uri !== cluster.preferred) pairs.push([uri, cluster.preferred]);
    }
    if (pairs.length > 0) yield pairs;
  }
}

async function* pairsOfSource(state: RegistryState, source: number): AsyncGenerator<Pair[]> {
  const visited = new Uint8Array(state.terms.nextId);
  const listed = new TextPool();
  for await (const batch of select(state, { source })) {
    const ends = [...batch.column(0), ...batch.column(1)].filter((term) => !visited[term] && (visited[term] = 1));
    await state.nodes.loadNodes(ends);
    await state.terms.load(ends);
    const pairs: Pair[] = [];
    (await clustersOf(state, ends)).forEach((cluster, i) => {
      const uri = state.canonicalOf(ends[i]!);
      if (!cluster || isBlank(uri) || uri === cluster.preferred) return;
      if (listed.size === listed.addText(uri)) pairs.push([uri, cluster.preferred]);
    });
    if (pairs.length > 0) yield pairs;
    state.trim();
  }
}

/** The statements, and then an axiom for each that has a confidence, a dispute or other slots. */
async function* withAxioms(
  state: RegistryState,
  name: StatementView,
  selection: { source?: number; ignoreGraphs: boolean },
): AsyncGenerator<TextQuad[]> {
  yield* quadsOf(state, name, selection);
  yield* axiomsOf(annotatedMappings(state, name, selection));
}

export async function* exportText(state: RegistryState, given?: ExportOptions): AsyncGenerator<string> {
  const options = checked(ExportOptions, given);
  const format = writeFormatOf(options.format ?? 'nquads');
  const name = options.view ?? (!isRdfWriteFormat(format) ? 'equivalences' : 'asserted');
  if (!isRdfWriteFormat(format) && name !== 'equivalences' && !(format === 'sssom' && name === 'asserted')) {
    const views = format === 'sssom' ? 'equivalences and asserted views' : 'equivalences view';
    throw new ReferentError('invalid-argument', `${format} holds pairs of URIs, so it can only show the ${views}.`);
  }
  const [context] = options.source === undefined ? [] : (await mustFindSource(state, options.source)).contexts;
  const source = context === undefined ? undefined : state.statements.context(context).source;
  options.onCursor?.(String(state.counters.lastChange));
  const pairs = (): AsyncIterable<Pair[]> => (source === undefined ? allPairs(state) : pairsOfSource(state, source));
  if (format === 'sssom') {
    const { assertedTable, equivalencesTable } = await import('./export-sssom.js');
    return yield* name === 'asserted' ? assertedTable(state, source) : equivalencesTable(state, pairs);
  }
  if (!isRdfWriteFormat(format)) {
    const { writePairs } = await import('../../formats/tables/pair-writers.js');
    return yield* writePairs(format, pairs());
  }
  const ignoreGraphs = format === 'ntriples' || format === 'turtle';
  yield* writeRdf(
    format,
    name === 'equivalences'
      ? equivalenceQuads(state.policy.rules, pairs(), source === undefined)
      : withAxioms(state, name, { source, ignoreGraphs }),
    NAMESPACES,
  );
}
