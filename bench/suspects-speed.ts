// npx tsx bench/suspects-speed.ts
import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { extract } from 'tar-stream';
import type { ClusterGraph } from '../src/identity/suspect-types.js';
import { reviewCluster } from '../src/identity/suspects/review-cluster.js';
import { chainFile, clusterFile, linksFile } from './generate.js';
import { clusterGraphs } from './suspects/cluster-graphs.js';
import { readStatements } from './suspects/labelled-graphs.js';
import { sharedData } from './suspects/shared-data.js';

async function bigClusters(): Promise<ClusterGraph[]> {
  const archive = extract();
  createReadStream(sharedData('big-clusters', 'large.tar.gz')).pipe(createGunzip()).pipe(archive);
  const clusters: ClusterGraph[] = [];
  for await (const entry of archive) {
    const rows = parse(await text(entry), { from_line: 2, relax_quotes: true, relax_column_count: true });
    clusters.push(...clusterGraphs(rows.map(([subject = '', object = '']) => [subject, object])));
  }
  return clusters;
}

function time(title: string, clusters: ClusterGraph[]): void {
  const start = performance.now();
  const links = clusters.reduce((sum, cluster) => sum + reviewCluster(cluster).links.length, 0);
  const seconds = (performance.now() - start) / 1000;
  console.log(`${title}: ${clusters.length} clusters, ${links} links, ${seconds.toFixed(1)} s`);
}

const generated = (file: string): ClusterGraph[] => clusterGraphs(readStatements(file));

time('Big clusters of sameAs.cc', await bigClusters());
time('Ordinary clusters', generated(linksFile(200_000)));
time('200,000 members', generated(clusterFile(200_000)));
time('A chain', generated(chainFile(1_000_000)));
