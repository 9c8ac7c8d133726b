// npx tsx bench/suspects-quality.ts [--cross-check] [FOLDER]
import { parseArgs } from 'node:util';
import { WEIGHTS, type SignalCode, type Weights } from '../src/identity/suspects/evidence.js';
import { seededRandom } from './data/random.js';
import { clusterGraphs } from './suspects/cluster-graphs.js';
import { readLabelledGraphs } from './suspects/labelled-graphs.js';
import { rankLinks } from './suspects/rank-links.js';
import { meanAveragePrecision, scoreRanking, type RankingQuality } from './suspects/score-ranking.js';

const CANDIDATES = 60;
const SPREAD = 3;

const { values, positionals } = parseArgs({ options: { 'cross-check': { type: 'boolean' } }, allowPositionals: true });
const graphs = readLabelledGraphs(positionals[0]);
const clusters = graphs.map(({ statements }) => clusterGraphs(statements));

const measure = (weights: Weights): RankingQuality[] =>
  graphs.map((graph, at) => scoreRanking(graph, rankLinks(clusters[at]!, weights)));

const report = (title: string, qualities: RankingQuality[]): void =>
  console.log(`${title}: ${meanAveragePrecision(qualities).toFixed(3)}`);

/** Each graph is scored with the weights that do best on the others. The shipped weights are not a candidate. */
function leaveOneOut(candidates: RankingQuality[][]): RankingQuality[] {
  return graphs.map((_, heldOut) => {
    const onOthers = candidates.map((qualities) => meanAveragePrecision(qualities.toSpliced(heldOut, 1)));
    return candidates[onOthers.indexOf(Math.max(...onOthers))]![heldOut]!;
  });
}

function crossCheck(): void {
  const codes = Object.keys(WEIGHTS) as SignalCode[];
  for (const code of codes) report(`Without ${code}`, measure({ ...WEIGHTS, [code]: 0 }));
  const random = seededRandom(1);
  const candidates = Array.from({ length: CANDIDATES }, () => {
    const weights = { ...WEIGHTS };
    for (const code of codes) weights[code] = Math.min(1, weights[code] * SPREAD ** (2 * random() - 1));
    return measure(weights);
  });
  report(`Mean over ${CANDIDATES} random weightings, each weight within ${SPREAD}x`, candidates.flat());
  report('Choosing among those, leaving one graph out at a time', leaveOneOut(candidates));
}

const qualities = measure(WEIGHTS);
console.table(Object.fromEntries(graphs.map(({ name }, at) => [name, qualities[at]])));
report('Mean average precision', qualities);
if (values['cross-check']) crossCheck();
