// A homepage is not its owner.
import { openRegistry } from 'referent';

const registry = await openRegistry(':memory:');
const homepage = 'https://moreau.example/';

// With no URI given, one is minted.
const ines = await registry.register({ kind: 'thing', label: 'Inès Moreau', homepage });
const paul = await registry.register({ kind: 'thing', label: 'Paul Moreau', homepage });

const page = await registry.resolve(homepage);
console.log(`${homepage} is a ${page.kind} about ${page.about.length} people.`);

const { same } = await registry.explain(ines.preferred, paul.preferred);
console.log(`Sharing it makes them the same: ${same}.`);

await registry.link(ines.preferred, homepage).catch((error) => console.log(`${error.code}: ${error.message}`));
await registry.close();
