import type { UriRules } from '../uri/index.js';
import { NAMESPACES, OWL, RDF, REFERENT } from '../common/vocabulary.js';
import { Types } from './classes/types.js';
import { ALTERNATIVE_LABELS, type Config, FAMILY_NAMES, GIVEN_NAMES } from './config.js';
import { type PageEnd, REPAIR_SOURCE } from './page-links.js';
import {
  DESCRIBED,
  DESCRIBES,
  IS_RESOURCE,
  PINNED,
  REGISTERED_DOCUMENT,
  REGISTERED_THING,
  RETIRED,
  RULE_DOCUMENT,
} from './traits.js';
import { DIFFERENT_FROM, INSTANCE_OF } from './wikidata.js';

export type Relation =
  | 'none'
  /** Says something of the subject alone, depending on the object's text. */
  | 'trait'
  | 'link'
  | 'schema-link'
  | 'different'
  /** The subject is one of the `owl:AllDifferent` that is the object. */
  | 'different-among'
  /** Both ends are things. */
  | 'things'
  | 'page'
  | 'topic'
  | 'url'
  | 'replaced-by'
  | 'replaces'
  /** The two may be the same, and wait in the queue. */
  | 'candidate'
  /** A curator has set aside a question of the queue. */
  | 'dismissal'
  | 'label';

/** What a statement means for identity. */
export interface Meaning {
  relation: Relation;
  /** Evidence about each end. */
  subjectTraits: number;
  objectTraits: number;
  /** For a page or topic: the role under which the document is listed. */
  role: string;
  /** For a topic: it counts only where a rule knows the subject as a page. */
  needsKnownPage: boolean;
  /** For a link: why it is too weak to merge. */
  weakness: 'disputed' | 'low-confidence' | undefined;
  /** For a link: whether its direction says which end it is about. A curator's says nothing. */
  isDirected: boolean;
  /** For a link: whether it has the form in which Wikidata publishes a merged item. */
  mayRedirect: boolean;
  /** For a link or guard: set if it is implied by one with a page. */
  viaPage: PageEnd | undefined;
  /** For a guard or a replacement. */
  isCurated: boolean;
  /** For a label: it is not the name that its publisher prefers. */
  isAlternative: boolean;
  /** It gives this part of a person's name. */
  namePart: 'given' | 'family' | undefined;
  /** It may be part of an `owl:AllDifferent`. */
  shapesGroups: boolean;
}

/** Whether it says something of the object's cluster, as well as the subject's. */
export const tiesEnds = ({ relation }: Meaning): boolean => !['none', 'label', 'trait'].includes(relation);

export function meaning(relation: Relation, more: Partial<Meaning> = {}): Meaning {
  return {
    relation,
    subjectTraits: 0,
    objectTraits: 0,
    role: '',
    needsKnownPage: false,
    weakness: undefined,
    isDirected: false,
    mayRedirect: false,
    viaPage: undefined,
    isCurated: false,
    isAlternative: false,
    namePart: undefined,
    shapesGroups: false,
    ...more,
  };
}

export const GUARD_PREDICATES = [OWL.differentFrom, DIFFERENT_FROM];

export const MEANINGLESS = meaning('none');
export const REPLACED_BY = meaning('replaced-by', { subjectTraits: RETIRED });
const GROUP_PART = meaning('none', { shapesGroups: true });
const TYPE = meaning('trait');
const DEPRECATION = meaning('trait');
const TRUE_LITERAL = /^"(true|1)"(\^\^<http:\/\/www\.w3\.org\/2001\/XMLSchema#boolean>)?$/;
const evidenceOf = (subjectTraits: number): Meaning => meaning('trait', { subjectTraits });
const topicAs = (role: string): Meaning =>
  meaning('topic', { role, subjectTraits: DESCRIBES, objectTraits: DESCRIBED });

const CURATED_TYPES = new Map([
  [REFERENT.Thing, evidenceOf(REGISTERED_THING)],
  [REFERENT.Document, evidenceOf(REGISTERED_DOCUMENT)],
  [REFERENT.Preferred, evidenceOf(PINNED)],
]);

export interface Assertion {
  predicate: string;
  source?: string;
  confidence?: number;
  disputed?: boolean;
  curated?: boolean;
  viaPage?: PageEnd;
}

/** The configured tables of predicates and types. Each is compared by key, so its variants mean the same. */
export class Vocabulary {
  private readonly predicates = new Map<string, Meaning>();
  private madeTypes: Types | undefined;
  private readonly typings = new Map([[0, MEANINGLESS]]);

  constructor(
    private readonly config: Config,
    private readonly rules: UriRules,
  ) {
    const define = (uris: string[], defined: Meaning): void => {
      for (const uri of uris) this.predicates.set(rules.identify(uri).key, defined);
    };
    define(config.thingProperties, meaning('things', { subjectTraits: DESCRIBED, objectTraits: DESCRIBED }));
    define(GIVEN_NAMES, meaning('none', { namePart: 'given' }));
    define(FAMILY_NAMES, meaning('none', { namePart: 'family' }));
    for (const uri of config.labelProperties)
      define([uri], meaning('label', { isAlternative: ALTERNATIVE_LABELS.includes(uri) }));
    define([`${NAMESPACES.schema}sameAs`], meaning('schema-link'));
    define([`${NAMESPACES.schema}url`], meaning('url', { role: 'url' }));
    // Wikidata says this of its sitelinks. Elsewhere the subject may be a book or an event, and be about many things.
    define([`${NAMESPACES.schema}about`], { ...topicAs('description'), needsKnownPage: true });
    for (const [uri, role] of Object.entries(config.pageProperties)) {
      define([uri], meaning('page', { role, subjectTraits: DESCRIBED, objectTraits: DESCRIBES }));
    }
    for (const [uri, role] of Object.entries(config.topicProperties)) {
      define([uri], topicAs(role));
    }
    define(config.replacedByProperties, REPLACED_BY);
    define(config.replacesProperties, meaning('replaces', { objectTraits: RETIRED }));
    define(config.deprecatedProperties, DEPRECATION);
    define(config.linkPredicates, meaning('link'));
    define(GUARD_PREDICATES, meaning('different'));
    define([OWL.members, OWL.distinctMembers, RDF.first, RDF.rest], GROUP_PART);
    define([REFERENT.candidate], meaning('candidate'));
    define([REFERENT.dismissed], meaning('dismissal'));
    define([RDF.type, INSTANCE_OF], TYPE);
  }

  /** For the relation `trait`, such as that of `rdf:type`, pass the result on to `withObject`. */
  meaningOf({ predicate, source = '', confidence = 1, disputed, curated, viaPage }: Assertion): Meaning {
    const found = this.predicates.get(this.rules.identify(predicate).key) ?? MEANINGLESS;
    if ((isGuard(found) || isReplacement(found)) && curated) return { ...found, viaPage, isCurated: true };
    if (isDismissal(found) && !curated) return MEANINGLESS;
    const weakness = disputed ? 'disputed' : confidence < this.config.minConfidence ? 'low-confidence' : undefined;
    if (isReplacement(found) && weakness) return MEANINGLESS;
    if (!isLink(found)) return viaPage ? { ...found, viaPage } : found;
    const isDirected = !curated && !weakness;
    return meaning(this.config.schemaSameAsSources.includes(source) ? 'link' : found.relation, {
      weakness,
      isDirected,
      mayRedirect: isDirected && predicate === OWL.sameAs && !viaPage && source !== REPAIR_SOURCE,
      viaPage,
    });
  }

  /** These classes, and those above them in the vocabularies whose class trees are built in. */
  withSuperclasses(classes: string[]): string[] {
    return [...new Set(classes.flatMap((uri) => [uri, ...this.types.lineageOf(this.rules.identify(uri).key)]))];
  }

  /** What a class says of the kind of its instances. */
  traitsOfType(uri: string): number {
    return this.types.traitsOf(this.rules.identify(uri).key);
  }

  private get types(): Types {
    return (this.madeTypes ??= new Types(this.config, this.rules));
  }

  withObject(trait: Meaning, curated: boolean, object: string, objectIsUri: boolean): Meaning {
    if (trait === DEPRECATION) return TRUE_LITERAL.test(object) ? evidenceOf(RETIRED) : MEANINGLESS;
    if (!objectIsUri) return MEANINGLESS;
    const { key } = this.rules.identify(object);
    if (curated && CURATED_TYPES.has(key)) return CURATED_TYPES.get(key)!;
    if (key === OWL.AllDifferent) return GROUP_PART;
    const traits = this.types.traitsOf(key);
    if (!this.typings.has(traits)) this.typings.set(traits, evidenceOf(traits));
    return this.typings.get(traits)!;
  }
}

export function isLink({ relation }: Meaning): boolean {
  return relation === 'link' || relation === 'schema-link';
}

export const isGuard = ({ relation }: Meaning): boolean => relation === 'different';
export const isDismissal = ({ relation }: Meaning): boolean => relation === 'dismissal';
export const isReplacement = ({ relation }: Meaning): boolean => relation === 'replaced-by' || relation === 'replaces';
export const isDeprecation = (said: Meaning): boolean => said === DEPRECATION;

/** Whether a statement that has a meaning counts, given its two ends. `areVariants` is true of one spelling too. */
export function bearsOnIdentity(
  { relation, needsKnownPage }: Meaning,
  subjectTraits: number,
  objectTraits: number,
  areOneSpelling: boolean,
  areVariants: boolean,
): boolean {
  if (relation === 'trait') return true;
  if (needsKnownPage && !(subjectTraits & RULE_DOCUMENT)) return false;
  // What has a topic is a document, even where the topic is given as text, as Wikipedia's articles do.
  if (!(objectTraits & IS_RESOURCE)) return relation === 'topic';
  // A self-reference says nothing, but a guard between two variants is a conflict.
  return relation === 'different' ? !areOneSpelling : !areVariants;
}
