import { expect, it } from 'vitest';
import { readAlignment } from '../../../src/formats/read/alignment.js';
import { runReader } from '../run-reader.js';

const NAMESPACE = 'http://knowledgeweb.semanticweb.org/heterogeneity/alignment';
const ENDS = '<entity1 rdf:resource="&a;1"/><entity2 rdf:resource="&a;2"/>';
const LINK = 'http://a.org/1 owl:sameAs http://a.org/2';

const alignment = (cells, namespace = NAMESPACE) => `<!DOCTYPE rdf:RDF [<!ENTITY a "http://a.org/">]>
<rdf:RDF xmlns="${namespace}" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:e="http://ns.inria.org/edoal/1.0/#">
<Alignment><onto1><Ontology rdf:about="http://a.org/"/></onto1>
${cells.map((cell) => `<map><Cell>${cell}</Cell></map>`).join('\n')}
</Alignment></rdf:RDF>`;
const read = (text) => runReader(readAlignment, text, { name: 'a.rdf', base: 'http://base.org/a.rdf' });

it.each([NAMESPACE, `${NAMESPACE}#`])('reads an = cell in %s as a link with its measure', async (namespace) => {
  const cells = [`${ENDS}<measure rdf:datatype="xsd:float"> .4 </measure><relation>=</relation>`];
  expect(await read(alignment(cells, namespace))).toMatchObject({
    statements: [LINK],
    weights: [{ confidence: 0.4, disputed: false }],
    notices: [],
  });
});

it('never makes a link of another relation', async () => {
  const cells = ['&lt;', '<![CDATA[>]]>', '%', 'InstanceOf', '%'].map((sign) => `${ENDS}<relation>${sign}</relation>`);
  expect(await read(alignment(cells))).toMatchObject({
    statements: ['http://a.org/1 skos:broadMatch http://a.org/2', 'http://a.org/1 skos:narrowMatch http://a.org/2'],
    notices: [expect.stringContaining('3 cells (the first on line 6)')],
  });
});

it('reads named EDOAL entities, and passes over expressions', async () => {
  const named = (id) => `<e:Class rdf:about="&a;${id}"/>`;
  const cell = (second) => `<entity1>${named(1)}</entity1><entity2>${second}</entity2><relation>Equivalence</relation>`;
  const cells = [cell(named(2)), cell(`<e:Class><e:not>${named(3)}</e:not></e:Class>`)];
  expect(await read(alignment(cells))).toMatchObject({
    statements: [LINK],
    notices: [expect.stringContaining('expression')],
  });
});

it.each([
  [ENDS, /no relation/],
  [`${ENDS}<relation>=</relation><measure>87</measure>`, /measure/],
  [`${ENDS}<relation>%</relation><relation>=</relation>`, /relation twice/],
  ['<entity1 rdf:resource=""/><entity2 rdf:resource="&a;2"/><relation>=</relation>', /no entity1/],
  ['<entity1 rdf:resource="&a;a b"/><entity2 rdf:resource="&a;2"/><relation>=</relation>', /space/i],
])('rejects %s and reads on', async (cell, reason) => {
  expect(await read(alignment([cell, `${ENDS}<relation>=</relation>`]))).toMatchObject({
    statements: [LINK],
    rejected: [{ line: 4, reason: expect.stringMatching(reason) }],
  });
});

it('rejects a path from the root in a saved file, which other sites would share', async () => {
  const ends = ['xml:base="/" rdf:resource="#me"', 'rdf:resource="/me"'];
  const cells = ends.map((end) => `<entity1 ${end}/><entity2 rdf:resource="&a;2"/><relation>=</relation>`);
  for (const cell of cells) {
    const saved = await runReader(readAlignment, alignment([cell]), { name: 'a.rdf', base: 'file:///data/a.rdf' });
    expect(saved).toMatchObject({ statements: [], rejected: [{ line: 4 }] });
  }
  expect((await read(alignment(cells))).statements).toHaveLength(2);
});

it('refuses a truncated file, and other XML', async () => {
  await expect(read(alignment([]).slice(0, -10))).rejects.toThrow('cut short');
  await expect(read('<html/>')).rejects.toThrow('no Alignment');
});
