import { createReadStream, createWriteStream, readFileSync, writeFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Duplex, Writable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { parse as csvParser } from 'csv-parse';
import createProcessor from 'jsonld';
import { StreamParser, StreamWriter } from 'n3';
import { RdfXmlParser } from 'rdfxml-streaming-parser';
import { inSlices } from '../../src/collections/maps.js';
import { linksFile, mixedFile } from '../generate.js';
import { linkFiles, type LinkFormat } from '../link-files.js';
import { withScratchFolder } from '../measure.js';
import { openRegistry, timeCommand } from '../referent.js';
import { compare, heading, row, secondsOf, UNITS } from '../report.js';

const LINKS_PER_SMALL_FILE = 50;

async function importSeconds(folder: string, input: string): Promise<number> {
  const registry = await openRegistry(join(folder, `${performance.now()}.db`));
  return secondsOf(() => registry.import(input, { strict: true })).finally(() => registry.close());
}

async function* expandJsonLd(text: AsyncIterable<string>): AsyncGenerator<object> {
  yield* await createProcessor().expand((await json(text)) as object);
}

const parseSeconds = (file: string, parser: Duplex): Promise<number> =>
  secondsOf(() =>
    pipeline(
      createReadStream(file, 'utf8'),
      parser,
      new Writable({ objectMode: true, write: (_item, _, done) => done() }),
    ),
  );

export function readers(links: number): Promise<void> {
  return withScratchFolder('formats', async (folder) => {
    heading(
      `Import of ${links.toLocaleString('en')} links, twice its parser alone plus the import of N-Triples, ratio`,
    );
    const files = await linkFiles(folder, links);
    const parsers: [LinkFormat, Duplex][] = [
      ['turtle', new StreamParser()],
      ['jsonld', Duplex.from(expandJsonLd)],
      ['csv', csvParser()],
      ['sssom', csvParser({ delimiter: '\t', comment: '#', comment_no_infix: true })],
      ['rdfxml', new RdfXmlParser()],
      ['beacon', csvParser({ delimiter: '|', skip_empty_lines: true, comment: '#', comment_no_infix: true })],
      ['alignment', new RdfXmlParser()],
    ];
    await importSeconds(folder, files.ntriples);
    const store = await importSeconds(folder, files.ntriples);
    for (const [format, parser] of parsers) {
      const file = files[format];
      compare(format, 'seconds', await importSeconds(folder, file), 2 * (await parseSeconds(file, parser)) + store);
    }
    const lines = readFileSync(files.ntriples, 'utf8').trimEnd().split('\n');
    const parts = [...inSlices(lines, LINKS_PER_SMALL_FILE)];
    await mkdir(join(folder, 'parts'));
    for (const [i, part] of parts.entries()) await writeFile(join(folder, 'parts', `${i}.nt`), `${part.join('\n')}\n`);
    compare(
      `${parts.length} small files, against one`,
      'seconds',
      await importSeconds(folder, join(folder, 'parts')),
      store,
    );
  });
}

export function writers(links: number): Promise<void> {
  return withScratchFolder('formats', async (folder) => {
    heading(`Writing from ${links.toLocaleString('en')} links with labels and types: time, peak memory`);
    const [db, output] = [join(folder, 'mixed.db'), join(folder, 'output')];
    await timeCommand(db, ['import', mixedFile(links)]);
    for (const flags of [
      '--format nquads',
      '--format turtle',
      '--format jsonld',
      '--format rdfxml',
      '--view canonical',
      '--view merged',
      '--view equivalences',
      '--format sssom',
    ]) {
      const { seconds, peakBytes } = await timeCommand(db, ['export', ...flags.split(' ')], output);
      row(`export ${flags}`, UNITS.seconds(seconds), UNITS.bytes(peakBytes));
    }
    const candidates = await timeCommand(db, ['candidates', '--limit', '20']);
    row('candidates', UNITS.seconds(candidates.seconds), UNITS.bytes(candidates.peakBytes));
    // Links keep their ends, so under another predicate every subject and object has to be looked up.
    const data = join(folder, 'data.nt');
    writeFileSync(data, readFileSync(linksFile(links), 'utf8').replaceAll('owl#sameAs', 'owl#seeing'));
    const { seconds, peakBytes } = await timeCommand(db, ['rewrite', data], output);
    const format = 'N-Triples';
    const n3 = await secondsOf(() =>
      pipeline(
        createReadStream(data),
        new StreamParser({ format }),
        new StreamWriter({ format }),
        createWriteStream(output),
      ),
    );
    compare('rewrite, against parsing and writing with n3', 'seconds', seconds, n3);
    row('rewrite: peak memory', UNITS.bytes(peakBytes));
  });
}
