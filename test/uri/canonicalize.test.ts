import { expect, it } from 'vitest';
import { canonicalize, similarityForm } from '../../src/uri/index.js';

it.each([
  [
    'HTTP://wWw.ExAmPlE.cOm:80/Some/%7ePath?foo=bar&bar=baz&q=alganet&fulano=ciclano#Part',
    'http://www.example.com/Some/%7ePath?bar=baz&foo=bar&fulano=ciclano&q=alganet#Part',
  ],
  ['https://Bücher.de:443', 'https://xn--bcher-kva.de'],
  ['http://[::ABCD]:/', 'http://[::abcd]/'],
  ['http://e.org/?p10&p2&p1&p01', 'http://e.org/?p01&p1&p2&p10'],
  [
    'http://e.org/?n90000000000000000001&n90000000000000000000',
    'http://e.org/?n90000000000000000000&n90000000000000000001',
  ],
  ['http://e.org/?b=2&%62=1&a=%26&b=0', 'http://e.org/?a=%26&b=2&%62=1&b=0'],
  ['http://e.org/?a-b=1&a=2', 'http://e.org/?a=2&a-b=1'],
  ['http://e.org/?j&i&h&g&f&e&d&c&b=2&b=1', 'http://e.org/?b=2&b=1&c&d&e&f&g&h&i&j'],
  ['http://e.org:080/', 'http://e.org/'],
  ['http://e.org/?b&&a', 'http://e.org/?&a&b'],
  ['http://e.org/?𐌀&ﬁ', 'http://e.org/?ﬁ&𐌀'],
  ['MAILTO:Me@Ex.org?z=1&a=2', 'mailto:Me@Ex.org?z=1&a=2'],
])('canonicalize changes %s', (uri, canonical) => expect(canonicalize(uri)).toBe(canonical));

it.each([
  'http://010.1.1.1/a/../%2525',
  'http://0x7f.1/',
  'https://Me@e.org:80/',
  'http://e.org/#?b&a',
  'http://e.org/?',
  'tag:e.org,2020:a/../b',
])('canonicalize keeps %s', (uri) => expect(canonicalize(uri)).toBe(uri));

it.each([
  ['http://e.org/a', 'https://www.e.org/a/', true],
  ['http://e.org/a/?q#f', 'http://e.org/a?q#f', true],
  ['http://e.org/a#f/', 'http://e.org/a#f', false],
  ['http://e.org/a', 'http://e.org/A', false],
  ['http://www2.e.org/', 'http://e.org/', false],
  ['http://e.org/a', 'ftp://e.org/a', false],
  ['file:///home/me/', 'file:///home/me', true],
  ['urn:a:b/', 'urn:a:b', false],
  ['http://urn:1/', 'urn:1', false],
])('%s is similar to %s: %s', (a, b, similar) => expect(similarityForm(a) === similarityForm(b)).toBe(similar));
