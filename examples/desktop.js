// One registry for a desktop's files, mail, contacts and calendar entries.
import { fileURLToPath } from 'node:url';
import { openRegistry } from 'referent';

const registry = await openRegistry(':memory:');
await registry.import(fileURLToPath(new URL('data/desktop.ttl', import.meta.url)));

// Each program spells its URIs in its own way.
const answers = await registry.resolveMany([
  'file:///home/ines/Documents/Résumé.pdf',
  'imap://ines@MAIL.moreau.example/Sent/;UID=212',
  'urn:uuid:4FBE8971-0BC3-424C-9C26-36C3E1EFF6B1',
  'file:///home/ines/Calendar/interview.ics',
]);
for (const { uri, canonical, kind, equivalents, about } of answers) {
  console.log(`${uri} is a ${kind}`);
  for (const other of equivalents) if (other !== canonical) console.log(`  also ${other}`);
  for (const topic of about) console.log(`  about ${topic}`);
}
await registry.close();
