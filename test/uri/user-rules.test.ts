import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createUriRules, namespaceRule } from '../../src/uri/index.js';
import { errorOf } from './outcomes.js';

const using = (...rules) => createUriRules({ rules });
const thingRule = (placeholders, official, ...others) => ({
  name: 'mine',
  placeholders,
  things: [{ official, others }],
});

describe("users' rules", () => {
  it('work as the documentation shows', () => {
    const page = readFileSync(new URL('../../docs/uris.md', import.meta.url), 'utf8');
    const { identify } = using(JSON.parse(/```json news.json\n(.*?)```/s.exec(page)[1]));
    expect(identify('http://www.news.example/news/1468723-any-slug.html')).toMatchObject({
      key: 'https://news.example/news/1468723',
      match: { rule: 'news', rank: 0, role: 'document' },
    });
  });

  it('win over built-in ones', () => {
    const { identify } = using(thingRule({ n: 'digits' }, 'http://viaf.org/viaf/{n}', 'http://viaf.org/viaf/{n}/'));
    expect(identify('https://viaf.org/viaf/1/')).toMatchObject({
      key: 'http://viaf.org/viaf/1',
      match: { rule: 'mine' },
    });
  });

  it('keep what is known of an authority whose things they respell', () => {
    const [WD, MIRROR] = ['http://www.wikidata.org/entity/', 'https://mirror.example/'];
    for (const rule of [
      thingRule({ id: 'digits' }, `${WD}Q{id}`, `${MIRROR}Q{id}`),
      thingRule({ id: 'segment' }, `${MIRROR}{id}`, `${WD}{id}`),
      namespaceRule(MIRROR, [WD]),
    ]) {
      const { identify } = using(rule);
      const { key, match } = identify(`${WD}Q5`);
      expect(identify(`${MIRROR}Q5`)).toMatchObject({ key, match });
      expect(match).toMatchObject({ role: 'thing', rarelyDuplicates: true });
      expect([WD, MIRROR].map((start) => identify(`${start}Q0`).match.role)).toEqual(['invalid', 'invalid']);
    }
    const roleOf = (id) => using(namespaceRule(MIRROR, [WD])).identify(MIRROR + id).match.role;
    expect(['NewYork', 'Q42.0', 'Qnan'].map(roleOf)).toEqual(['spelling', 'invalid', 'invalid']);
    expect(using(thingRule({ id: 'digits' }, `${WD}X{id}`)).identify(`${WD}X1`).match.role).toBe('thing');
  });

  it.each([{ characters: 'A-Z0-9-' }, { oneOf: ['AB-1'] }])('match their own key where case is ignored: %j', (id) => {
    const { identify } = using(thingRule({ id: { ...id, ignoreCase: true } }, 'http://e.org/{id}'));
    expect(identify('http://e.org/AB-1')).toMatchObject({ key: 'http://e.org/ab-1', match: { role: 'thing' } });
  });

  it('may have the name of a built-in one', () => {
    const { identify } = using({ ...thingRule({ n: 'digits' }, 'http://e.org/{n}'), name: 'pleiades' });
    expect(identify('http://e.org/1').match).toMatchObject({ rule: 'pleiades', rank: 0 });
  });

  it('can check a digit, and say what else is no identifier', () => {
    const { identify } = using({
      ...thingRule({ id: { characters: '0-9X', length: 8 }, junk: 'text' }, 'urn:serial:{id}'),
      checkDigit: { scheme: 'mod-11', of: '{id}' },
      invalid: ['urn:serial:{junk}'],
    });
    const roles = ['0028083X', '00280836', 'None'].map((id) => identify(`urn:serial:${id}`).match.role);
    expect(roles).toEqual(['invalid', 'thing', 'invalid']);
  });

  it('leave the fragments of a page alone, unless they say otherwise', () => {
    const rule = { name: 'mine', placeholders: { n: 'digits' }, documents: [{ official: 'http://e.org/{n}' }] };
    expect(using(rule).identify('http://e.org/1#me').match).toBeUndefined();
    expect(using({ ...rule, anyQueryOrFragment: true }).identify('http://e.org/1#top').match.role).toBe('document');
  });

  it('can keep the order of queries on a host', () => {
    const { identify } = using({ name: 'ordered', keepQueryOrder: ['e.org'] });
    expect(identify('http://E.org/?b&a')).toEqual({ canonical: 'http://e.org/?b&a', key: 'http://e.org/?b&a' });
    expect(identify('http://f.org/?b&a').key).toBe('http://f.org/?a&b');
  });

  it('can be turned off', () => {
    const rules = [thingRule({}, 'http://e.org/a')];
    expect(createUriRules({ rules, disabledRules: ['mine'] }).identify('http://e.org/a').match).toBeUndefined();
  });

  it('do not apply where the result would be no URI', () => {
    const { identify } = using(thingRule({ id: 'text' }, 'http://e.org/#{id}', 'http://f.org/{id}'));
    expect(identify('http://f.org/a#b').key).toBe('http://f.org/a#b');
  });

  it('do not apply where they would never finish', () => {
    const { identify } = using(
      thingRule({ id: 'path' }, 'http://e.org/a{id}', 'http://e.org/{id}', 'http://e.org/a{id}'),
    );
    expect(identify('http://e.org/b')).toEqual({ canonical: 'http://e.org/b', key: 'http://e.org/b' });
  });

  it.each([
    [null, 'must be an object'],
    [{}, '"name"'],
    [{ name: 'urn' }, 'another rule has this name'],
    [{ name: 'mine' }, 'does nothing'],
    [{ name: 'mine', thing: [] }, 'the fields are'],
    [{ name: 'mine', things: ['http://e.org/'] }, 'things[0] must be an object'],
    [{ name: 'mine', keepQueryOrder: ['http://e.org'] }, 'a host'],
    [thingRule({ a: 'number' }, 'http://e.org/{a}'), 'one of digits'],
    [thingRule({ a: { characters: '9-0' } }, 'http://e.org/{a}'), 'ranges'],
    [thingRule({ a: { oneOf: [] } }, 'http://e.org/{a}'), 'exactly one'],
    [thingRule({}, 'http://e.org/{a}'), 'not declared'],
    [thingRule({}, 'http://e.org/{a'), 'not of the form'],
    [thingRule({}, 'http://e.org/', 'http://e.org/[a'), 'bracket'],
    [thingRule({}, 'http[s]://e.org/'), 'no optional part'],
    [thingRule({}, 'http://e.org/', `http://e.org/${'[a]'.repeat(40)}`), 'optional parts'],
    [thingRule({}, `http://e.org/${'a'.repeat(50_000)}`), 'more than 10000 characters'],
    [thingRule({}, 'e.org/a'), 'no scheme'],
    [thingRule({}, 'http://E.org/?b&a'), 'never match'],
    [thingRule({ a: 'digits' }, 'http://e.org/{a}', 'http://f.org/'), 'lacks {a}'],
    [thingRule({ a: 'digits' }, 'http://e.org/{a}/{a}'), 'twice'],
    [thingRule({ a: 'path' }, 'http://{a}.e.org/'), '"label"'],
    [thingRule({ a: 'path', b: 'path' }, 'http://e.org/{a}/{b}'), 'unclear where {a} ends'],
    [thingRule({ a: 'digits', b: 'digits' }, 'http://e.org/{a}{b}'), 'unclear where {a} ends'],
  ])('are refused when malformed: %j', (rule, cause) => {
    const error = errorOf(() => using(rule));
    expect(error.code).toBe('invalid-config');
    expect(error.message).toContain(cause);
    expect(error.details.rule).toBe(rule?.name ?? 'number 1');
  });

  it('cannot be turned off by an unknown name', () => {
    expect(errorOf(() => createUriRules({ disabledRules: ['wikidta'] }))).toMatchObject({
      code: 'invalid-config',
      details: { rule: 'wikidta' },
    });
  });
});

describe('namespaceRule', () => {
  const MESH = 'http://id.nlm.nih.gov/mesh/';
  const BROWSER = 'https://meshb.nlm.nih.gov/record/ui?ui=';

  it('composes with built-in rules', () => {
    const rule = namespaceRule(MESH, [BROWSER]);
    const { identify, variantRules } = using(rule);
    for (const namespace of [
      MESH,
      BROWSER,
      'http://meshb.nlm.nih.gov/record/ui?ui=',
      'https://identifiers.org/mesh:',
    ]) {
      expect(identify(`${namespace}D01`)).toMatchObject({ key: `${MESH}D01`, match: { rule: 'mesh', role: 'thing' } });
    }
    expect(variantRules(`${BROWSER}D01`, 'https://identifiers.org/mesh:D01')).toEqual([rule.name, 'mesh']);
  });

  it('has its way when a built-in rule respells in the other direction', () => {
    const { identify } = using(namespaceRule('https://identifiers.org/mesh:', [MESH]));
    for (const namespace of [MESH, 'https://identifiers.org/mesh:', 'http://identifiers.org/mesh/']) {
      expect(identify(`${namespace}D01`)).toMatchObject({
        key: 'https://identifiers.org/mesh:D01',
        match: { role: 'thing' },
      });
    }
  });

  it("respells a document's topic", () => {
    const { identify } = using(namespaceRule('http://e.org/', ['http://www.wikidata.org/entity/']));
    expect(identify('https://www.wikidata.org/wiki/Q42').match.topic).toBe('http://e.org/Q42');
  });

  it.each([
    ['http://e.org/id/', 'http://e.org/'],
    ['http://e.org/', 'http://e.org/id/'],
    ['http://e.org/', 'HTTP://F.org:80/%7e?z=1&id='],
    ['http://e.org/', 'http://[::1]/terms#'],
    ['urn:e:', 'info:e/'],
  ])('spells %s for %s', (official, other) => {
    const { identify } = using(namespaceRule(official, [other]));
    for (const namespace of [official, other]) {
      expect(identify(`${namespace}X1`)).toMatchObject({ key: `${official}X1`, match: { role: 'spelling' } });
    }
  });
});
