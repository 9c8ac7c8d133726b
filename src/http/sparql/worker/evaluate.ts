import { QueryEngine } from '@comunica/query-sparql-rdfjs-lite';
import type * as RDF from '@rdfjs/types';
import type { TextQuad } from '../../../formats/types.js';
import type { RegistrySnapshot } from '../../../registry/query/snapshot.js';
import { DEFAULT_PREFIXES } from '../../../uri/index.js';
import { GRAPH_TYPES, TABLE_TYPES } from '../media-types.js';
import type { Order } from '../messages.js';
import { notAcceptable, updateRefused } from '../refusals.js';
import { writeGraph } from '../results/graph.js';
import { TABLE_FORMATS, writeTable } from '../results/table.js';
import { resultText, resultTriple } from '../results/terms.js';
import { withinDataset } from './dataset.js';
import { mendAlgebra } from './mend-algebra.js';
import { preferUris } from './merged-query.js';
import { onDemand } from './on-demand.js';
import { parseQuery } from './parse.js';

const ROWS_PER_BATCH = 256;
/** How many recent triples are remembered, to drop repeats. A repeat that slips through does not change the graph. */
const REMEMBERED_TRIPLES = 100_000;

// This build of Comunica has no HTTP client, so nothing in a query can make it fetch.
const engine = new QueryEngine();

async function* inBatches<Item, Row>(
  items: AsyncIterable<Item>,
  rowOf: (item: Item) => Row | undefined,
): AsyncGenerator<Row[]> {
  let batch: Row[] = [];
  for await (const item of items) {
    const row = rowOf(item);
    if (row === undefined || batch.push(row) < ROWS_PER_BATCH) continue;
    yield batch;
    batch = [];
  }
  yield batch;
}

function distinctTriples(quads: AsyncIterable<RDF.Quad>): AsyncGenerator<TextQuad[]> {
  const seen = new Set<string>();
  return inBatches(quads, (quad) => {
    if (seen.size === REMEMBERED_TRIPLES) seen.clear();
    const triple = resultTriple(quad);
    return triple && seen.size < seen.add(triple.join(' ')).size ? triple : undefined;
  });
}

/** `finished` aborts once the result has been read. */
export async function evaluate(
  order: Order,
  snapshot: RegistrySnapshot,
  prefixes: Record<string, string>,
  finished: AbortSignal,
): Promise<{ mediaType: string; texts: AsyncIterable<string> | string[] }> {
  const { view, tableType, graphType } = order;
  const {
    operation,
    baseIri,
    dataset: own,
    columnOrder,
  } = parseQuery(order.query, order.baseIri, { ...DEFAULT_PREFIXES, ...prefixes });
  const dataset = order.dataset ?? own;
  const whole = snapshot.view(view, { unionDefaultGraph: true });
  const extensionFunctions = {
    ...(view === 'merged' && (await preferUris(operation, snapshot))),
    ...mendAlgebra(operation),
  };
  const result = await engine.query(operation as Exclude<Parameters<QueryEngine['query']>[0], string>, {
    sources: [onDemand(dataset ? withinDataset(whole, dataset) : whole, finished)],
    baseIRI: baseIri,
    readOnly: true,
    extensionFunctions,
  });

  if (result.resultType === 'void') throw updateRefused();
  if (result.resultType === 'quads') {
    if (!graphType) throw notAcceptable(GRAPH_TYPES);
    return { mediaType: graphType, texts: writeGraph(graphType, distinctTriples(await result.execute())) };
  }
  if (!tableType) throw notAcceptable(TABLE_TYPES);
  if (result.resultType === 'boolean') {
    return { mediaType: tableType, texts: [TABLE_FORMATS[tableType].boolean(await result.execute())] };
  }
  const variables = (await result.metadata()).variables.map(({ value }) => value);
  variables.sort((a, b) => columnOrder.indexOf(a) - columnOrder.indexOf(b));
  const rows = inBatches(await result.execute(), (bindings) => variables.map((name) => resultText(bindings.get(name))));
  return { mediaType: tableType, texts: writeTable(tableType, variables, rows) };
}
