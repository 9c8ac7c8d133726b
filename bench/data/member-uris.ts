const ID_BITS = 26;
const ID_MASK = 2 ** ID_BITS - 1;
const SYLLABLES =
  'ba ber ca chi da don el fa gar han in jo ka ler li ma mon na ol pe qui ra ro san se ta tor ul va win ya zü'.split(
    ' ',
  );

/** One to one, so that members never share an identifier, and neighbours' identifiers are far apart. */
function scramble(member: number): number {
  if (member > ID_MASK) throw new RangeError(`The generator has only ${ID_MASK + 1} identifiers.`);
  const spread = Math.imul(member + 1, 0x2c1b3c6d) & ID_MASK;
  return Math.imul(spread ^ (spread >>> 13), 0x297a2d39) & ID_MASK;
}

function word(bits: number): string {
  const letters = SYLLABLES[bits & 31]! + SYLLABLES[(bits >> 5) & 31]! + SYLLABLES[(bits >> 10) & 31]!;
  return letters[0]!.toUpperCase() + letters.slice(1);
}

const name = (id: number, separator: string): string => word(id & 0x7fff) + separator + word(id >> 11);

// Official spellings only, so that a store that compares exact strings finds the same clusters.
const NAMESPACES: ((id: number) => string)[] = [
  (id) => `http://www.wikidata.org/entity/Q${id + 1}`,
  (id) => `http://dbpedia.org/resource/${name(id, '_')}`,
  (id) => `http://viaf.org/viaf/${100_000_000 + id}`,
  (id) => `http://de.dbpedia.org/resource/${name(id, '_')}`,
  (id) => `https://d-nb.info/gnd/${1_000_000_000 + id}`,
  (id) => `http://yago-knowledge.org/resource/${name(id, '_')}`,
  (id) => `https://sws.geonames.org/${id + 1}/`,
  (id) => `http://id.loc.gov/authorities/names/n${2_000_000_000 + id}`,
];

/** The URI of a numbered member. Consecutive members are in different namespaces. */
export const memberUri = (member: number): string => NAMESPACES[member % NAMESPACES.length]!(scramble(member));

export const memberLabel = (member: number): string => name(scramble(member), ' ');
