import { compareNames, isWrittenAlike, mayMean, type NameComparison } from '../../identity/names/compare.js';
import { nameOf } from '../../identity/names/name.js';
import { lacksIdentifier, mayBePlaceholder, traitsOfUri } from '../../identity/traits.js';
import type { SearchResult } from '../../registry/types.js';
import { type Condition, conditionsOf, type Fit, fitOf } from './conditions.js';
import { type Entities, type Entity, entityOf, type Found, presentEntity } from './entities.js';
import { MAX_CANDIDATES, type Query } from './requests.js';
import { type Type, type TypeChecker, type TypeFit, typesOf } from './types.js';

const USUAL_CANDIDATES = 10;
/** However few are asked for, this many are compared, so that a namesake is noticed. */
const CANDIDATES_COMPARED = 25;
/** Wikidata has a page about one thing in up to some hundreds of languages, many with one title. */
const PAGES_COMPARED = 500;
const SCORE_OF_TOPIC = 90;
const SHARE_IF_CONTRADICTED = 0.5;
/** For a candidate of which nothing that the query states is known. */
const SHARE_IF_UNCONFIRMED = 0.85;

interface Offer extends Entity {
  /** The member that matched. */
  uri: string;
  /** Up to 100. */
  score: number;
  /** What makes it the one that was meant, if no other has the same. */
  proof?: 'identifier' | 'name';
  /** Its name may be the one that was meant. */
  isNamesake?: boolean;
}

interface Candidate extends Offer, Fit {
  found: Found;
  typeFit: TypeFit;
}

function offer(found: Found | undefined, score: number, proof?: Offer['proof']): Offer[] {
  const entity = found && entityOf(found);
  return entity ? [{ ...entity, uri: found.resolution.canonical, score, proof }] : [];
}

/** A page is not its topic, so that is only offered. */
async function byIdentifier(entities: Entities, found: Found | undefined, isProof: boolean): Promise<Offer[]> {
  if (!found) return [];
  const { about, canonical, kind } = found.resolution;
  const identity = entities.policy.rules.identify(canonical);
  const traits = traitsOfUri(canonical, identity);
  if (lacksIdentifier(traits)) return [];
  const offers = offer(
    found,
    100,
    isProof && !(mayBePlaceholder(traits) && kind === 'unknown') ? 'identifier' : undefined,
  );
  for (const topic of [identity.match?.topic ?? [], about.slice(0, CANDIDATES_COMPARED)].flat()) {
    offers.push(...offer(await entities.findStored(topic), SCORE_OF_TOPIC));
  }
  return offers;
}

const accentsIn = (text: string): number => text.normalize('NFD').match(/\p{M}/gu)?.length ?? 0;
/** People leave accents out and seldom add them, so a lone word that has more than the label is another word. */
const addsAccents = ({ first, second }: NameComparison): boolean =>
  !first.includes(' ') && accentsIn(first) > accentsIn(second);

/** The one thing that an authority's page is about. */
async function thingOf(entities: Entities, { uri, kind }: SearchResult): Promise<Entity | undefined> {
  const match = kind === 'document' ? entities.policy.rules.identify(uri).match : undefined;
  if (match?.role !== 'document') return undefined;
  const topics = match.topic ? [match.topic] : (await entities.findStored(uri))?.resolution.about;
  const found = topics?.length === 1 ? await entities.findStored(topics[0]!) : undefined;
  return found && entityOf(found);
}

/**
 * A URI that merely starts with the text names something else, so only labels count. The title of an authority's page
 * is a name of its thing, unless documents are asked for.
 */
async function byName(entities: Entities, query: Query, text: string, limit: number): Promise<Offer[]> {
  const uri = entities.policy.expand(text);
  if (uri.includes('://') && !uri.includes(' ')) return [];
  const name = nameOf(text);
  const offers: Offer[] = [];
  for (const result of await entities.search(text, { limit, near: true })) {
    const label = nameOf(result.label ?? '');
    const comparison = name && label && compareNames(name, label);
    const isAlike = comparison ? isWrittenAlike(comparison) && !addsAccents(comparison) : text === result.label;
    const isNamesake = comparison ? mayMean(name, label) : result.score === 1;
    const thing = query.type?.includes('document') ? undefined : await thingOf(entities, result);
    offers.push({
      ...result,
      ...(thing && { ...thing, uri: thing.preferred, label: thing.label ?? result.label }),
      score: result.score * 100,
      isNamesake,
      ...(isAlike && { proof: 'name' }),
    });
  }
  if (offers.length < limit || !offers.at(-1)!.isNamesake) return offers;
  const isCrowdedByPages = new Set(offers.map(({ preferred }) => preferred)).size < offers.length;
  if (isCrowdedByPages && limit < PAGES_COMPARED) return byName(entities, query, text, PAGES_COMPARED);
  // There may be more namesakes than were seen.
  return offers.map((one) => ({ ...one, proof: undefined }));
}

/** A retired record's name or identifier stands for its replacement. */
async function withSuccessors(entities: Entities, offers: Offer[]): Promise<Offer[]> {
  const found = await entities.findAll(offers.map(({ uri }) => uri));
  const current: Offer[] = [];
  for (const [i, one] of offers.entries()) {
    const { successor } = (found[i]?.resolution.replacedBy && (await entities.findStored(one.uri))) || {};
    const latest = successor === undefined ? undefined : await entities.findStored(successor);
    current.push({ ...one, ...(latest && entityOf(latest)) });
  }
  return current;
}

/** Each cluster once, by its best claim. */
async function offersFor(entities: Entities, query: Query, conditions: Condition[], size: number): Promise<Offer[]> {
  const text = query.query ?? '';
  // A bare id could be a word.
  const offers = text ? await byIdentifier(entities, await entities.find(text), text.includes(':')) : [];
  for (const { property, named } of conditions) {
    for (const found of property.identifies ? named : []) offers.push(...(await byIdentifier(entities, found, true)));
  }
  if (text) offers.push(...(await byName(entities, query, text, size)));
  const clusters = new Set<string>();
  return (await withSuccessors(entities, offers))
    .sort((a, b) => Number(b.proof === 'identifier') - Number(a.proof === 'identifier') || b.score - a.score)
    .filter(({ preferred }) => clusters.size < clusters.add(preferred).size);
}

/** With no `type_strict`, only what is known to be of another type is left out. */
const isAdmitted = (fit: TypeFit, strictness: Query['type_strict']): boolean =>
  fit === 'fits' || strictness === 'should' || (fit === 'unknown' && strictness === undefined);

const oppositionsTo = ({ isContradicted, typeFit, found }: Candidate): number =>
  Number(isContradicted) + Number(typeFit === 'differs') + Number(found.resolution.replacedBy !== undefined);
const isOpposed = (candidate: Candidate): boolean => oppositionsTo(candidate) > 0;

function finalScore(candidate: Candidate, conditions: number): number {
  const { score, proof, met, isIdentified, typeFit } = candidate;
  const unconfirmed = proof === 'identifier' ? 0 : (conditions && 1 - met / conditions) + Number(typeFit === 'unknown');
  const base = isIdentified ? 100 : score;
  return (
    Math.round(base * SHARE_IF_UNCONFIRMED ** unconfirmed * SHARE_IF_CONTRADICTED ** oppositionsTo(candidate) * 10) / 10
  );
}

/** The only one that an identifier names; else the only one with that name which nothing speaks against. */
function certainOne(candidates: Candidate[]): Candidate | undefined {
  const identified = candidates.filter(({ proof }) => proof === 'identifier');
  if (identified.length > 0) return identified.length === 1 && !isOpposed(identified[0]!) ? identified[0] : undefined;
  const unopposed = candidates.filter((one) => !isOpposed(one));
  const confirmed = unopposed.filter(({ isIdentified }) => isIdentified);
  const [named, rival] =
    confirmed.length > 0 ? confirmed : unopposed.filter((one) => one.isNamesake || one.score === 100);
  return named?.proof === 'name' && named.typeFit === 'fits' && !rival ? named : undefined;
}

type Presented = ReturnType<typeof presentEntity> & { type: Type[]; score: number; match: boolean };

export async function candidatesFor(entities: Entities, types: TypeChecker, query: Query): Promise<Presented[]> {
  const size = Math.min(query.limit ?? USUAL_CANDIDATES, MAX_CANDIDATES);
  const conditions = await conditionsOf(entities, query);
  const isNarrowed = conditions.length > 0 || query.type?.some(Boolean);
  const compared = isNarrowed ? MAX_CANDIDATES : Math.max(size, CANDIDATES_COMPARED);
  const offers = await offersFor(entities, query, conditions, compared);
  const candidates: Candidate[] = [];
  for (const [i, found] of (await entities.findAll(offers.map(({ preferred }) => preferred))).entries()) {
    const typeFit = found && (await types.fitOf(found, query));
    if (!typeFit || !isAdmitted(typeFit, query.type_strict)) continue;
    const candidate = { ...offers[i]!, found, typeFit, ...(await fitOf(entities, found, conditions)) };
    candidates.push({ ...candidate, score: finalScore(candidate, conditions.length) });
  }
  const ranked = candidates.sort((a, b) => b.score - a.score);
  const certain = certainOne(ranked);
  return ranked.slice(0, size).map((candidate) => ({
    ...presentEntity(candidate),
    type: typesOf(candidate.found, entities.policy),
    score: candidate.score,
    match: candidate === certain,
  }));
}
