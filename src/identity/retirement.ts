import { isStorable, type UriRules } from '../uri/index.js';
import { RULE_THING, ruleRankOf, traitsOfUri } from './traits.js';

const OBO = 'http://purl.obolibrary.org/obo/';
/** `MONDO:0005148`, or `MONDO_0005148` as some ontologies write it. */
const OBO_CURIE = /^([A-Za-z][A-Za-z\d]*)[:_]([A-Za-z]*\d[\w.-]*)$/;
const WIKIDATA_ITEM = 'http://www.wikidata.org/entity/Q1';

/**
 * The URI that a literal names as the replacement of `subject`, or as replaced by it. GND writes a whole URI there, and
 * OBO ontologies a CURIE. A CURIE is read as OBO defines it, and not by the registry's prefixes, which imports add to.
 */
export function uriNamedBy(literal: string, subject: string): string | undefined {
  const text = literal.trim();
  const [, prefix, local] = OBO_CURIE.exec(text) ?? [];
  if (prefix === undefined) return isStorable(text) ? text : undefined;
  // An ontology outside OBO, such as EFO, names its own terms in the same way.
  const own = subject.lastIndexOf(`/${prefix}_`);
  return `${own < 0 ? OBO : subject.slice(0, own + 1)}${prefix}_${local}`;
}

/** A template with no value gives that as a replacement. `index.html` may really have moved to its folder. */
export const isNamespaceOf = (uri: string, namespace: string): boolean =>
  /[/#]$/.test(namespace) && uri.startsWith(namespace) && /^[^/.]+$/.test(uri.slice(namespace.length));

/**
 * Wikidata publishes a merged item as `old owl:sameAs new`. This gives a test, by its traits, of whether an end of a
 * link is Wikidata's, as both must be. A link that is also stated the other way round retires neither.
 */
export function redirectEndTest(rules: UriRules): (traits: number) => boolean {
  const item = traitsOfUri(WIKIDATA_ITEM, rules.identify(WIKIDATA_ITEM));
  return (traits) => (traits & item & RULE_THING) !== 0 && ruleRankOf(traits) === ruleRankOf(item);
}
