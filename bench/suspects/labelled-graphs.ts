// The graphs and labels of Wang et al., "Refining Large Integrated Identity Graphs using the Unique Name Assumption".
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { sharedData } from './shared-data.js';

export type UriPair = [subject: string, object: string];

export interface LabelledGraph {
  name: string;
  /** N-Triples, perhaps gzipped. */
  file: string;
  statements: UriPair[];
  /** What each URI names, where that is known. */
  things: Map<string, string>;
}

function readLines(file: string): string[] {
  const bytes = readFileSync(file);
  return (file.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().split(/\r?\n/).filter(Boolean);
}

function readThings(file: string): Map<string, string> {
  const rows = readLines(file).map((line) => line.split('\t', 2) as [string, string]);
  return new Map(rows.slice(1).filter(([, thing]) => thing !== 'unknown'));
}

// Not an RDF parser, which would refuse the crawl's invalid IRIs: their links count too.
export function readStatements(file: string): UriPair[] {
  return readLines(file).map((line) => {
    const match = /^<(.*?)> <.*?> <(.*)> \./.exec(line);
    if (!match) throw new Error(`${file} has a line that is not a link: ${line}`);
    return [match[1]!, match[2]!];
  });
}

export function readLabelledGraphs(folder = sharedData('labelled-links')): LabelledGraph[] {
  return readdirSync(folder)
    .filter((entry) => entry.includes('_edges.nt'))
    .sort()
    .map((entry) => {
      const name = entry.slice(0, entry.indexOf('_'));
      const file = join(folder, entry);
      return { name, file, statements: readStatements(file), things: readThings(join(folder, `${name}.tsv`)) };
    });
}
