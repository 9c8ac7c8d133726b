import fc from 'fast-check';
import { expect, it } from 'vitest';
import { batchQuads } from '../../../src/formats/batch-quads.js';
import { BatchBuilder } from '../../../src/formats/read/batch-builder.js';
import { LineParser } from '../../../src/formats/read/lines/line-parser.js';
import { PlainLines } from '../../../src/formats/read/lines/plain-lines.js';
import { NOT_PLAIN } from '../../../src/formats/read/lines/plain-terms.js';
import { RespelledLines } from '../../../src/formats/read/lines/respelled-lines.js';
import { MAX_URI_LENGTH } from '../../../src/uri/index.js';
import { RDF, XSD } from '../../../src/common/vocabulary.js';

function scanned(line, hasGraphs = true) {
  const bytes = Buffer.concat([Buffer.from(line), Buffer.from('\n')]);
  const bounds = new Int32Array(8);
  const respelled = new RespelledLines(bytes, hasGraphs);
  const isTaken =
    new PlainLines(bytes, hasGraphs).scan(0, bounds, 0) !== NOT_PLAIN || respelled.scan(0, bytes.length - 1, bounds, 0);
  return isTaken ? batchQuads({ count: 1, bytes: Buffer.concat([bytes, respelled.copies]), bounds }) : undefined;
}

function parsed(line, hasGraphs) {
  const builder = new BatchBuilder({ name: 'data', hooks: { reject() {} } });
  new LineParser(hasGraphs ? 'N-Quads' : 'N-Triples', 'data', builder).parse(line, 1, false);
  return builder.flush().flatMap(batchQuads);
}

const mostly = (usual, odd) => fc.oneof({ arbitrary: usual, weight: 15 }, { arbitrary: odd, weight: 1 });
const oneOf = (...values) => fc.constantFrom(...values);
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));
const several = (unit) => fc.array(unit, { maxLength: 5 }).map((texts) => texts.join(''));

const oddCharacter = fc.oneof(
  fc.string({ unit: 'binary-ascii', minLength: 1, maxLength: 1 }),
  fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
  oneOf(...'#%\u009f\u00a0\u2028\ud7ff\ue000\ufeff\ufffd\u{10ffff}', '%4', '%zz', '\\u0041', "\\'", '\\'),
);
const escape = mostly(
  oneOf('\\u00E9', '\\u6771', '\\u07ff', '\\U000000e9'),
  oneOf(...['0022', '0080', 'D83D', 'FFFE', '00e', '00G9'].map((hex) => `\\u${hex}`), '\\U0001F600', '\\U00110000'),
);
const iri = joined(
  mostly(
    oneOf('<http://', '<https://', '<urn:'),
    oneOf('<HTTP://', '<http:/', '<httpx://', '<ftp://', '<a:', '<:', '<'),
  ),
  mostly(oneOf('ex.org/', 'A-1.b/', 'a?', 'a#'), oneOf('', 'a', 'a:80/', 'a:b/', 'u:p@a/', 'ü.de/', '[::1]/', 'a%/')),
  several(mostly(fc.oneof(oneOf('abc', '/', '?', ':@', "(')", '%C3%a9', 'é', '東', '.'), escape), oddCharacter)),
  oneOf('>'),
);
const blank = joined(oneOf('_:'), several(mostly(oneOf('b', '0', '_', '-'), oneOf('.', ':', 'é', '\\u00E9'))));
const literal = joined(
  oneOf('"'),
  several(
    mostly(
      fc.oneof(oneOf('text ', '@Ab', 'u00E9', 'é', '😀', '\\n', '\\"', '\\\\', '\\b\\f\\t\\r', '<>#'), escape),
      oddCharacter,
    ),
  ),
  oneOf('"'),
  fc.oneof(
    oneOf('', '@en', '@en-gb', '@EN', '@de-1996', '@en-', '@en--ltr', '@1', '@', '^^', '^'),
    oneOf(XSD.string, XSD.integer, RDF.langString, `http://a/${XSD.string}`).map((type) => `^^<${type}>`),
    joined(oneOf('^^'), iri),
  ),
);
const space = mostly(oneOf(' '), oneOf('', '\t', '  '));
const resource = mostly(fc.oneof(iri, iri, blank), literal);
const text = joined(
  ...[oneOf('', '', ' '), resource, space, mostly(iri, resource), space, fc.oneof(resource, literal), space],
  fc.oneof(oneOf(''), oneOf(''), joined(resource, space)),
  mostly(oneOf('.', '. '), oneOf('', '..', '. # note', '. x')),
);
const damage = fc.option(fc.tuple(fc.nat(), fc.nat(255)), { freq: 2 });

it('gives what n3 gives for every line that it takes', () => {
  let taken = 0;
  const agrees = (written, change, hasGraphs) => {
    const line = Buffer.from(written);
    if (change) line[change[0] % line.length] = change[1];
    const quads = line.includes('\n') || line.includes('\r') ? undefined : scanned(line, hasGraphs);
    if (!quads) return;
    taken++;
    expect(quads).toEqual(parsed(line, hasGraphs));
  };
  fc.assert(fc.property(text, damage, fc.boolean(), agrees), { seed: 20240607, numRuns: 20_000 });
  expect(taken).toBeGreaterThan(1000);
}, 60_000);

it.each([
  '<https://ex.org/Z%C3%BCrich?a=b#c>',
  '<http://ex.org/東京>',
  '<urn:isbn:0451450523>',
  '_:b0',
  '"a \\"b\\" ü 😀"@de-ch',
  `"1"^^<${XSD.integer}>`,
])('takes the object %s', (object) => {
  expect(scanned(`<http://ex.org/s> <http://ex.org/p> ${object} .`)[0][2]).toBe(object.replace(/^<(.*)>$/, '$1'));
});

it('takes escapes and a language tag with capitals', () => {
  expect(scanned('<a:x\\u00E9> <a:b> "@A \\\\u00E9 \\u6771\\U0001F600"@de-CH .')).toEqual([
    ['a:xé', 'a:b', '"@A \\\\u00E9 東😀"@de-ch', ''],
  ]);
});

it.each([
  ['overlong', [0xe0, 0x82, 0xa9]],
  ['a surrogate', [0xed, 0xa0, 0x80]],
  ['past U+10FFFF', [0xf4, 0x90, 0x80, 0x80]],
  ['unfinished', [0xe2, 0x82]],
])('leaves UTF-8 that is %s', (_, bytes) => {
  expect(scanned(Buffer.from([...Buffer.from('_:s <http://a/p> "'), ...bytes, ...Buffer.from('" .')]))).toBeUndefined();
});

it('leaves an IRI that is too long to store', () => {
  expect(scanned(`_:s <http://a/p> <http://a/${'x'.repeat(MAX_URI_LENGTH)}> .`)).toBeUndefined();
});
