import { NAMESPACES, OWL, RDFS, SKOS } from '../../common/vocabulary.js';
import { headingKey } from './cells.js';

const SPELLINGS: [predicate: string, ...words: string[]][] = [
  [OWL.sameAs, 'sameas', 'same', 'equivalent', 'identical'],
  [OWL.differentFrom, 'differentfrom', 'different', 'notsame', 'notsameas', 'distinct'],
  [SKOS.exactMatch, 'exactmatch', 'exact'],
  [SKOS.closeMatch, 'closematch', 'close'],
  [SKOS.broadMatch, 'broadmatch', 'broad', 'broader'],
  [SKOS.narrowMatch, 'narrowmatch', 'narrow', 'narrower'],
  [SKOS.relatedMatch, 'relatedmatch', 'related'],
  [RDFS.seeAlso, 'seealso'],
];

const BY_WORD = new Map(SPELLINGS.flatMap(([predicate, ...words]) => words.map((word) => [word, predicate])));
const BY_SIGN = new Map([
  ['=', OWL.sameAs],
  ['!=', OWL.differentFrom],
  ['<>', OWL.differentFrom],
  ['≠', OWL.differentFrom],
  ['<', SKOS.broadMatch],
  ['>', SKOS.narrowMatch],
]);

/** The predicates whose negation says that two things differ. */
export const LINK_PREDICATES: ReadonlySet<string> = new Set([OWL.sameAs, SKOS.exactMatch]);

/** The predicate that a person means by a word or sign such as `same as`, `closeMatch` or `=`. */
export const predicateForWord = (text: string): string | undefined =>
  BY_SIGN.get(text) ?? (/^[a-z _-]+$/i.test(text) ? BY_WORD.get(headingKey(text)) : undefined);

export const saysDifferent = (cell: string): boolean => /^\s*(?:\S*owl[:#])?different(?:[ _]?from)?>?\s*$/i.test(cell);

/** Only in spellings that no name has: "Close" is a surname. */
export const saysWeakerMatch = (cell: string): boolean =>
  /^\s*(?:\S*(?:skos:|core#))?(?:close|broad|narrow|related)[ _]?match>?\s*$/i.test(cell);

/** Whether a heading, in any spelling, says that its column holds something else than equivalents. */
export const isWeakerHeading = (heading: string): boolean =>
  /(?:close|broad(?:er)?|narrow(?:er)?|related)match|subclassof|instanceof|(?:^|is)partof|^parent(?:id|uri|iri|url)?$|^rdftype$/.test(
    headingKey(heading),
  );

const RELATION_NAMESPACES = [NAMESPACES.owl, NAMESPACES.skos, NAMESPACES.rdfs];

/** Whether a cell, whatever its column is called, names a relation rather than something related. */
export const namesRelation = (text: string): boolean =>
  predicateForWord(text) !== undefined ||
  /^<?(?:owl:[a-z]|skos:[a-z]|rdfs:[a-z]|rdf:type|\w+:isPartOf|schema:sameAs|https?:\/\/schema\.org\/sameAs)/.test(
    text,
  ) ||
  RELATION_NAMESPACES.some((namespace) => text.includes(namespace) && /#[a-z]/.test(text));
