import { hash } from 'node:crypto';
import { hashBytes } from '../../collections/text-arena.js';
import { hashText } from '../../store/layout/name-hash.js';
import { type EventList, presentEvent } from '../feed/index.js';
import { presentStatements } from '../lookup/statements.js';
import type { Effects } from '../types.js';
import { countsOf } from './log-entry.js';
import { isBulk, type Outcome } from './outcome.js';

const TOKEN_BITS = 80;

/** A dry run mints a URI that its write will not mint again. */
async function mintedBy({ state, cause, firstTerm, stated }: Outcome): Promise<string[]> {
  if (cause !== 'register') return [];
  const fresh = [...new Set(stated.added.column(0))].filter((term) => term >= firstTerm);
  await state.terms.load(fresh);
  const namespace = state.policy.config.mintNamespace ?? 'urn:uuid:';
  return fresh.map((term) => state.terms.text(term)).filter((uri) => uri.startsWith(namespace));
}

function digestOf(facts: unknown[], minted: string[]): bigint {
  const lasting = (key: string, value: unknown): unknown =>
    key === 'id' || minted.includes(value as string) ? undefined : value;
  return BigInt(`0x${hash('sha1', JSON.stringify(facts, lasting))}`);
}

/** Quick enough for millions. What is added may get other numbers in the write than in its dry run, so texts count. */
async function digestOfBulk({ state, stated: { added, removed } }: Outcome): Promise<bigint> {
  const { terms, statements } = state;
  const contexts = new Map<number, number>();
  for (const id of await statements.loadContexts(added)) {
    const { predicate, graph, source, confidence, disputed, slots } = statements.context(id);
    const named = [predicate, graph, source].filter(Boolean);
    await terms.load(named);
    contexts.set(id, hashText([...named.map((term) => terms.text(term)), confidence, disputed, slots].join(' ')));
  }
  await state.loadTexts(added);
  const hashOf = (term: number): number => {
    const { view, start, end } = terms.span(term);
    return hashBytes(view, start, end);
  };
  const mix = (hash: number, next: number): number => Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) ^ next;
  let sum = 0;
  const add = (a: number, b: number, c: number): void => void (sum = (sum + mix(mix(mix(a, b), c), 0)) | 0);
  added.forEach((subject, object, context) => add(hashOf(subject), hashOf(object), contexts.get(context)!));
  removed.forEach(add);
  return BigInt(sum);
}

function digestOfEvents(lists: EventList[], minted: string[]): bigint {
  let sum = 0n;
  for (const { events } of lists) for (const event of events) sum += digestOf([presentEvent(event)], minted);
  return sum;
}

/** Of what one part of a write has done. The parts' digests are added up. */
export async function digestOfPart(outcome: Outcome, minted: string[] = []): Promise<bigint> {
  const statements = isBulk(outcome.cause) ? await digestOfBulk(outcome) : 0n;
  return statements + digestOfEvents(outcome.clusterChanges.events(), minted);
}

/**
 * A digest of a write's effects: all of its merges and splits, not only those reported. It leaves out ids and order,
 * which a write to other clusters may change in the meantime.
 */
export async function confirmationOf(outcome: Outcome, { merges, conflicts, totals }: Effects): Promise<string> {
  const { state, cause, stated, settings, clusterChanges, earlierParts } = outcome;
  const minted = await mintedBy(outcome);
  let sum = (await digestOfPart(outcome, minted)) + digestOfEvents(clusterChanges.counts(), minted);
  sum += earlierParts?.digest ?? 0n;
  const add = (...facts: unknown[]): void => void (sum += digestOf(facts, minted));
  add(cause, countsOf(outcome), totals, JSON.stringify(settings));
  // An import's new clusters have no events.
  for (const merge of merges) if (merge.from.length === 0) add(merge.size);
  for (const { reason, subject, object } of conflicts) add(reason, subject, object);
  for (const side of isBulk(cause) ? [] : (['added', 'removed'] as const))
    for (const statement of await presentStatements(state, stated[side])) add(side, statement);
  return BigInt.asUintN(TOKEN_BITS, sum)
    .toString(16)
    .padStart(TOKEN_BITS / 4, '0');
}
