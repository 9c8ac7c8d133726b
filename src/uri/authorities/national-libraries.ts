import type { AuthorityRule } from '../rules/authority-rule.js';
import { about, ANYTHING, form, identifiersIn, NUMBER, onHosts, web } from './forms.js';

const BNF_ARK = 'ark:/12148/cb{id}';
const BNF = `http://data.bnf.fr/${BNF_ARK}`;
const BNF_ENTITIES = ['about', 'foaf:Person', 'foaf:Organization'];

const bnf: AuthorityRule = {
  name: 'bnf',
  description: 'Entities of the Bibliothèque nationale de France and their records',
  placeholders: {
    ...ANYTHING,
    id: { characters: '0-9a-z', length: 9 },
    entity: { oneOf: BNF_ENTITIES },
    language: { characters: 'a-z', length: 2 },
    n: 'digits',
    format: { characters: 'a-z' },
    site: { oneOf: ['data', 'catalogue'] },
  },
  checkDigit: { scheme: 'noid', of: 'cb{id}' },
  // Without a fragment it is the heading, a concept whose focus is the entity.
  things: [...BNF_ENTITIES.map((entity) => form(`${BNF}#${entity}`)), form(BNF)],
  documents: [
    ...about(
      `${BNF}#about`,
      form(
        `https://catalogue.bnf.fr/${BNF_ARK}`,
        `https://catalogue.bnf.fr/${BNF_ARK}/`,
        `https://ark.bnf.fr/${BNF_ARK}`,
      ),
      form(`https://catalogue.bnf.fr/${BNF_ARK}/{path}`),
      form(`https://{site}.bnf.fr/${BNF_ARK}.{format}`),
      form(`https://data.bnf.fr/{language}/${BNF_ARK}`),
    ),
    form('https://data.bnf.fr/{n}/{path}'),
    form('https://data.bnf.fr/{language}/{n}/{path}'),
  ],
  namespaces: web('https://{site}.bnf.fr/ark:/12148/[cb][#{entity}]', 'https://{site}.bnf.fr/'),
  invalid: web(
    'https://{site}.bnf.fr/ark:/12148/cb{junk}[#{entity}]',
    'https://{site}.bnf.fr/ark:/12148/[cb]{missing}[#{entity}]',
  ),
};

const onIdRef = onHosts('[www.]idref.fr');

const idref: AuthorityRule = {
  name: 'idref',
  description: 'IdRef entities and their records',
  placeholders: {
    ...ANYTHING,
    id: { characters: '0-9Xx', length: 9, replace: { x: 'X' } },
    format: { characters: 'a-z' },
  },
  checkDigit: { scheme: 'mod-11', of: '{id}' },
  things: [onIdRef('http://www.idref.fr/{id}/id')],
  documents: about(
    'http://www.idref.fr/{id}/id',
    onIdRef('https://www.idref.fr/{id}', 'https://www.idref.fr/{id}/'),
    onIdRef('https://www.idref.fr/{id}.{format}'),
  ),
  namespaces: web('https://[www.]idref.fr/[/id]'),
  invalid: web('https://[www.]idref.fr/{junk}[/id]', 'https://[www.]idref.fr/{missing}[/id]'),
};

const NDL = 'http://id.ndl.go.jp/auth/';

const ndl: AuthorityRule = {
  name: 'ndl',
  description: 'Entities of the National Diet Library of Japan and their records',
  placeholders: { ...ANYTHING, n: 'digits', format: { characters: 'a-z' } },
  things: [form(`${NDL}entity/{n}`)],
  documents: about(`${NDL}entity/{n}`, form(`${NDL}ndlna/{n}.{format}`)),
  spellings: [form(`${NDL}ndlna/{n}`)],
  ...identifiersIn(`${NDL}entity/`, `${NDL}ndlna/`),
};

const libris: AuthorityRule = {
  name: 'libris',
  description: 'Entities of Libris, the Swedish union catalogue, and their records',
  placeholders: { ...ANYTHING, n: NUMBER },
  things: [form('http://libris.kb.se/resource/auth/{n}')],
  documents: about('http://libris.kb.se/resource/auth/{n}', form('http://libris.kb.se/auth/{n}')),
  ...identifiersIn('http://libris.kb.se/resource/auth/', 'http://libris.kb.se/auth/'),
};

export const NATIONAL_LIBRARIES = [bnf, idref, ndl, libris];
