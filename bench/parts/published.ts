import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { OWL } from '../../src/common/vocabulary.js';
import { withScratchFolder } from '../measure.js';
import { withOxigraph } from '../peers/oxigraph.js';
import { openRegistry, timeCommand } from '../referent.js';
import { heading, row, UNITS } from '../report.js';
import { readLabelledGraphs } from '../suspects/labelled-graphs.js';
import { meanAveragePrecision, type RankingQuality, scoreRanking } from '../suspects/score-ranking.js';
import { sharedData } from '../suspects/shared-data.js';
import { compareLoads } from './peers.js';

async function suspectQuality(): Promise<number> {
  const qualities: RankingQuality[] = [];
  for (const graph of readLabelledGraphs()) {
    const registry = await openRegistry(':memory:');
    // The published figure is for the whole closure. Careful merging would hold most wrong links, and leave them unscored.
    await registry.configure({ merging: 'all' });
    await registry.import({ text: graph.statements.map(([a, b]) => `<${a}> <${OWL.sameAs}> <${b}> .\n`).join('') });
    qualities.push(scoreRanking(graph, await registry.suspects({ all: true })));
    await registry.close();
  }
  return meanAveragePrecision(qualities);
}

export function published(): Promise<void> {
  return withScratchFolder('published', async (folder) => {
    heading('Published data');
    const dbOf = (name: string): string => join(folder, `${name}.db`);
    for (const name of ['dbpedia-links', 'big-clusters', 'sssom']) {
      const { seconds, peakBytes } = await timeCommand(dbOf(name), ['import', sharedData(name)]);
      row(`Import of ${name}`, UNITS.seconds(seconds), UNITS.bytes(peakBytes));
    }
    row(
      'suspects --all on big-clusters',
      UNITS.seconds((await timeCommand(dbOf('big-clusters'), ['suspects', '--all', '--json'])).seconds),
    );
    row('Mean average precision of suspects on labelled-links', UNITS.plain(await suspectQuality()));

    heading('The DBpedia linksets as one plain file: Referent, Oxigraph, ratio');
    const file = join(folder, 'dbpedia.nt');
    const registry = await openRegistry(dbOf('dbpedia-links'));
    await pipeline(registry.export({ format: 'ntriples' }), createWriteStream(file)).finally(() => registry.close());
    const own = await timeCommand(dbOf('plain'), ['import', file]);
    await withOxigraph(file, async ({ load }) => compareLoads('Import', own, load));
  });
}
