// Two addresses of one post merge once both are known to be documents.
import { openRegistry } from 'referent';

const registry = await openRegistry(':memory:');
const permalink = 'https://blog.example/2024/05/naming-things/';
const numbered = 'https://blog.example/?p=97';

await registry.register({ uri: permalink, kind: 'document', label: 'Naming things' });
await registry.link(permalink, numbered).catch((error) => console.log(`${error.code}: ${error.details.remedy}`));

await registry.register({ uri: numbered, kind: 'document' });
await registry.link(permalink, numbered);
await registry.prefer(permalink);

const { preferred } = await registry.resolve('HTTPS://Blog.example:443/?p=97');
console.log(`${numbered} is ${preferred}`);
await registry.close();
