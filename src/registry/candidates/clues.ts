import { createHash } from 'node:crypto';
import { pushTo } from '../../collections/maps.js';
import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import { NAMESPACES, SKOS } from '../../common/vocabulary.js';
import { isLiteral, isUriText, literalValue } from '../../formats/term-text.js';
import type { Clue, Holder } from '../../identity/candidates/clue.js';
import { type Label, nameClues } from '../../identity/candidates/name-clues.js';
import { closeMatchClue, type HeldValue, sharedValueClues } from '../../identity/candidates/value-clues.js';
import { isLink } from '../../identity/meaning.js';
import { hasTopic, kindOf, RULE_DOCUMENT } from '../../identity/traits.js';
import { isUnfilled } from '../../identity/verdict.js';
import { scanNames } from '../../store/scan-all.js';
import { similarityForm } from '../../uri/index.js';
import { labelsByNode } from '../lookup/labels.js';
import { statementsMeaning, statementsWith } from '../lookup/statements-by-predicate.js';
import type { RegistryState } from '../state/registry-state.js';
import { isLabel } from '../terms/index.js';
import { holdersOf } from './holders.js';

const { foaf, schema } = NAMESPACES;
const MAILBOXES = [`${foaf}mbox`, `${foaf}mbox_sha1sum`, `${schema}email`, 'http://www.w3.org/2006/vcard/ns#hasEmail'];

/** Each text once for a cluster, with its oldest member that has it. */
export async function labelsByCluster(state: RegistryState): Promise<Map<number, Label[]>> {
  const byNode = await labelsByNode(state, await statementsMeaning(state, isLabel));
  const byCluster = new Map<number, Label[]>();
  const labelled = Int32Array.from(byNode.keys()).sort();
  const holderOf = await holdersOf(state, labelled);
  for (const node of labelled) {
    const holder = holderOf(node);
    if (!holder) continue;
    const { node: member, cluster } = holder;
    for (const text of byNode.get(node)!) pushTo(byCluster, cluster, { node: member, cluster, text });
  }
  for (const [cluster, labels] of byCluster) {
    if (labels.length === 1) continue;
    const seen = new Set<string>();
    const distinct = labels.filter(({ text }) => seen.size < seen.add(text).size);
    byCluster.set(cluster, distinct);
  }
  return byCluster;
}

async function valuesIn(
  state: RegistryState,
  statements: ReadonlyTuples,
  keyOf: (text: string, object: number) => string | number | undefined,
): Promise<HeldValue[]> {
  await state.nodes.loadEnds(statements);
  await state.terms.load(statements.column(1));
  const holderOf = await holdersOf(state, statements.column(0));
  const values: HeldValue[] = [];
  statements.forEach((subject, object) => {
    if (isUnfilled(state.nodes.nodeTraitsOf(object), state.nodes.nodeTraitsOf(subject))) return;
    const stated = state.terms.text(object);
    const text = isLiteral(stated) ? literalValue(stated).trim() : isUriText(stated) ? state.keyOf(object) : '';
    const holder = holderOf(subject);
    const key = text !== '' && keyOf(text, object);
    if (holder && key) values.push({ ...holder, key, text });
  });
  return values;
}

const HASHES_OF_NO_ADDRESS = ['', 'mailto:'].map((text) => createHash('sha1').update(text).digest('hex'));

/** Text that is no address, such as "n/a", is shared by strangers. */
function mailboxKey(text: string): string | undefined {
  const key = text.toLowerCase().replace(/^mailto:/, '');
  return /@|^[\da-f]{40}$/.test(key) && !HASHES_OF_NO_ADDRESS.includes(key) ? key : undefined;
}

const homepageKey = (text: string): string | undefined => (text.includes('://') ? similarityForm(text) : undefined);

/** A site's root is what a template leaves of a profile's address. */
const pageKey = (text: string): string | undefined => (/:\/\/[^/]+\/./.test(text) ? text : undefined);

/** Similar URIs have one hash in the index of names, so only the few that share a hash are read. */
async function similarUris(state: RegistryState): Promise<HeldValue[]> {
  const sharing: number[] = [];
  for await (const batch of scanNames(state.tables, state.terms.nextId)) {
    const names = Tuples.of(batch).sort();
    for (let row = 1; row < names.length; row++) {
      if (names.at(row, 0) === names.at(row - 1, 0)) sharing.push(names.at(row - 1, 1), names.at(row, 1));
    }
  }
  await state.loadNames(sharing);
  const holderOf = await holdersOf(state, Int32Array.from(sharing));
  return [...new Set(sharing)].flatMap((node) => {
    const holder = holderOf(node);
    const key = holder && similarityForm(state.keyOf(node));
    return key ? { ...holder, key, text: key.trim() } : [];
  });
}

/**
 * (thing, page, context) for the pages that are about one thing: those that are said to describe it, and an authority's
 * pages that it is said to be the same as, such as a Wikipedia article. A page whose rule knows its topic is a link already.
 */
async function ownPages(state: RegistryState): Promise<ReadonlyTuples> {
  const { meanings, nodes } = state;
  const stated = await statementsMeaning(state, (meaning) => meaning.role === 'description' || isLink(meaning));
  const pages = new Tuples();
  (await meanings.significant(stated)).forEach((subject, object, context) => {
    const meaning = meanings.ofContext(context);
    const [thing, page] = meaning.relation === 'topic' ? [object, subject] : [subject, object];
    const traits = nodes.nodeTraitsOf(page);
    const isOwn = !isLink(meaning) || (traits & RULE_DOCUMENT && !hasTopic(traits) && !meaning.weakness);
    if (isOwn && kindOf(nodes.nodeTraitsOf(thing)) !== 'document') pages.push(thing, page, context);
  });
  return pages;
}

async function endsOf(state: RegistryState, statements: ReadonlyTuples): Promise<[Holder, Holder][]> {
  const holderOf = await holdersOf(state, Int32Array.from([...statements.column(0), ...statements.column(1)]));
  return statements
    .map((subject, object) => [holderOf(subject), holderOf(object)])
    .filter((ends): ends is [Holder, Holder] => !!ends[0] && !!ends[1] && ends[0].cluster !== ends[1].cluster);
}

/** Every clue in the registry, in one run for each kind of evidence. */
export async function* allClues(state: RegistryState, labels: Label[]): AsyncGenerator<Iterable<Clue>> {
  yield nameClues(labels);
  const homepages = await statementsMeaning(state, ({ role }) => role === 'homepage' || role === 'url');
  yield sharedValueClues('homepage', await valuesIn(state, homepages, homepageKey));
  yield sharedValueClues('page', await valuesIn(state, await ownPages(state), pageKey));
  yield sharedValueClues('mailbox', await valuesIn(state, await statementsWith(state, MAILBOXES), mailboxKey));
  const matches = await statementsWith(state, [SKOS.closeMatch]);
  yield sharedValueClues(
    'close-match',
    await valuesIn(state, matches, (_text, object) => state.nodes.clusterOf(object)),
  );
  yield (await endsOf(state, matches)).map(closeMatchClue);
  yield sharedValueClues('similar-uri', await similarUris(state));
}
