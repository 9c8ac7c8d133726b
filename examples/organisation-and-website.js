// schema.org's sameAs joins two things, and otherwise only points at a page.
import { fileURLToPath } from 'node:url';
import { openRegistry } from 'referent';

const registry = await openRegistry(':memory:');
await registry.import(fileURLToPath(new URL('data/organisation-and-website.jsonld', import.meta.url)));

const { equivalents, documents } = await registry.resolve('https://companies.example/0451');
for (const uri of equivalents) console.log(`name: ${uri}`);
for (const { uri, role } of documents) console.log(`${role}: ${uri}`);
await registry.close();
