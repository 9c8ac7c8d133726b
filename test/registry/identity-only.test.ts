import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { NAMESPACES } from '../../src/common/vocabulary.js';
import { openRegistry } from '../../src/index.js';
import { ex } from '../support/data.js';
import { describeWithSharedData, sharedData } from '../support/needs.js';

const PREFIXES = Object.entries({ ...NAMESPACES, '': ex(''), sssom: 'https://w3id.org/sssom/' })
  .map(([prefix, uri]) => `@prefix ${prefix}: <${uri}> .\n`)
  .join('');

async function imported(input, options, config = {}) {
  const registry = await openRegistry(':memory:');
  onTestFinished(() => registry.close());
  await registry.configure(config);
  const report = await registry.import(input, options);
  return { registry, report, exported: (view) => text(registry.export({ format: 'ntriples', view })) };
}
const turtle = (body) => ({ name: 'a.ttl', text: PREFIXES + body });
const lines = (exported) => exported.replace(/_:\w+/g, '_:b').split('\n').sort();

it('keeps what bears on identity, and counts the rest', async () => {
  const kept = `:a owl:sameAs :b ; owl:differentFrom :c ; a foaf:Person ; foaf:page :p ; dcterms:isReplacedBy :d ;
      owl:deprecated true ; :alias :e ; rdfs:label "A", "A"@en-GB, "A"@mul .
    [] a owl:AllDifferent ; owl:members (:a :f) .
    [] a owl:Axiom ; owl:annotatedSource :a ; owl:annotatedProperty owl:sameAs ; owl:annotatedTarget :g ; sssom:confidence 0.1 .`;
  const rest = `:a :knows :b ; a :Widget ; rdfs:comment "x" ; rdfs:label "A"@de, "A"@enm ; skos:closeMatch :h .
    [] a owl:Axiom ; owl:annotatedSource :a ; owl:annotatedProperty :knows ; owl:annotatedTarget :b .`;
  const config = { linkPredicates: [`${NAMESPACES.owl}sameAs`, ex('alias')] };
  const whole = await imported(turtle(kept), {}, config);
  const { report, exported } = await imported(turtle(kept + rest), { identityOnly: true }, config);
  expect(lines(await exported())).toEqual(lines(await whole.exported()));
  expect(report).toMatchObject({ statements: whole.report.statements, held: 1, leftOut: 10 });
});

it('keeps the labels of records that have none in English, and so holds their links', async () => {
  const people = ':ann rdfs:label "Anna Berg"@de ; owl:sameAs :x . :bo rdfs:label "Otto Ek"@de ; owl:sameAs :x .';
  const input = turtle(people.replaceAll(':x', '<http://www.wikidata.org/entity/Q1>'));
  expect((await imported(input, { identityOnly: true })).report).toMatchObject({ held: 2, leftOut: 0 });
  expect((await imported(input, { identityOnly: true, languages: ['en'] })).report.leftOut).toBe(2);
});

it.each([
  [
    ['DE', 'fr'],
    ['@de-at', '@fr'],
  ],
  [['*'], ['@de-at', '@en', '@fr']],
])('keeps labels in %j', async (languages, expected) => {
  const { exported } = await imported(turtle(':a rdfs:label "@en"@de-AT, "x"@fr, "y"@en .'), {
    identityOnly: true,
    languages,
  });
  expect((await exported()).match(/(?<=")@[\w-]+(?= \.)/g).sort()).toEqual(expected);
});

it("keeps each row's confidence", async () => {
  const input = {
    name: 'a.csv',
    text: `s,predicate,o,confidence\n${ex('a')},close,${ex('b')},1\n${ex('a')},same,${ex('c')},0.1\n`,
  };
  expect((await imported(input, { identityOnly: true })).report).toMatchObject({ statements: 1, held: 1, leftOut: 1 });
});

it('refuses languages alone', () =>
  expect(imported(turtle(''), { languages: ['de'] })).rejects.toThrow('--identity-only'));

describeWithSharedData('published records', () => {
  it('give the same links, kinds and preferred URIs as when they are imported whole', async () => {
    const documents = sharedData('documents');
    const files = readdirSync(documents, { recursive: true }).filter((name) => /\.(?:rdf|ttl|nt)$/.test(name));
    const inputs = files.map((name) => join(documents, name));
    const [whole, part] = [await imported(inputs), await imported(inputs, { identityOnly: true, languages: ['*'] })];
    const uris = [...new Set((await part.exported()).match(/(?<=> <)[^>]+(?=> \.$)|(?<=^<)[^>]+/gm))];
    const answers = async ({ registry, report }) => [
      [report.links, report.held],
      (await registry.resolveMany(uris)).map(({ preferred, kind, about }) => [preferred, kind, about]),
    ];
    expect(uris.length).toBeGreaterThan(100);
    expect(await answers(part)).toEqual(await answers(whole));
    expect(part.report.statements + part.report.leftOut).toBe(whole.report.statements);
    expect(part.report.leftOut).toBeGreaterThan(part.report.statements);
  });
});
