import { describe, expect, it } from 'vitest';
import { readPairs } from '../../../src/formats/tables/pairs-reader.js';
import { endless, runReader } from '../run-reader.js';

const [A, B, C, D] = ['a', 'b', 'c', 'd'].map((name) => `http://ex.org/${name}`);
const BOTH = [`${A} owl:sameAs ${B}`, `${C} owl:sameAs ${D}`];
const read = (input, options = {}, more = {}) => runReader(readPairs, input, { name: 'p.csv', options, ...more });

describe('pairs as people save them', () => {
  it.each([
    ['no header', `${A},${B}\n${C},${D}`],
    ['a header', `left,right\n${A},${B}\n${C},${D}\n`],
    ['a byte order mark and CRLF', `\uFEFF"${A}",${B}\r\n${C},${D}\r\n`],
    ['CR and mixed line ends', `x,y\r${A},${B}\n${C},${D}\r\n`],
    ['semicolons', `x;y\n${A};${B}\n${C};${D}\n`],
    ['tabs under the wrong extension', `${A}\t${B}\n${C}\t${D}\n`],
    ['a sep= line', `sep=~\n${A}~${B}\n${C}~${D}\n`],
    ['padding and quotes', ` ${A} , "${B}" \n"${C}\u00a0",\t${D}\n`],
    ['empty rows and columns', `,,,\n,x,,y\n\n,${A},,${B}\n,,,\n,${C},,${D}\n`],
    ['title rows', `Links, by us\nSource:,http://ex.org/\n\nx,y\n${A},${B}\n${C},${D}\n`],
    ['comments', `# links\n${A},${B}\n#${A},${D}\n${C},${D}\n`],
    ['angle brackets', `<${A}>,<${B}>\n<${C}>,<${D}>\n`],
    ['extra columns', `#,x,name,y\n1,${A},"Smith, ""J""",${B}\n2,${C},5" disk,${D}\n`],
    ['a repeated header', `x,y\n${A},${B}\nx,y\n${C},${D}\n`],
    ['joined files whose notes differ', `x,y,note\n${A},${B},\nx,y,notes\n${C},${D},\n`],
    ['coordinates', `x,y,lon\n${A},${B},0.12\n${C},${D},-0.05\n`],
    ['the object first', `object,source,subject\n${B},${D},${A}\n${D},${A},${C}\n`],
  ])('reads %s', async (_, text) => {
    for (const chunkSize of [1, 65536]) {
      expect(await read(text, {}, { chunkSize })).toMatchObject({ statements: BOTH, rejected: [] });
    }
  });

  it('is not misled by separators inside URIs', async () => {
    expect((await read(`${A},_x;${B},_y,z\n`)).statements).toEqual([`${A},_x owl:sameAs ${B},_y,z`]);
    expect((await read(`${A};x,${B};y\n`)).statements).toEqual([`${A};x owl:sameAs ${B};y`]);
  });

  it('keeps fragments', async () => {
    expect((await read(`${A}#me,${B}#it\n`)).statements).toEqual([`${A}#me owl:sameAs ${B}#it`]);
  });

  it('says once what it passed over', async () => {
    const { notices } = await read(`Our links\nx,name,y\n${A},n,${B}\n# one\n# two\n`);
    expect(notices).toEqual([
      'p.csv: passed over column 2 "name".',
      'p.csv: passed over 1 row (line 1): text above the table is a title.',
      'p.csv: passed over 2 rows (the first on line 4): a row that starts with # is a comment.',
    ]);
  });

  it.each(['', 'x,y\n'])('reads %j as no pairs', async (text) => {
    expect(await read(text)).toMatchObject({ statements: [], rejected: [] });
  });

  it('reads SSSOM under any name', async () => {
    const text = `#curie_map:\n#  e: http://ex.org/\nsubject_id,predicate_id,object_id\ne:a,owl:sameAs,e:b\n`;
    expect((await read(text)).statements).toEqual([BOTH[0]]);
  });
});

describe('columns', () => {
  const three = `ours,wikidata,viaf\n${A},${B},${C}\n`;

  it('chooses by name in any case, or by position', async () => {
    const { statements } = await read(three, { subjectColumn: 'VIAF', objectColumn: '1' });
    expect(statements).toEqual([`${C} owl:sameAs ${A}`]);
  });

  it('takes the other URI column when one is chosen', async () => {
    expect((await read(`x,y\n${B},${A}\n`, { subjectColumn: 'y' })).statements).toEqual([BOTH[0]]);
  });

  it('takes a predicate', async () => {
    expect((await read(`${A},${B}`, { predicate: 'skos:closeMatch' })).statements).toEqual([
      `${A} skos:closeMatch ${B}`,
    ]);
  });

  it.each([
    ['named', `x,relation,y\n${A},same as,${B}\n${A},differentFrom,${C}\n`],
    ['unnamed', `${A},owl:sameAs,${B}\n${A},http://www.w3.org/2002/07/owl#differentFrom,${C}\n`],
    ['of signs', `${A},${B},=\n${A},${C},!=\n`],
  ])('follows a predicate column, %s', async (_, text) => {
    expect((await read(text)).statements).toEqual([BOTH[0], `${A} owl:differentFrom ${C}`]);
  });

  it('never lets the option overrule a row', async () => {
    const result = await read(`x,relation,y\n${A},different,${B}\n${C},,${D}\n`, { predicate: 'owl:sameAs' });
    expect(result).toMatchObject({ statements: [BOTH[1]], rejected: [{ line: 2 }] });
  });

  it('does not link a row that says so in a column of notes', async () => {
    const result = await read(`x,y,note\n${A},${B},checked\n${A},${C},owl:differentFrom\n${C},${D},checked\n`);
    expect(result).toMatchObject({ statements: BOTH, rejected: [{ line: 3 }] });
  });

  it('reads confidences, and rejects one out of range', async () => {
    const result = await read(`x;y;Score\n${A};${B};0,25\n${A};${C};８０%\n${A};${D};\n${C};${D};95\n`);
    expect(result.weights.map((weight) => weight?.confidence)).toEqual([0.25, 0.8, undefined]);
    expect(result.rejected).toMatchObject([{ line: 5, reason: expect.stringContaining('confidence') }]);
  });

  it('links only what a yes-or-no column accepts', async () => {
    const result = await read(`x,y,match\n${A},${B},yes\n${A},${C},FALSE\n${A},${D},maybe\n`);
    expect(result).toMatchObject({ statements: [BOTH[0]], rejected: [{ line: 4 }] });
    expect(result.notices).toEqual([expect.stringContaining('column 3 says no')]);
  });

  it.each([
    ['match', 'WAHR', 'FALSCH'],
    ['match', 't', 'f'],
    ['correct', 'ja', 'nein'],
    ['reviewer_decision', 'match', 'no match'],
    ['status', 'accepted', 'rejected'],
    ['match_status', 'yes', 'no'],
    ['decision', 'keep', 'drop'],
    ['status', 'seen in 2026', 'rejected'],
  ])('leaves out a pair whose %s is not %s but %s', async (heading, yes, no) => {
    const result = await read(`x,y,${heading}\n${A},${B},${yes}\n${A},${C},${no}\n`);
    expect(result).toMatchObject({ statements: [BOTH[0]], rejected: [] });
  });

  it('heeds a no after the sampled rows, and among many doubts', async () => {
    const late = await read(`x,y,match\n${`${A},${B},\n`.repeat(300)}${A},${C},no\n`);
    expect(new Set(late.statements)).toEqual(new Set([BOTH[0]]));
    const rows = ['no', '?', 'unsure', 'ask Bo'].map((verdict) => `${A},${C},${verdict}\n`);
    expect((await read(`x,y,match\n${A},${B},yes\n${rows.join('')}`)).statements).toEqual([BOTH[0]]);
  });

  it.each([
    ['x', ''],
    ['tak', 'nie'],
  ])('does not guess what %j and %j say', async (one, other) => {
    const result = await read(`x,y,match\n${A},${B},${one}\n${A},${C},${other}\n`);
    expect(result).toMatchObject({ statements: [], rejected: [{ line: 2 }, { line: 3 }] });
  });

  it.each([
    ['match', 'Ada Lovelace', 'Plato'],
    ['match', 'exact', 'fuzzy'],
    ['match', '100', '95'],
    ['verified', 'AB', 'CD'],
    ['status', '0', 'N'],
    ['match,decision', 'yes,accepted', 'y,accepted'],
  ])('finds no rejection in a %s of %s and %s', async (heading, one, other) => {
    expect((await read(`x,y,${heading}\n${A},${B},${one}\n${C},${D},${other}\n`)).statements).toEqual(BOTH);
  });

  it('tells a URI that a comma cut from a separator that ends every row', async () => {
    const cut = await read(`x,y,note\n${A},http://ex.org/Paris,_Texas,\n${A},${B},\n${C},${D},ok\n`);
    expect(cut).toMatchObject({ statements: BOTH, rejected: [{ line: 2 }] });
    expect((await read(`x,y,note\n${A},${B},ok,\n${C},${D},ok,\n`)).statements).toEqual(BOTH);
  });

  it.each([
    [`x,y,score\n${A},${B},100\n${A},${C},35\n${A},${D},1\n`, {}, /numbers above 1/],
    [three, {}, /1 "ours", 2 "wikidata", 3 "viaf" hold URIs.*--subject-column/],
    [three, { subjectColumn: 'gnd' }, /no column "gnd". The columns are 1 "ours", 2 "wikidata", 3 "viaf"/],
    [three, { subjectColumn: '1', objectColumn: 'ours' }, /both the subject and the object/],
    [`${A},${B},0.3\n`, {}, /column 3 holds numbers from 0 to 1/],
    [`id,skos:closeMatch\n${A},${B}\n`, {}, /--predicate/],
    [`dc:identifier,skos:closeMatch\n${A},${B}\n`, {}, /--predicate/],
    [`id,different from\n${A},${B}\n`, {}, /--predicate/],
    [`name,age\nAda,36\n`, {}, /two cells that are URIs/],
    [`${A},${B}\n`, { predicate: 'nope:x' }, /"nope" is not known/],
  ])('stops at %j with %j', async (text, options, message) => {
    await expect(read(text, options)).rejects.toThrow(message);
  });
});

describe('bad input', () => {
  it('expands known prefixes, and takes no other for a scheme', async () => {
    const text = `ex:a,EX:b\nnope:1,ex:b\n<nope:1>,urn:isbn:1\n`;
    const { statements, rejected } = await read(text, {}, { prefixes: { ex: 'http://ex.org/' } });
    expect(statements).toEqual([BOTH[0], 'nope:1 owl:sameAs urn:isbn:1']);
    expect(rejected).toMatchObject([{ line: 2, reason: expect.stringContaining('"nope"') }]);
  });

  it.each([
    [`${C},`, /object is empty/],
    [`#N/A,${C}`, /neither a URI nor a CURIE/],
    [`${C},wd:`, /nothing after it/],
    [`${C},http://ex.org/a b`, /space/i],
    [`${C},http://ex.org/Paris,_Texas`, /3 cells, not 2/],
    [`${C},"${A};${B}"`, /several URIs/],
    [`${C},http://me:secret@ex.org/`, /password/],
  ])('rejects %s and reads on', async (row, reason) => {
    for (const first of ['x,y', '']) {
      const { statements, rejected } = await read(`${first}\n${A},${B}\n${row}\n${C},${D}\n`);
      expect(statements).toEqual(BOTH);
      expect(rejected).toMatchObject([{ file: 'p.csv', line: 3, reason: expect.stringMatching(reason) }]);
      expect(JSON.stringify(rejected)).not.toContain('secret');
    }
  });

  it('counts lines past a cell that spans several', async () => {
    const { rejected } = await read(`x,y,note\r\n${A},${B},"one\r\ntwo"\r\n${C},bad,\r\n`);
    expect(rejected).toMatchObject([{ line: 4 }]);
  });

  it.each([
    ['an unclosed quote', `${A},${B}\n${C},"${D}\n`, /line 2.*quote/],
    ['a quote that swallows rows', `${A},${B},"one\n${C},${D},"two"\n`, /line 1.*quote/],
    ['a cut row', `x,y,score\n${A},${B},1\n${C},http://ex.o`, /line 3.*middle of a row/],
  ])('refuses %s', async (_, text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });

  it.each([
    ['line', '', 'x'],
    ['row of empty cells', '', ','],
    ['run of very wide rows', '', `${','.repeat(70_000)}\n`],
    ['quote', `${A},"`, 'x\n'],
  ])('stops an endless %s', async (_, start, unit) => {
    await expect(read(endless(start, unit))).rejects.toMatchObject({ code: 'limit-exceeded' });
  });
});

it('refuses TSV in which two stray quotes would make one cell of several rows', async () => {
  const text = 'a\tb\tname\nwd:Q1\twd:Q2\t"5 inch\nwd:Q3\twd:Q4\tdisk"\n';
  await expect(read(text)).rejects.toThrow('line 2: a quote is opened');
});

describe('pairs that their table does not call the same', () => {
  const Q = (n) => `http://www.wikidata.org/entity/Q${n}`;
  it.each([
    [`uri,close_match_uri\n${A},${B}\n`, 'headed by a relation'],
    [`${A},${B},true\n${C},${D},false\n`, 'yeses and noes'],
    [`uri,rdf:type\n${A},${B}\n`, 'headed by a relation'],
    [`a,b,sim\n${A},${B},0.99\n${C},${D},NA\n${A},${D},-0.02\n${A},${C},0.5\n`, 'numbers from 0 to 1'],
    [`item,itemLabel,country\n${Q(90)},Paris,${Q(142)}\n`, 'Wikidata items'],
    [`a,b,note\n${A},${B},\na,b,confidence\n${C},${D},0\n`, 'second header'],
  ])('refuses %j', (text, message) => expect(read(text)).rejects.toThrow(message));

  it.each([
    `a,b,match type\n${A},${B},manual\n${C},${D},none\n${A},${D},none\n${A},${C},close\n`,
    `a,b,note\n${A},${B},\n${C},${D},skos:broadMatch\n${A},${B},x\n${A},${B},y\n`,
  ])('merges only the first pair of %j', async (text) => {
    const { statements } = await read(text);
    expect([...new Set(statements.filter((one) => one.includes('sameAs')))]).toEqual([BOTH[0]]);
  });
});
