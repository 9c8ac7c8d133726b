import { describe, expect, it } from 'vitest';
import { readRdfXml } from '../../../src/formats/read/rdfxml.js';
import { endless, runReader } from '../run-reader.js';

const XMLNS = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:e="e:"';
const START = `<rdf:RDF ${XMLNS}><rdf:Description rdf:about="e:s">`;
const about = (properties) => `${START}${properties}</rdf:Description></rdf:RDF>`;
const withEntities = (declarations, text) => `<!DOCTYPE rdf:RDF [${declarations}]>${about(`<e:p>${text}</e:p>`)}`;
const read = (input, more = {}) => runReader(readRdfXml, input, { name: 'd.rdf', ...more });
const statementsOf = async (input, more) => (await read(input, more)).statements;

it('rejects an rdf:about on a property', async () => {
  const { rejected } = await read(about('<e:p rdf:about="e:o"/>'));
  expect(rejected).toMatchObject([{ reason: expect.stringContaining('rdf:resource'), text: 'rdf:about="e:o"' }]);
});

describe('text', () => {
  const declaring = (encoding) => `<?xml version="1.0" encoding="${encoding}"?>${about('<e:p>Zürich</e:p>')}`;

  it.each([
    ['UTF-8', Buffer.from(`\uFEFF${declaring('UTF-8')}`)],
    ['ISO-8859-1', Buffer.from(declaring('ISO-8859-1'), 'latin1')],
    ['UTF-16LE', Buffer.from(`\uFEFF${declaring('UTF-16')}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\uFEFF${declaring('UTF-16')}`, 'utf16le').swap16()],
  ])('is read in %s, however it is split', async (_, bytes) => {
    expect(await statementsOf(bytes, { chunkSize: 1 })).toEqual(['e:s e:p "Zürich"']);
  });

  it('is refused in an unknown encoding, or not in the declared one', async () => {
    await expect(read(declaring('EBCDIC-X'))).rejects.toThrow('EBCDIC-X');
    await expect(read(Buffer.from(declaring('UTF-8'), 'latin1'))).rejects.toThrow(/UTF-8/i);
  });

  it('is whole across CDATA and comments', async () => {
    expect(await statementsOf(about('<e:p>a<![CDATA[<b>]]>c<!-- x -->d</e:p>'))).toEqual(['e:s e:p "a<b>cd"']);
  });

  it('stays escaped in an XML literal, which declares its namespaces', async () => {
    const [statement] = await statementsOf(about('<e:p rdf:parseType="Literal">&lt;<e:b z="&amp;" a="1"/></e:p>'));
    expect(statement).toBe(
      String.raw`e:s e:p "&lt;<e:b xmlns:e=\"e:\" a=\"1\" z=\"&amp;\"></e:b>"^^<http://www.w3.org/1999/02/22-rdf-syntax-ns#XMLLiteral>`,
    );
  });
});

describe('statements', () => {
  it.each([
    ['<e:p rdf:resource="http://ex.org/a/../b"/>', ['e:s e:p http://ex.org/a/../b']],
    ['<e:p rdf:resource="b" xml:base="http://ex.org/a"/>', ['e:s e:p http://ex.org/b']],
    ['<e:p resource="e:o"/>', ['e:s e:p e:o']],
    ['<e:p rdf:resource="e:o" rdf:type="e:T"/>', ['e:s e:p e:o', 'e:o rdf:type e:T']],
    ['<e:p e:q="v" rdf:nodeID="n" xml:lang="EN"/>', ['e:s e:p _:bn', '_:bn e:q "v"@en']],
  ])('reads %s', async (property, expected) => {
    expect(await statementsOf(about(property))).toEqual(expected);
  });

  it('reads a node element as the root', async () => {
    expect(await statementsOf(`<e:T ${XMLNS} rdf:about="e:s" e:p="v"/>`)).toEqual(['e:s rdf:type e:T', 'e:s e:p "v"']);
  });

  it('labels blank nodes alike on every read, and keeps named ones apart from the others', async () => {
    const text = about('<e:p rdf:parseType="Resource"/><e:p rdf:nodeID="a1"/><e:q rdf:nodeID="a1"/>');
    const expected = ['e:s e:p _:a1', 'e:s e:p _:ba1', 'e:s e:q _:ba1'];
    expect([await statementsOf(text), await statementsOf(text)]).toEqual([expected, expected]);
  });

  it.each([
    '<e:p rdf:resource="http://ex.org/a b"/>',
    '<e:p rdf:resource="http://ex.org/%zz"/>',
    '<e:p rdf:resource="relative"/>',
    '<e:p rdf:resource="_:b0"/>',
    '<e:p rdf:resource="http://me:secret@ex.org/"/>',
    '<e:p rdf:datatype="no type">1</e:p>',
    '<e:p xml:lang="en_US">1</e:p>',
    '<p>1</p>',
    'stray text',
  ])('rejects %s with its line, and reads on', async (property) => {
    const result = await read(about(`\n${property}<e:q>kept</e:q>`));
    expect(result).toMatchObject({ statements: ['e:s e:q "kept"'], rejected: [{ file: 'd.rdf', line: 2 }] });
    expect(JSON.stringify(result)).not.toContain('secret');
  });

  it.each([
    [`${START}\n<e:p>1</e:p>`, /line 2.*cut short/],
    ['', /cut short/],
    [about('\n<e:p>a & b;</e:p>'), /line 2.*not well formed/],
    [about('\n<e:p rdf:resource="e:o" rdf:nodeID="n"/>'), /line 2.*not valid/],
    [about('<e:p rdf:parseType="Triple"/>'), /triple terms/],
    ['<catalog><book/></catalog>', /not RDF\/XML/],
  ])('refuses %j', async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});

describe('entities', () => {
  it('expand, within each other too', async () => {
    const declarations = `<!-- <!ENTITY a "no"> --><!ENTITY a "it's"><!ENTITY b '&a; &#233;&amp;'><!ENTITY c "">`;
    expect(await statementsOf(withEntities(declarations, '&b;&c;'))).toEqual([`e:s e:p "it's é&"`]);
  });

  it('are never fetched', async () => {
    await expect(read(withEntities('<!ENTITY x SYSTEM "other.xml">', '&x;'))).rejects.toThrow('fetches nothing');
    expect(await statementsOf(`<!DOCTYPE rdf:RDF SYSTEM "rdf.dtd">${about('<e:p>1</e:p>')}`)).toEqual(['e:s e:p "1"']);
  });
});

describe('limits', () => {
  const levels = Array.from({ length: 10 }, (_, level) => `<!ENTITY e${level + 1} "${`&e${level};`.repeat(10)}">`);

  it.each([
    ['exponential entities', withEntities(`<!ENTITY e0 "ha">${levels.join('')}`, '&e10;')],
    ['a long entity used often', withEntities(`<!ENTITY a "${'x'.repeat(50_000)}">`, '&a;'.repeat(50_000))],
    ['an entity inside itself', withEntities('<!ENTITY a "&a;">', '&a;')],
    ['endless nesting', endless(START, '<e:p rdf:parseType="Resource">')],
    ['endless text', endless(`${START}<e:p>`, 'x')],
    ['an endless attribute', endless(`${START}<e:p e:q="`, 'x')],
    ['an endless XML literal', endless(`${START}<e:p rdf:parseType="Literal">`, `<b>${'x'.repeat(999)}</b>`)],
  ])('stop %s', async (_, input) => {
    await expect(read(input)).rejects.toMatchObject({ code: 'limit-exceeded' });
  });
});
