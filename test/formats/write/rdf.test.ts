import { execFileSync } from 'node:child_process';
import { isomorphic } from 'rdf-isomorphic';
import { describe, expect, it } from 'vitest';
import { RDF_WRITE_FORMATS } from '../../../src/formats/media-types.js';
import { textToQuad } from '../../../src/formats/rdfjs.js';
import { literalText } from '../../../src/formats/term-text.js';
import { writeRdf } from '../../../src/formats/write/rdf.js';
import { NAMESPACES, OWL, RDF, XSD } from '../../../src/common/vocabulary.js';
import { describeNeeding, findProgram } from '../../support/needs.js';
import { readText } from '../read-inputs.js';
import { joined } from '../run-reader.js';

const PREFIXES = { ...NAMESPACES, ex: 'http://ex.org/', geo: 'http://geo.example/', '3d': 'http://3d.example/' };
const BATCHES = [
  [
    ['http://ex.org/a', RDF.type, 'http://ex.org/T', ''],
    ['http://ex.org/a', OWL.sameAs, 'geo:1', ''],
    ['http://ex.org/a', OWL.sameAs, 'http://geo.example/1', ''],
    ['http://ex.org/a', RDF.type, '"not a class"', ''],
    ['http://ex.org/a.', 'http://3d.example/p', literalText('"\\\n\r\t<&>é😀', { language: 'de-ch' }), ''],
    ['_:b', 'http://ex.org/p', literalText('01', { datatype: XSD.integer }), 'http://ex.org/g'],
  ],
  [],
  [
    ['_:b', 'http://xmlns.com/foaf/0.1/page', 'http://ex.org/Zürich_(a)', 'http://ex.org/g'],
    ['http://ex.org/', 'http://ex.org/p', '_:b', 'http://ex.org/h'],
    ['http://ex.org/', 'http://ex.org/p', '""', ''],
  ],
];

const write = (format, batches = BATCHES) => joined(writeRdf(format, batches, PREFIXES));

function expectWritten(format, { quads, rejected }) {
  const hasGraphs = format !== 'ntriples' && format !== 'turtle' && format !== 'rdfxml';
  const expected = BATCHES.flat().map((quad) => (hasGraphs ? quad : quad.with(3, '')));
  expect([quads.length, rejected]).toEqual([expected.length, []]);
  expect(isomorphic(quads.map(textToQuad), expected.map(textToQuad))).toBe(true);
}

describe.each(RDF_WRITE_FORMATS)('%s', (format) => {
  it('reads back as it was', async () => {
    expectWritten(format, await readText(format, await write(format)));
  });

  it('keeps a control character, or says that it cannot', async () => {
    const quad = ['e:s', 'e:p', literalText('\u0001'), ''];
    const written = write(format, [[quad]]);
    if (format === 'rdfxml') await expect(written).rejects.toThrow('a control character in the <e:p> of e:s');
    else expect((await readText(format, await written)).quads).toEqual([quad]);
  });

  it.each(['이름', 'نام', 'oraș', 'नाम', 'date\u00A0fin'])('keeps a predicate that ends in %s', async (name) => {
    const quad = ['e:s', `http://ex.org/${name}`, `"a"^^<${RDF.langString}>`, ''];
    expect((await readText(format, await write(format, [[quad]]))).quads).toEqual([quad]);
  });

  it('is valid when empty', async () => {
    expect(await readText(format, await write(format, []))).toMatchObject({ quads: [], rejected: [] });
  });

  it('gives text before it asks for the next batch', async () => {
    function* batches() {
      yield BATCHES[0];
      throw new Error('read ahead');
    }
    expect((await writeRdf(format, batches(), {}).next()).value).toContain('geo:1');
  });
});

it.each(['http://ex.org/1', 'http://ex.org/p/', `${NAMESPACES.rdf}li`])(
  'RDF/XML refuses the predicate %s',
  (predicate) =>
    expect(write('rdfxml', [[['e:s', predicate, 'e:o', '']]])).rejects.toMatchObject({ code: 'not-acceptable' }),
);

it('Turtle groups statements, and declares only the prefixes that it uses', async () => {
  expect(await write('turtle', [BATCHES[0].slice(0, 2)])).toBe(
    `@prefix ex: <http://ex.org/> .\n@prefix owl: <${NAMESPACES.owl}> .\n\nex:a a ex:T ;\n  owl:sameAs <geo:1> .\n`,
  );
});

describeNeeding('rapper', findProgram('rapper'), 'another parser', () => {
  it.each(['nquads', 'ntriples', 'turtle', 'trig', 'rdfxml'])('reads the same from %s', async (format) => {
    const input = await write(format);
    const output = execFileSync('rapper', ['-q', '-i', format, '-o', 'nquads', '-', 'http://base.example/'], { input });
    expectWritten(format, await readText('nquads', output.toString()));
  });
});
