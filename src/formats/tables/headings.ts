import { headingKey } from './cells.js';
import { isVerdictHeading } from './verdicts.js';

/** By `headingKey`. */
export const HEADINGS = {
  subject: /^(?:s|subject(?:id|uri|iri|url)?|entity1|member)$/,
  object: /^(?:o|object(?:id|uri|iri|url)?|entity2|preferred)$/,
  predicate: /^(?:predicate|relation|relationship)(?:id|uri|iri|type)?$/,
  modifier: /^predicatemodifier$/,
  confidence: /^(?:match)?(?:confidence(?:score|level)?|conf|score|measure|similarity(?:score)?|probability)$/,
  agreement: /^revieweragreement$/,
};

export const isKnownHeading = (cell: string): boolean =>
  isVerdictHeading(cell) || Object.values(HEADINGS).some((role) => role.test(headingKey(cell)));
