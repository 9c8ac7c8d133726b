import { isStorable, type UriRules } from '../uri/index.js';
import { ruleRankOf } from './preference.js';
import { NULL_NAMED, REGISTERED, RULE_THING, traitsOfUri } from './traits.js';
import { isUnfilled } from './verdict.js';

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

type Named = { uri: string; traits: number };

/** False for what a template with no value gives as a replacement: `viaf/None`, or the namespace of the old URI. */
export function namesSuccessor(old: Named, { uri, traits }: Named): boolean {
  // One vocabulary may replace another.
  const isVocabulary = /[/#]$/.test(old.uri) && !/\/\d+\/$/.test(old.uri) && !(old.traits & RULE_THING);
  if (isVocabulary && /[/#]$/.test(uri) && !(traits & NULL_NAMED) && !old.uri.startsWith(uri)) return true;
  // Only the spelling counts, since a replacement is not weighed again when its successor is registered.
  if (isUnfilled(traits & ~REGISTERED, old.traits)) return false;
  // A page may really have moved to its site's root, and `index.html` to its folder.
  const isFolder = /[/#]$/.test(uri) && /\w\/./.test(uri);
  return !(isFolder && old.uri.startsWith(uri) && /^[^/.]+$/.test(old.uri.slice(uri.length)));
}

/**
 * Wikidata publishes a merged item as `old owl:sameAs new`. This gives a test, by its traits and rule, of whether an end of a
 * link is Wikidata's, as both must be. A link that is also stated the other way round retires neither.
 */
export function redirectEndTest(rules: UriRules): (traits: number, rule: number) => boolean {
  const item = rules.identify(WIKIDATA_ITEM);
  const [itemTraits, itemRule] = [traitsOfUri(WIKIDATA_ITEM, item), ruleRankOf(item)];
  return (traits, rule) => rule === itemRule && (traits & itemTraits & RULE_THING) !== 0;
}
