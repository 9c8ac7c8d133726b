import { DisjointSets } from '../../collections/disjoint-sets.js';
import { remembering } from '../../collections/maps.js';
import { ReferentError } from '../../common/errors.js';
import { NAMESPACES, OWL, SKOS } from '../../common/vocabulary.js';
import type { Spellings } from '../../formats/sssom/curie-map.js';
import { justification, type Mapping, negation } from '../../formats/sssom/mapping.js';
import { dateTerm } from '../../formats/sssom/slot-values.js';
import { type Slot, valueOf, withDefaults, without } from '../../formats/sssom/slots.js';
import { writeTable } from '../../formats/sssom/write-table.js';
import type { Pair } from '../../formats/tables/pair-writers.js';
import { isUriText, literalText } from '../../formats/term-text.js';
import { isLink } from '../../identity/meaning.js';
import { triplesOf } from '../../store/layout/log-table.js';
import { createUriRules, isStorable } from '../../uri/index.js';
import { assertionsOf } from '../log/assertions.js';
import { spellerOf } from '../query/views.js';
import { allDifferentGroups } from '../review/guard-list.js';
import { holdOn } from '../review/holds.js';
import type { RegistryState } from '../state/registry-state.js';
import { findNodes } from '../terms/index.js';
import type { Assertion } from '../types.js';
import { StoredMappings } from './stored-mappings.js';

/** Statements with these are mappings from whatever format they came, as links and guards are. */
const MAPPING_PREDICATES = new Set([
  ...Object.values(SKOS).filter((predicate) => predicate.endsWith('Match')),
  `${NAMESPACES.owl}equivalentClass`,
  `${NAMESPACES.owl}equivalentProperty`,
]);

/** Half a million rows. */
const MAX_ALL_DIFFERENT = 1000;

function spellingsOf(state: RegistryState): Spellings {
  const { prefixes, rules, config } = state.policy;
  const builtIn = createUriRules();
  const own = new Set(config.rules.map(({ name }) => name));
  // Finding a URI's prefix asks this several times in a row.
  const identify = remembering(8, rules.identify);
  function isAliased(uri: string): boolean {
    const { key, canonical } = identify(uri);
    if (key === canonical) return false;
    return builtIn.identify(uri).key !== key || (own.size > 0 && rules.trace(uri).some(({ rule }) => own.has(rule)));
  }
  async function areKnown(uris: string[]): Promise<boolean[]> {
    const storable = uris.filter(isStorable);
    const nodes = await findNodes(state, storable);
    const known = new Set(storable.filter((_, at) => nodes[at] !== 0 && state.nodes.clusterOf(nodes[at]!) !== 0));
    return uris.map((uri) => known.has(uri));
  }
  return { prefixes, identify, isAliased, areKnown };
}

/** SSSOM says that two things differ by negating a link. */
function asNegatedLink(slots: Slot[]): Slot[] {
  return valueOf(slots, 'predicate_id') === OWL.differentFrom
    ? [...without(slots, 'predicate_id'), ...negation(OWL.sameAs)]
    : slots;
}

function slotsOfAssertion(assertion: Assertion | undefined): Slot[] {
  if (!assertion) return [];
  const { by, at, comment } = assertion;
  const slots: Slot[] = [
    /^https?:\/\//.test(by) && isStorable(by) ? ['author_id', by] : ['author_label', literalText(by)],
    ['mapping_date', dateTerm(at.slice(0, 10))],
  ];
  return comment ? [...slots, ['comment', literalText(comment)]] : slots;
}

/** The URIs of each `owl:AllDifferent`. */
async function differentLists(state: RegistryState, source: number | undefined): Promise<string[][]> {
  const { statements, terms, meanings } = state;
  const lists: string[][] = [];
  for await (const { members, context } of allDifferentGroups(state)) {
    await meanings.loadContexts([context]);
    if (source !== undefined && statements.context(context).source !== source) continue;
    if (members.length > MAX_ALL_DIFFERENT) {
      throw new ReferentError(
        'limit-exceeded',
        `SSSOM needs a row for each two members of an owl:AllDifferent, so one may have at most ${MAX_ALL_DIFFERENT}, and not ${members.length}. Export RDF, or choose another --source.`,
      );
    }
    await terms.load(members);
    lists.push(Array.from(members, (term) => terms.text(term)).filter(isUriText));
  }
  return lists;
}

const differing = (subject: string, object: string): Mapping => ({
  slots: [
    ['subject_id', subject],
    ['object_id', object],
    ...negation(OWL.sameAs),
    justification('UnspecifiedMatching'),
  ],
});

/** Each stored mapping, link and guard between two URIs, as a row. */
export async function* assertedTable(state: RegistryState, source: number | undefined): AsyncGenerator<string> {
  const { statements, meanings, terms } = state;
  const stored = new StoredMappings(state, spellerOf(state, 'asserted', true), source, true);
  const mappingContexts = async (contexts: number[]): Promise<number[]> => {
    await meanings.loadContexts(contexts);
    await terms.load(contexts.map((id) => statements.context(id).predicate));
    return contexts.filter((id) => {
      const [{ predicate, set, slots }, meaning] = [statements.context(id), meanings.ofContext(id)];
      if (set !== 0 || (slots !== '' && meaning.relation !== 'label')) return true;
      return isLink(meaning) || meaning.relation === 'different' || MAPPING_PREDICATES.has(terms.text(predicate));
    });
  };
  const lists = await differentLists(state, source);
  async function* mappings(): AsyncGenerator<Mapping[]> {
    for (const uris of lists)
      for (const [i, uri] of uris.entries()) yield uris.slice(i + 1).map((other) => differing(uri, other));
    for await (const [batch, read] of stored.in(mappingContexts)) {
      const assertions = await assertionsOf(state, triplesOf(batch));
      const rows = read.map((mapping, row) => {
        if (mapping.set) return mapping;
        const slots = asNegatedLink(mapping.slots);
        if (!statements.context(batch.at(row, 2)).curated) return { slots };
        return {
          slots: withDefaults([justification('ManualMappingCuration'), ...slotsOfAssertion(assertions[row])], slots),
        };
      });
      yield rows.filter(
        ({ slots }) => isUriText(valueOf(slots, 'subject_id')!) && isUriText(valueOf(slots, 'object_id')!),
      );
    }
  }
  const options = { ...spellingsOf(state), setId: `${NAMESPACES.referent}mappings` };
  const sets = new Set([...(await stored.setsIn(mappingContexts)), ...lists.map(() => undefined)]);
  yield* writeTable(mappings, [...sets], options);
}

/** Tells, for each pair, whether a chain of nothing but `owl:sameAs` joins it. */
async function sameAsTest(state: RegistryState): Promise<(pairs: Pair[]) => Promise<boolean[]>> {
  const { statements, meanings, terms, nodes, policy } = state;
  const sameAs: number[] = [];
  let hasOthers = false;
  for (const predicate of (await statements.countAll('predicate')).keys()) {
    const contexts = await statements.contextsWith('predicate', predicate);
    await Promise.all([meanings.loadContexts(contexts), terms.load([predicate])]);
    const links = contexts.filter((context) => isLink(meanings.ofContext(context)));
    if (state.keyOf(predicate) === policy.rules.identify(OWL.sameAs).key) for (const link of links) sameAs.push(link);
    else hasOthers ||= links.length > 0;
  }
  if (!hasOthers || sameAs.length === 0) return async (pairs) => pairs.map(() => !hasOthers);

  const chains = new DisjointSets(terms.nextId);
  for await (const batch of state.statements.streamContexts(sameAs)) {
    (await meanings.significant(batch)).forEach((subject, object, context) => {
      if (holdOn(state, subject, object, context) === undefined)
        chains.join(nodes.nodeOf(subject), nodes.nodeOf(object));
    });
    state.trim();
  }
  return async (pairs) => {
    const ends = await findNodes(state, pairs.flat());
    state.trim();
    return pairs.map((_, i) => chains.rootOf(ends[2 * i]!) === chains.rootOf(ends[2 * i + 1]!));
  };
}

/** Each member with its preferred URI. */
export async function* equivalencesTable(
  state: RegistryState,
  pairs: () => AsyncIterable<Pair[]>,
): AsyncGenerator<string> {
  const areSame = await sameAsTest(state);
  const chaining = justification('MappingChaining');
  async function* mappings(): AsyncGenerator<Mapping[]> {
    for await (const batch of pairs()) {
      const same = await areSame(batch);
      yield batch.map(([member, preferred], i) => ({
        slots: [
          ['subject_id', member],
          ['predicate_id', same[i] ? OWL.sameAs : SKOS.exactMatch],
          ['object_id', preferred],
          chaining,
        ],
      }));
    }
  }
  yield* writeTable(mappings, [], {
    ...spellingsOf(state),
    setId: `${NAMESPACES.referent}equivalences`,
    skipsRepeats: true,
  });
}
