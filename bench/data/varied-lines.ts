import { FOAF, NAMESPACES, OWL, RDF } from '../../src/common/vocabulary.js';

const { schema } = NAMESPACES;

const line = (...iris: string[]): string => `${iris.map((iri) => `<${iri}>`).join(' ')} .\n`;
const item = (n: number): string => `http://www.wikidata.org/entity/Q${n + 1}`;
const resource = (name: string): string => `http://dbpedia.org/resource/${name}`;
const own = (n: number): string => `http://example.org/id/${n}`;

/** Five statements about a blank node, in the graph of the web page that makes them. Eight pages are one site's. */
function crawled(n: number): string {
  const [page, site] = [Math.floor(n / 5), Math.floor(n / 40)];
  const said = [
    `<${RDF.type}> <${schema}Organization>`,
    `<${schema}name> "Firm ${site}"@en-US`,
    `<${schema}url> <https://site${site}.example.com/>`,
    `<${schema}sameAs> <https://social.example/firm${site}>`,
    `<${schema}sameAs> <https://en.wikipedia.org/wiki/Firm_${site}>`,
  ];
  return `_:n${page} ${said[n % 5]} <https://site${site}.example.com/page/${page}> .\n`;
}

/** What published files hold besides plain links: each statement by its number, as N-Quads. */
export const VARIED_LINES: Record<string, (n: number) => string> = {
  'Pairs of URIs that no rule knows': (n) => line(own(n), OWL.sameAs, `http://example.com/thing/${n}`),
  'Links with \\u escapes': (n) => line(resource(`Caf\\u00E9_${n}`), OWL.sameAs, item(n)),
  'Links from URNs to DOIs': (n) => line(`urn:example:${n}`, OWL.sameAs, `https://doi.org/10.1000/XYZ.${n}`),
  'Links from a host each': (n) => line(`https://site${n}.example.com/id`, OWL.sameAs, item(n)),
  'Guards between neighbours': (n) => line(own(n), OWL.differentFrom, own(n + 1)),
  Redirects: (n) => line(resource(`R_${n}`), 'http://dbpedia.org/ontology/wikiPageRedirects', resource(`A_${n >> 2}`)),
  'Things with their pages': (n) =>
    line(resource(`A_${n}`), FOAF.isPrimaryTopicOf, `http://en.wikipedia.org/wiki/A_${n}`),
  'A web crawl, with a graph for each page': crawled,
  "Links to an authority's pages": (n) => line(own(n), OWL.sameAs, `https://www.wikidata.org/wiki/Q${n + 1}`),
};
