import { expect, it } from 'vitest';
import { openRegistry } from '../../src/index.js';
import { openForTest } from '../support/backends.js';
import { ex } from '../support/data.js';

const [a, b] = [ex('a'), ex('b')];
const input = { name: 'in.nt', text: `<${a}> <${a}> <${b}> .\n` };

it.each([
  ['"options"', (registry) => registry.link(a, b, 'different')],
  ['"dryRun"', (registry) => registry.link(a, b, { dryRun: 0 })],
  ['"options"', (registry) => registry.resolve(a, null)],
  ['"uris"', (registry) => registry.resolveMany(a)],
  ['"id"', (registry) => registry.resolveId()],
  ['"text"', (registry) => registry.search(5)],
  ['"registration"', (registry) => registry.register()],
  ['"types"', (registry) => registry.register({ kind: 'thing', types: 'foaf:Person' })],
  ['"properties"', (registry) => registry.register({ kind: 'thing', properties: [[a]] })],
  ['"input"', (registry) => registry.import(Buffer.from(input.text))],
  ['"replace"', (registry) => registry.import(input, { source: 's', replace: 'false' })],
  ['"source"', (registry) => registry.dropSource()],
  ['"settings"', (registry) => registry.configure(() => {})],
  ['"others"', (registry) => registry.aliasNamespaces(a, b)],
  ['"file"', (registry) => registry.backup()],
  ['"options"', (registry) => registry.export('turtle').toArray()],
  ['"keep"', (registry) => registry.rewrite(input, { keep: a }).toArray()],
  ['"merged"', (registry) => registry.view('canonical').match().toArray()],
  ['"location"', () => openRegistry({ path: 'referent.db' })],
])('refuses an argument of the wrong type, names %s, and writes nothing', async (name, call) => {
  const registry = await openForTest(':memory:');
  await expect(call(registry)).rejects.toMatchObject({
    code: 'invalid-argument',
    message: expect.stringContaining(name),
  });
  expect(await registry.version()).toBe(0);
});

it('ends an export whose signal aborts', async () => {
  const registry = await openForTest(':memory:');
  await registry.link(a, b);
  expect(await registry.export({ signal: new AbortController().signal }).toArray()).toHaveLength(1);
  await expect(registry.export({ signal: AbortSignal.abort() }).toArray()).rejects.toMatchObject({
    name: 'AbortError',
  });
});

it.each([
  ['relaton', (registry) => registry.link(a, b, { relaton: 'different' })],
  ['dry', (registry) => registry.link(a, b, { dry: true })],
  ['object', (registry) => registry.link(a, b, { object: a })],
  ['lable', (registry) => registry.register({ kind: 'thing', lable: 'Ada' })],
  ['dry_run', (registry) => registry.import(input, { dry_run: true })],
  ['cursr', (registry) => registry.resolve(a, { cursr: '' })],
  ['veiw', (registry) => registry.export({ veiw: 'merged' }).toArray()],
  ['column', (registry) => registry.rewrite(input, { column: ['a'] }).toArray()],
  ['readonly', () => openRegistry(':memory:', { readonly: true })],
])('refuses the unknown option %s by name, and writes nothing', async (name, call) => {
  const registry = await openForTest(':memory:');
  await expect(call(registry)).rejects.toMatchObject({
    code: 'invalid-argument',
    message: expect.stringContaining(`There is no option "${name}"`),
  });
  expect(await registry.version()).toBe(0);
});

it('refuses a namespace for minting that ends in its host', async () => {
  const registry = await openForTest(':memory:');
  await expect(registry.configure({ mintNamespace: 'https://ids.example' })).rejects.toThrow('mintNamespace');
  await registry.configure({ mintNamespace: 'urn:example:' });
  expect((await registry.register({ kind: 'thing' })).uri).toMatch(/^urn:example:/);
});

const SECRET_URL = 'https://user:s3cret@files.example/links.nt';

it.each([
  ["an input's name", (registry) => registry.import({ name: SECRET_URL, text: `<a> <b> <c> .\n${input.text}` })],
  ['a URL taken for a path', (registry) => registry.import(SECRET_URL)],
  ['a format', (registry) => registry.import(input, { format: SECRET_URL })],
  ['a source in the configuration', (registry) => registry.configure({ sourcePriority: [SECRET_URL] })],
])('masks the password of %s', async (_what, call) => {
  const outcome = await call(await openForTest(':memory:')).catch(({ message, details }) => [message, details]);
  expect(JSON.stringify(outcome)).toContain('user:***@');
  expect(JSON.stringify(outcome)).not.toContain('s3cret');
});
