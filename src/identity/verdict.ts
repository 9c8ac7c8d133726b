import type { Meaning } from './meaning.js';
import { kindOf, RULE_NAMESPACE } from './traits.js';

/** Why a link is held, whatever other links there are. */
export type Hold = 'disputed' | 'low-confidence' | 'bare-namespace' | 'ambiguous-end' | 'document-link';

/** `merges` unless a guard stops it. A `schema:sameAs` that is no link gives a `reference`, or a page's `topic`. */
export type Verdict = 'merges' | 'reference' | 'topic' | Hold;

/** Judges a link by the traits of its two ends. */
export function judgeLink(link: Meaning, subjectTraits: number, objectTraits: number): Verdict {
  const subject = kindOf(subjectTraits);
  const object = kindOf(objectTraits);
  if (link.relation === 'schema-link' && (subject !== 'thing' || object !== 'thing')) {
    return subject === 'document' && object === 'thing' ? 'topic' : 'reference';
  }
  if (link.weakness) return link.weakness;
  if ((subjectTraits | objectTraits) & RULE_NAMESPACE) return 'bare-namespace';
  if (subject === 'ambiguous' || object === 'ambiguous') return 'ambiguous-end';
  return (subject === 'document') === (object === 'document') ? 'merges' : 'document-link';
}

export function isHold(verdict: Verdict): verdict is Hold {
  return verdict !== 'merges' && verdict !== 'reference' && verdict !== 'topic';
}
