import type { AuthorityRule, Form, Placeholder } from '../rules/authority-rule.js';
import { about, ANYTHING, form, identifiersIn, NUMBER, onHosts, PATH_PUNCTUATION, web } from './forms.js';

const TITLE: Placeholder = { type: 'path', unescape: PATH_PUNCTUATION, replace: { '%20': '_' } };

const ENTITY = 'http://www.wikidata.org/entity/';
const WIKIDATA_PAGES = { Q: 'Q', P: 'Property:P', L: 'Lexeme:L' };
const onWikidata = onHosts('[www.][m.]wikidata.org');

const wikidata: AuthorityRule = {
  name: 'wikidata',
  description: 'Wikidata entities and their pages',
  rarelyDuplicates: true,
  prefixes: { wikidata: ENTITY },
  placeholders: {
    ...ANYTHING,
    type: { characters: 'QPLEqp', length: 1, replace: { q: 'Q', p: 'P' } },
    n: NUMBER,
    part: { characters: 'FS', length: 1 },
    m: NUMBER,
    format: { characters: 'a-z3' },
    aspect: { oneOf: ['author', 'work', 'venue', 'organization', 'topic'] },
  },
  // The second is a form or a sense of a lexeme.
  things: [onWikidata(`${ENTITY}{type}{n}`, `${ENTITY}{type}{n}/`), onWikidata(`${ENTITY}L{n}-{part}{m}`)],
  documents: [
    ...Object.entries(WIKIDATA_PAGES).flatMap(([type, page]) =>
      about(
        `${ENTITY}${type}{n}`,
        onWikidata(
          `https://www.wikidata.org/wiki/${page}{n}`,
          `https://www.wikidata.org/wiki/${page.replace(':', '%3A')}{n}[/]`,
        ),
        onWikidata(`https://www.wikidata.org/w/index.php?title=${page}{n}`),
      ),
    ),
    ...about(
      `${ENTITY}{type}{n}`,
      onWikidata('https://www.wikidata.org/wiki/{type}{n}'),
      onWikidata('https://www.wikidata.org/wiki/Special:EntityPage/{type}{n}'),
      onWikidata('https://www.wikidata.org/wiki/Special:EntityData/{type}{n}'),
      onWikidata('https://www.wikidata.org/wiki/Special:EntityData/{type}{n}.{format}', `${ENTITY}{type}{n}.{format}`),
      form('https://scholia.toolforge.org/{type}{n}'),
      form('https://scholia.toolforge.org/{aspect}/{type}{n}'),
    ),
    onWikidata('https://www.wikidata.org/wiki/{path}'),
    onWikidata('https://www.wikidata.org/w/{path}'),
    form('https://scholia.toolforge.org/{path}'),
  ],
  ...identifiersIn('http://[www.][m.]wikidata.org/entity/'),
  namespaces: web('http://[www.][m.]wikidata.org/entity[/][Q]', 'https://[www.][m.]wikidata.org/[wiki/]'),
};

/** Wikipedia has articles called `NaN`, `Null` and `NA`. No title starts in lower case, and the rest name no one thing. */
const NO_TITLES = ['None', 'NULL', 'none', 'null', 'nan', 'undefined'];
const DBPEDIA_HOSTS = { 'dbpedia.org': '[www.]dbpedia.org', '{language}.dbpedia.org': '{language}.dbpedia.org' };
const inEachLanguage = <T>(make: (site: string, spell: typeof form, hosts: string) => T[]): T[] =>
  Object.entries(DBPEDIA_HOSTS).flatMap(([host, hosts]) =>
    make(`http://${host}`, onHosts(hosts), `http[s]://${hosts}`),
  );

const dbpedia: AuthorityRule = {
  name: 'dbpedia',
  description: 'DBpedia resources and their pages; each language host is its own authority',
  placeholders: {
    language: { characters: 'a-z0-9_-', namesSpace: true },
    name: { ...TITLE, except: NO_TITLES },
    missing: { oneOf: NO_TITLES },
    format: { oneOf: ['ttl', 'rdf', 'json', 'jsod', 'jsonld', 'xml', 'n3', 'nt', 'ntriples', 'atom'] },
  },
  things: inEachLanguage((site, spell) => [spell(`${site}/resource/{name}`)]),
  documents: inEachLanguage((site, spell) =>
    about(
      `${site}/resource/{name}`,
      spell(`${site}/page/{name}`),
      spell(`${site}/data/{name}.{format}`),
      spell(`${site}/data/{name}`),
    ),
  ),
  namespaces: inEachLanguage((_site, _spell, hosts) => [`${hosts}/`, `${hosts}/resource[/]`, `${hosts}/page/`]),
  invalid: inEachLanguage((_site, _spell, hosts) => [`${hosts}/resource/{missing}`, `${hosts}/page/{missing}`]),
};

/** The articles of a wiki, and then its other pages under `rest`. */
function wiki(domain: string, rest: string): Form[] {
  const onEdition = onHosts(`{language}.[m.]${domain}`);
  return [
    onEdition(`https://{language}.${domain}/wiki/{title}`),
    onEdition(`https://{language}.${domain}/${rest}{path}`),
    onEdition(`https://{language}.${domain}/`),
    form(`https://${domain}/{path}`),
  ];
}

const WIKI_PLACEHOLDERS = { language: 'label', title: TITLE, path: 'path' } as const;

const wikipedia: AuthorityRule = {
  name: 'wikipedia',
  description: 'Wikipedia articles',
  placeholders: WIKI_PLACEHOLDERS,
  documents: wiki('wikipedia.org', ''),
};

const SISTERS = 'wiktionary wikibooks wikinews wikiquote wikisource wikiversity wikivoyage mediawiki wikifunctions';

const wikimedia: AuthorityRule = {
  name: 'wikimedia',
  description: "Pages of Wikipedia's sister projects",
  placeholders: WIKI_PLACEHOLDERS,
  documents: [
    ...SISTERS.split(' ').flatMap((project) => wiki(`${project}.org`, '')),
    // Not every path here is a page: Commons also has entities, and serves images.
    ...wiki('wikimedia.org', 'w/'),
    form('https://w.wiki/{path}'),
  ],
};

export const ENCYCLOPEDIAS = [wikidata, dbpedia, wikipedia, wikimedia];
