import { describe, expect, it } from 'vitest';
import {
  MAX_URI_LENGTH,
  assertStorable,
  documentOf,
  maskPassword,
  parseUri,
  resolveReference,
  uriSpans,
} from '../../src/uri/index.js';
import { errorOf } from './outcomes.js';

describe('parseUri', () => {
  it('gives each part as written, and where it lies', () => {
    const uri = 'HTTP://me@[::1]:8080/a/b?c=d#e';
    const parts = {
      scheme: 'HTTP',
      userinfo: 'me',
      host: '[::1]',
      port: '8080',
      path: '/a/b',
      query: 'c=d',
      fragment: 'e',
    };
    expect(parseUri(uri)).toEqual({ ...parts, form: 'hierarchical', type: 'URL' });
    expect(uriSpans(uri).map(({ part, start, end }) => [part, uri.slice(start, end)])).toEqual(Object.entries(parts));
  });

  it.each([
    ['URN:isbn:1', { form: 'opaque', type: 'URN', path: 'isbn:1' }],
    ['mailto:a@b.org', { form: 'opaque', type: 'URL', host: undefined }],
    ['file:/etc/hosts', { form: 'hierarchical', host: undefined }],
    ['file:///etc/hosts', { form: 'hierarchical', host: '' }],
    ['http://a/?#', { query: '', fragment: '' }],
  ])('reads %s', (uri, parts) => expect(parseUri(uri)).toMatchObject(parts));

  it.each([
    ['', 0, 'no scheme'],
    ['example.org/a', 0, 'no scheme'],
    ['ht_tp://a', 2, 'a scheme is'],
    ['http://ex.org/5%', 15, '%25'],
    ['http://ex.org/a b', 15, 'a space is not allowed in the path; write it as %20'],
    ['http://ex.org/#a#b', 16, 'fragment'],
    ['http://ex.org:8o/', 15, 'port'],
    ['http://[1::2::3]/', 7, 'IPv6'],
    ['http://xn--a.ß/', 7, 'internationalised'],
    ['http://ex.org/\uD800', 14, 'U+D800'],
    [42, 0, 'not number'],
  ])('refuses %j', (uri, position, reason) => {
    expect(errorOf(() => parseUri(uri))).toMatchObject({
      code: 'invalid-uri',
      details: { position, reason: expect.stringContaining(reason) },
    });
  });

  it('takes URIs up to the limit, and quotes a longer one briefly', () => {
    const longest = 'http://ex.org/'.padEnd(MAX_URI_LENGTH, 'a/');
    expect(parseUri(longest).host).toBe('ex.org');
    const error = errorOf(() => assertStorable(`${longest}a`));
    expect(error.details.position).toBe(MAX_URI_LENGTH);
    expect(error.message.length).toBeLessThan(400);
  });
});

describe('passwords', () => {
  it('parse, but are never stored', () => {
    expect(parseUri('ftp://me:secret@ex.org/').userinfo).toBe('me:secret');
    expect(errorOf(() => assertStorable('ftp://me:secret@ex.org/')).code).toBe('password-in-uri');
    expect(errorOf(() => assertStorable('ftp://me:@ex.org/'))).toBeUndefined();
  });

  it.each([
    'secret',
    'sec ret',
    'sec/ret',
    'sec#ret',
    'sec@ret',
    'sec"ret',
    'sec^ret',
    '12 secret',
    `sec${'r'.repeat(300)}`,
  ])('stay out of errors: %s', (password) => {
    const error = errorOf(() => assertStorable(`http://me:${password}@ex.org/`));
    expect(error.message).toContain('me:***@ex.org');
    expect(error.message + JSON.stringify(error.details)).not.toMatch(/sec|ret|\^/);
  });

  it.each([
    ['<http://a:b@x/> <p> <ftp://c:d@y/> .', '<http://a:***@x/> <p> <ftp://c:***@y/> .'],
    ['postgres://:pw@db:5432/x', 'postgres://:***@db:5432/x'],
    ['postgres://me@corp:pw@db/x', 'postgres://me@corp:***@db/x'],
    ['postgres://db/x?user=me&password=pw&ssl=1', 'postgres://db/x?user=me&password=***&ssl=1'],
    ['<//me:pw@ex.org/>', '<//me:***@ex.org/>'],
  ])('are masked in %s', (text, masked) => expect(maskPassword(text)).toBe(masked));

  it.each([
    'http://ex.org:8080/@me',
    'http://me@ex.org:8080/@me',
    'http://[::1]:80/a@b',
    'http://ex.org/a:b@c',
    'mailto:me@ex.org',
    '<http://ex.org:80> <p> "x"@en .',
    'Listening on http://localhost:3000, write to me@ex.org',
  ])('are not seen in %s', (text) => expect(maskPassword(text)).toBe(text));
});

it('documentOf drops the fragment and nothing else', () => {
  expect(documentOf('HTTP://ex.org/a?z&a#b?c')).toBe('HTTP://ex.org/a?z&a');
  expect(documentOf('urn:a:b')).toBe('urn:a:b');
  expect(errorOf(() => documentOf('#b')).code).toBe('invalid-uri');
});

it.each([
  ['x', 'http://ex.org', 'http://ex.org/x'],
  ['', 'http://ex.org/a?q#f', 'http://ex.org/a?q'],
  ['#f', 'urn:a:b', 'urn:a:b#f'],
  ['..//b', 'a:/x/y', 'a:/.//b'],
  ['http://ex.org/a/../b', 'http://other.org/', 'http://ex.org/a/../b'],
])('resolveReference takes %j against %s', (reference, base, uri) => {
  expect(resolveReference(reference, base)).toBe(uri);
});
