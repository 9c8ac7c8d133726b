import type { AuthorityRule, Placeholder } from '../rules/authority-rule.js';
import { about, ANYTHING, form, identifiersIn, MISSING_WORDS, NUMBER, onHosts, web } from './forms.js';
import { OBO_ONTOLOGIES } from './obo-ontologies.js';

const GETTY = 'http://vocab.getty.edu';
const GETTY_VOCABULARIES = ['aat', 'ulan', 'tgn'];

const getty: AuthorityRule = {
  name: 'getty',
  description: 'Concepts of the Getty vocabularies and their pages',
  prefixes: Object.fromEntries(GETTY_VOCABULARIES.map((name) => [name, `${GETTY}/${name}/`])),
  placeholders: {
    ...ANYTHING,
    vocabulary: { oneOf: GETTY_VOCABULARIES, namesSpace: true },
    n: NUMBER,
    word: { characters: 'A-Za-z0-9', first: 'a-z' },
  },
  things: [
    form(`${GETTY}/{vocabulary}/{n}`, `${GETTY}/{vocabulary}/{n}/`),
    form(`${GETTY}/ulan/{n}-agent`),
    form(`${GETTY}/tgn/{n}-place`),
  ],
  documents: [
    ...about(
      `${GETTY}/{vocabulary}/{n}`,
      form(`${GETTY}/page/{vocabulary}/{n}`),
      form(`${GETTY}/{vocabulary}/{n}.{word}`),
    ),
    ...GETTY_VOCABULARIES.flatMap((name) =>
      about(`${GETTY}/${name}/{n}`, form(`https://www.getty.edu/vow/${name.toUpperCase()}FullDisplay?subjectid={n}`)),
    ),
  ],
  // Other parts of a record, such as a place's geometry.
  spellings: [form(`${GETTY}/{vocabulary}/{n}-{word}`)],
  ...identifiersIn(`${GETTY}/{vocabulary}/`, `${GETTY}/page/{vocabulary}/`),
};

const OBO = 'http://purl.obolibrary.org/obo/';
/** These number all their terms. Others have names too, as in `NCBITaxon_species`. */
const NUMBERED = ['CHEBI', 'CL', 'DOID', 'GO', 'HP', 'MONDO', 'MP', 'UBERON'];

const obo: AuthorityRule = {
  name: 'obo',
  description: 'Terms of the OBO ontologies',
  rarelyDuplicates: true,
  prefixes: {
    ...Object.fromEntries(OBO_ONTOLOGIES.map((name) => [name, `${OBO}${name}_`])),
    taxonomy: `${OBO}NCBITaxon_`,
  },
  placeholders: {
    missing: ANYTHING.missing,
    ontology: { type: 'alphanumeric', namesSpace: true, except: NUMBERED },
    numbered: { oneOf: NUMBERED, namesSpace: true },
    n: 'digits',
    junk: { characters: 'A-Za-z0-9.-' },
    twoWords: { oneOf: OBO_ONTOLOGIES.filter((name) => name.includes('_')), namesSpace: true },
    id: { type: 'alphanumeric', except: MISSING_WORDS },
  },
  things: [form(`${OBO}{numbered}_{n}`), form(`${OBO}{ontology}_{id}`), form(`${OBO}{twoWords}_{id}`)],
  namespaces: web(`${OBO}[{ontology}_]`, `${OBO}{numbered}_`, `${OBO}{twoWords}_`, 'http://purl.obolibrary.org/'),
  // Ontologies and their relations live here too, under names of any shape.
  invalid: web(
    `${OBO}[{ontology}_]{missing}`,
    `${OBO}{twoWords}_{missing}`,
    `${OBO}{numbered}_{missing}`,
    `${OBO}{numbered}_{junk}`,
  ),
};

const FREEBASE = 'http://rdf.freebase.com/ns/';
const onFreebase = onHosts('[www.]freebase.com');

const freebase: AuthorityRule = {
  name: 'freebase',
  description: 'Freebase topics and their pages',
  placeholders: { ...ANYTHING, id: { characters: '0-9a-z_', first: '0-9' } },
  things: [form(`${FREEBASE}m.{id}`, `${FREEBASE}m/{id}`, 'http://g.co/kg/m/{id}')],
  documents: [
    ...about(
      `${FREEBASE}m.{id}`,
      onFreebase('https://www.freebase.com/m/{id}', 'https://www.freebase.com/view/m/{id}'),
    ),
    onFreebase('https://www.freebase.com/{path}'),
  ],
  namespaces: web('http://rdf.freebase.com/[ns][/]', `${FREEBASE}m[.]`, `${FREEBASE}m/`, 'http://g.co/kg/m/'),
  invalid: web(`${FREEBASE}{missing}`, `${FREEBASE}m.{path}`, `${FREEBASE}m/{path}`),
};

const MESH = 'http://id.nlm.nih.gov/mesh/';

const mesh: AuthorityRule = {
  name: 'mesh',
  description: 'Medical Subject Headings and their pages',
  prefixes: { mesh: MESH },
  placeholders: {
    ...ANYTHING,
    type: { characters: 'DCQ', length: 1 },
    n: 'digits',
    format: { characters: 'a-z3-', first: 'a-z' },
    letter: { characters: 'A-Z', length: 1 },
    code: { characters: '0-9Q.', first: '0-9' },
  },
  things: [form(`${MESH}{type}{n}`)],
  documents: [
    ...about(
      `${MESH}{type}{n}`,
      form('https://meshb.nlm.nih.gov/record/ui?ui={type}{n}', 'https://meshb-prev.nlm.nih.gov/record/ui?ui={type}{n}'),
      form(`${MESH}{type}{n}.{format}`),
      form('https://www.ncbi.nlm.nih.gov/mesh/?term={type}{n}'),
    ),
    form('https://www.ncbi.nlm.nih.gov/mesh/{path}'),
  ],
  // Concepts, terms, tree numbers, and descriptors with a qualifier.
  spellings: [form(`${MESH}{letter}{code}`)],
  ...identifiersIn(MESH, 'https://meshb.nlm.nih.gov/record/ui?ui='),
};

const hex = (length: number): Placeholder => ({ characters: '0-9a-fA-F', length, ignoreCase: true });
const MBID = '{entity}/{a}-{b}-{c}-{d}-{e}';
const MUSICBRAINZ = `https://musicbrainz.org/${MBID}`;
const MUSIC_ENTITIES =
  'area artist event genre instrument label place recording release release-group series track work';
const onMusicBrainz = onHosts('[www.][beta.]musicbrainz.org');

const musicbrainz: AuthorityRule = {
  name: 'musicbrainz',
  description: 'MusicBrainz entities and their pages',
  prefixes: { 'musicbrainz.artist': 'https://musicbrainz.org/artist/' },
  placeholders: {
    ...ANYTHING,
    entity: { oneOf: MUSIC_ENTITIES.split(' '), namesSpace: true },
    a: { ...hex(8), except: ['00000000'] },
    b: hex(4),
    c: hex(4),
    d: hex(4),
    e: hex(12),
  },
  // LinkedBrainz added `#_`, and MusicBrainz's own JSON-LD does without.
  things: [onMusicBrainz(MUSICBRAINZ, `${MUSICBRAINZ}[/][#_]`)],
  documents: about(
    MUSICBRAINZ,
    onMusicBrainz(`${MUSICBRAINZ}.html`),
    onMusicBrainz(`${MUSICBRAINZ}/{path}`),
    onMusicBrainz(`https://musicbrainz.org/ws/2/${MBID}`),
  ),
  namespaces: web('https://[www.]musicbrainz.org/[{entity}/][#_]'),
  invalid: web(
    'https://[www.]musicbrainz.org/{entity}/{junk}[/][#_]',
    'https://[www.]musicbrainz.org/{entity}/{missing}',
  ),
};

export const VOCABULARIES = [getty, obo, freebase, mesh, musicbrainz];
