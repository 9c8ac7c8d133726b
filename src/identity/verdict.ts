import type { Meaning } from './meaning.js';
import { pageEndOf } from './page-links.js';
import {
  DESCRIBED,
  DESCRIBES,
  FAMILIES,
  familiesOf,
  isRuledWork,
  kindOf,
  lacksIdentifier,
  mayBePlaceholder,
  NULL_NAMED,
  PIECE,
  TYPED_THING,
  TYPED_WORK,
} from './traits.js';

/** Why a link is held, whatever other links there are. */
export type Hold = 'disputed' | 'low-confidence' | 'bare-namespace' | 'ambiguous-end' | 'document-link';

/**
 * What becomes of a link, if it is not held:
 * - `merges`, unless a guard or better evidence stops it;
 * - `reference` or `topic`: it is a `schema:sameAs` that is no link, and names a page about its subject or object;
 * - `page-link`: it leads to an authority's page, and the link that it implies to the page's thing is judged in its place;
 * - `void`: it is such an implied link, but the stated one is between documents or is no link.
 */
export type Verdict = 'merges' | 'reference' | 'topic' | 'page-link' | 'void' | Hold;

const NOT_HELD: readonly Verdict[] = ['merges', 'reference', 'topic', 'page-link', 'void'];

const isWork = (traits: number): boolean => (traits & TYPED_WORK) !== 0 || isRuledWork(traits);

/**
 * Whether a `schema:sameAs` between two things can mean what it says. Sites also use it for a person's papers or
 * employer, and for an article's topic.
 */
function mayBeOneThing(subjectTraits: number, objectTraits: number): boolean {
  const [ofSubject, ofObject] = [familiesOf(subjectTraits), familiesOf(objectTraits)];
  if (ofSubject && ofObject && !(ofSubject & ofObject)) return false;
  if (!isWork(subjectTraits)) return !isWork(objectTraits);
  if (subjectTraits & DESCRIBES && objectTraits & DESCRIBED && !isRuledWork(objectTraits)) return false;
  // Authorities have records of books, films and papers, and hardly any of news items, posts or chapters.
  const isUncatalogued = ofSubject === PIECE && !(subjectTraits & TYPED_THING) && !isRuledWork(subjectTraits);
  return isWork(objectTraits) || !(objectTraits & TYPED_THING || isUncatalogued);
}

/** A thing that is really called None is called so elsewhere too, and a placeholder is linked to things that are not. */
export const isUnfilled = (traits: number, farTraits: number): boolean =>
  lacksIdentifier(traits) || (mayBePlaceholder(traits) && !(farTraits & NULL_NAMED));

/** Whether this change of a node's traits leaves the verdict on each of its links as it is. */
export const areJudgedAlike = (before: number, after: number): boolean =>
  kindOf(before) === kindOf(after) &&
  mayBePlaceholder(before) === mayBePlaceholder(after) &&
  !((before ^ after) & (FAMILIES | TYPED_WORK | TYPED_THING | DESCRIBES | DESCRIBED));

/** Judges a link by the traits of its two ends. */
export function judgeLink(link: Meaning, subjectTraits: number, objectTraits: number): Verdict {
  const subject = kindOf(subjectTraits);
  const object = kindOf(objectTraits);
  const isLink =
    link.relation !== 'schema-link' ||
    (subject === 'thing' && object === 'thing' && mayBeOneThing(subjectTraits, objectTraits));
  if (link.viaPage && (!isLink || (link.viaPage === 'object' ? subject : object) === 'document')) return 'void';
  if (!isLink) {
    return subject === 'document' && object === 'thing' ? 'topic' : 'reference';
  }
  const joinsKinds = (subject === 'document') !== (object === 'document');
  if (joinsKinds && pageEndOf(subjectTraits, objectTraits) === (subject === 'document' ? 'subject' : 'object'))
    return 'page-link';
  if (link.weakness) return link.weakness;
  if (isUnfilled(subjectTraits, objectTraits) || isUnfilled(objectTraits, subjectTraits)) return 'bare-namespace';
  if (subject === 'ambiguous' || object === 'ambiguous') return 'ambiguous-end';
  return joinsKinds ? 'document-link' : 'merges';
}

export function isHold(verdict: Verdict): verdict is Hold {
  return !NOT_HELD.includes(verdict);
}
