import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NAMESPACES, OWL } from '../src/common/vocabulary.js';
import { linksFile } from './generate.js';
import { timeCommand } from './referent.js';

const ALIGNMENT = 'http://knowledgeweb.semanticweb.org/heterogeneity/alignment#';

export type LinkFormat = 'ntriples' | 'turtle' | 'jsonld' | 'csv' | 'sssom' | 'rdfxml' | 'beacon' | 'alignment';

const asRdfXml = (body: string[]): string =>
  `<rdf:RDF xmlns:rdf="${NAMESPACES.rdf}" xmlns:owl="${NAMESPACES.owl}" xmlns="${ALIGNMENT}">\n${body.join('\n')}\n</rdf:RDF>`;

const asBeacon = (pairs: string[][]): string =>
  `#FORMAT: BEACON\n#RELATION: ${OWL.sameAs}\n\n${pairs.map(([a, b]) => `${a}||${b}\n`).join('')}`;

/** The links of `linksFile` in each format, as files in a folder. */
export async function linkFiles(folder: string, links: number): Promise<Record<LinkFormat, string>> {
  const [db, ntriples] = [join(folder, 'source.db'), linksFile(links)];
  await timeCommand(db, ['import', ntriples]);
  const lines = readFileSync(ntriples, 'utf8').trimEnd().split('\n');
  const pairs = lines.map((line) => line.replaceAll('&', '&amp;').slice(1, -3).split(`> <${OWL.sameAs}> <`));
  const exported = async (name: string, format: string): Promise<string> => {
    await timeCommand(db, ['export', '--format', format], join(folder, name));
    return join(folder, name);
  };
  const written = (name: string, content: string): string => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const descriptions = pairs.map(
    ([a, b]) => `<rdf:Description rdf:about="${a}"><owl:sameAs rdf:resource="${b}"/></rdf:Description>`,
  );
  const cells = pairs.map(
    ([a, b]) =>
      `<map><Cell><entity1 rdf:resource="${a}"/><entity2 rdf:resource="${b}"/><relation>=</relation><measure>1</measure></Cell></map>`,
  );
  return {
    ntriples,
    turtle: await exported('links.ttl', 'turtle'),
    jsonld: await exported('links.jsonld', 'jsonld'),
    csv: await exported('links.csv', 'csv'),
    sssom: await exported('links.sssom.tsv', 'sssom'),
    rdfxml: written('links.rdf', asRdfXml(descriptions)),
    beacon: written('links.txt', asBeacon(pairs)),
    alignment: written('cells.rdf', asRdfXml(['<Alignment>', ...cells, '</Alignment>'])),
  };
}
