import type { AuthorityRule, Form, Placeholder } from '../rules/authority-rule.js';
import {
  about,
  ANYTHING,
  form,
  identifiersIn,
  MISSING_WORDS,
  naming,
  onHosts,
  PATH_PUNCTUATION,
  web,
} from './forms.js';

const FOUR_DIGITS: Placeholder = { type: 'digits', length: 4 };
const LAST_FOUR: Placeholder = { characters: '0-9Xx', length: 4, replace: { x: 'X' } };
const SIXTEEN_CHARACTERS = { ...ANYTHING, a: FOUR_DIGITS, b: FOUR_DIGITS, c: FOUR_DIGITS, d: LAST_FOUR };
const joinedBy = (separator: string): string => ['{a}', '{b}', '{c}', '{d}'].join(separator);
const [PLAIN, HYPHENATED] = [joinedBy(''), joinedBy('-')];

const ORCID = `https://orcid.org/${HYPHENATED}`;
const onOrcid = onHosts('[www.]orcid.org');

const orcid: AuthorityRule = {
  name: 'orcid',
  description: 'ORCID iDs and their records',
  prefixes: { orcid: 'https://orcid.org/' },
  placeholders: { ...SIXTEEN_CHARACTERS, version: { characters: '0-9.' }, api: { oneOf: ['pub', 'api'] } },
  checkDigit: { scheme: 'mod-11-2', of: PLAIN },
  things: naming(
    'person',
    onOrcid(ORCID, `${ORCID}/`, `https://orcid.org/${PLAIN}[/]`, `https://orcid.org/[https://]orcid.org/${HYPHENATED}`),
  ),
  documents: about(
    ORCID,
    onOrcid(`${ORCID}/{path}`),
    form(`https://{api}.orcid.org/v{version}/${HYPHENATED}`),
    form(`https://{api}.orcid.org/v{version}/${HYPHENATED}/{path}`),
  ),
  ...identifiersIn('https://[www.]orcid.org/'),
};

const DOI_STARTS = ['https://[dx.][www.]doi.org/', 'doi:', 'info:doi/', 'urn:doi:'];

const doiOf = (registrant: string): Form =>
  form(
    `https://doi.org/10.${registrant}/{suffix}`,
    ...[...DOI_STARTS, 'https://hdl.handle.net/', 'hdl:', 'info:hdl/'].flatMap((start) => [
      `${start}10.${registrant}/{suffix}`,
      `${start}10.${registrant}%2F{suffix}`,
    ]),
    // Templates often put the namespace before a value that already has one.
    `https://[dx.]doi.org/doi:10.${registrant}/{suffix}`,
    `https://[dx.]doi.org/http[s]://[dx.]doi.org/10.${registrant}/{suffix}`,
  );

const doi: AuthorityRule = {
  name: 'doi',
  description: 'DOIs, in any ASCII case',
  prefixes: { doi: 'https://doi.org/' },
  placeholders: {
    ...ANYTHING,
    // Crossref's funders and re3data's repositories are no works.
    directory: { oneOf: ['13039', '17616'] },
    registrant: { characters: '0-9.', first: '1-9' },
    handle: 'digits',
    suffix: { type: 'path', ignoreCase: true, unescape: PATH_PUNCTUATION, except: MISSING_WORDS },
    short: { characters: 'b-df-hj-np-tv-z2-9' },
  },
  things: [doiOf('{directory}'), ...naming('work', doiOf('{registrant}'))],
  // A shortDOI is valid, but nothing in it tells which DOI it stands for. The resolver also takes other handles.
  spellings: [
    form('https://doi.org/10/{short}', 'https://[dx.]doi.org/[10/]{short}'),
    form('https://doi.org/{handle}/{path}'),
    form('https://doi.org/2{handle}.{path}'),
  ],
  namespaces: web(...DOI_STARTS),
  invalid: web(...DOI_STARTS).map((start) => `${start}{path}`),
};

const ISNI = `https://isni.org/isni/${PLAIN}`;
const onIsni = onHosts('[www.]isni.org');

const isni: AuthorityRule = {
  name: 'isni',
  description: 'International Standard Name Identifiers and their records',
  prefixes: { isni: 'https://isni.org/isni/' },
  placeholders: SIXTEEN_CHARACTERS,
  checkDigit: { scheme: 'mod-11-2', of: PLAIN },
  things: [onIsni(ISNI, ...['', '-', '%20', '+'].map((gap) => `https://isni.org/[isni/]${joinedBy(gap)}[/]`))],
  documents: [...about(ISNI, onIsni(`${ISNI}/{path}`)), form('https://isni.oclc.org/{path}')],
  ...identifiersIn('https://[www.]isni.org/isni/', 'https://[www.]isni.org/'),
};

const ror: AuthorityRule = {
  name: 'ror',
  description: 'Research Organization Registry identifiers and their records',
  prefixes: { ror: 'https://ror.org/' },
  placeholders: { ...ANYTHING, id: { type: 'alphanumeric', length: 8, ignoreCase: true }, version: 'digits' },
  checkDigit: { scheme: 'base32-mod-97', of: '{id}' },
  things: naming('organisation', form('https://ror.org/0{id}', 'https://[www.]ror.org/0{id}[/]')),
  documents: [
    ...about(
      'https://ror.org/0{id}',
      ...['', 'v{version}/'].map((version) => {
        const records = `https://api.ror.org/${version}organizations/`;
        return form(`${records}0{id}`, `${records}[https://]ror.org/0{id}`);
      }),
    ),
    form('https://api.ror.org/{path}'),
  ],
  ...identifiersIn('https://[www.]ror.org/'),
};

const isbn: AuthorityRule = {
  name: 'isbn',
  description: 'ISBNs of 10 or 13 digits, with or without hyphens',
  prefixes: { isbn: 'urn:isbn:' },
  placeholders: { isbn: { type: 'path', replace: { '-': '', '%20': '', x: 'X' }, convert: 'isbn-13' } },
  checkDigit: { scheme: 'isbn-13', of: '{isbn}' },
  things: [{ official: 'urn:isbn:{isbn}', others: ['isbn:{isbn}'], names: 'book' }],
  namespaces: ['[urn:]isbn:'],
};

export const STANDARD_NUMBERS = [orcid, doi, isni, ror, isbn];
