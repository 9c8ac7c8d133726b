// An authority rule of your own: on this site, an article's slug does not matter.
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { openRegistry } from 'referent';

const registry = await openRegistry(':memory:');
await registry.import(fileURLToPath(new URL('data/news-site.ttl', import.meta.url)));

const shared = 'http://www.news.example/news/1468723-you-will-not-believe-this.html';
console.log(`Found without the rule: ${(await registry.resolve(shared)).found}`);

const rule = JSON.parse(await readFile(new URL('rules/news-site.json', import.meta.url), 'utf8'));
await registry.configure({ rules: [rule] });

const { found, equivalents } = await registry.resolve(shared);
console.log(`Found with the rule: ${found}`);
for (const uri of equivalents) console.log(uri);
await registry.close();
