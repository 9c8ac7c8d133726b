import type { AuthorityRule } from '../rules/authority-rule.js';
import { about, ANYTHING, form, identifiersIn, naming, NUMBER, onHosts } from './forms.js';

const onGeoNames = onHosts('[www.][m.]geonames.org');

const geonames: AuthorityRule = {
  name: 'geonames',
  description: 'GeoNames features and their pages',
  prefixes: { geonames: 'https://sws.geonames.org/' },
  placeholders: { ...ANYTHING, n: NUMBER, name: 'segment', junk: { type: 'segment', except: ['ontology'] } },
  things: naming('place', form('https://sws.geonames.org/{n}/', 'https://sws.geonames.org/{n}[//]')),
  documents: about(
    'https://sws.geonames.org/{n}/',
    form('https://sws.geonames.org/{n}/{name}'),
    onGeoNames('https://www.geonames.org/{n}', 'https://www.geonames.org/{n}/[{name}.html]'),
    onGeoNames('https://www.geonames.org/{n}/{name}'),
  ),
  ...identifiersIn('https://sws.geonames.org/', 'https://[www.]geonames.org/'),
};

const PLACE = 'https://pleiades.stoa.org/places/{n}';
const onPleiades = onHosts('[www.]pleiades.stoa.org');

const pleiades: AuthorityRule = {
  name: 'pleiades',
  description: 'Pleiades places and their data files',
  prefixes: { pleiades: 'https://pleiades.stoa.org/places/' },
  placeholders: { ...ANYTHING, n: NUMBER, format: { oneOf: ['json', 'turtle', 'rdf', 'kml', 'atom'] } },
  things: naming('place', onPleiades(PLACE, `${PLACE}[/][#this]`)),
  // Other paths below a place are its names and locations.
  documents: about(PLACE, onPleiades(`${PLACE}/{format}`)),
  ...identifiersIn('https://[www.]pleiades.stoa.org/places/'),
};

export const GAZETTEERS = [geonames, pleiades];
