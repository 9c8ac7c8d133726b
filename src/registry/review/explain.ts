import { uri } from '../../common/fields.js';
import type { HeldNote } from '../../identity/notes.js';
import { kindOf } from '../../identity/traits.js';
import { maskPassword } from '../../uri/index.js';
import { readOperation } from '../operations/define.js';
import { Explanation } from '../schemas/explanation.js';
import { baseUrl } from '../schemas/options.js';
import { describeConflicts } from './conflicts.js';
import { decisionsBehind, withDecisions } from './decisions.js';
import { GuardFinder, guardInWords } from './guards.js';
import { statedAs } from './page-links.js';
import type { RegistryState } from '../state/registry-state.js';
import { locateAll, parseQuery, type Place, type Query, unmentioned } from '../lookup/locate.js';
import type { Guard, ResolveOptions, Step } from '../types.js';
import { sourcesOf } from '../lookup/statements.js';
import { heldNotesOf } from './holds.js';
import { findChain, type Hop } from './hops.js';

/**
 * A step for each hop, and one for each change of spelling, and between a page and its thing, on the way.
 * `to` is absent where the chain is cut. `notes` has the note of each hop that is held.
 */
async function presentChain(
  state: RegistryState,
  from: string,
  to: string | undefined,
  hops: Hop[],
  notes: (HeldNote | undefined)[] = [],
): Promise<Step[]> {
  const { terms, statements } = state;
  const steps: Step[] = [];
  let reached = from;
  const respell = (spelling: string): void => {
    if (spelling === reached) return;
    steps.push({ from: reached, to: spelling, rule: state.policy.rules.variantRules(reached, spelling).join(', ') });
  };
  const pageStep = (from: string, to: string, page: string): Step => ({
    from,
    to,
    rule: state.policy.rules.identify(page).match!.rule,
    page,
  });
  for (const [hop, [node, links]] of hops.entries()) {
    const [subject, object, context] = links[0]!;
    const { predicate, confidence, curated, viaPage } = statements.context(context);
    const alike = links.filter(
      ([s, o, c]) => s === subject && o === object && statements.context(c).predicate === predicate,
    );
    const stated = viaPage && (await statedAs(state, subject, object, context));
    const [statedSubject, statedObject] = stated ? [stated.at(0, 0), stated.at(0, 1)] : [subject, object];
    const statement = {
      subject: terms.text(statedSubject),
      predicate: terms.text(predicate),
      object: terms.text(statedObject),
    };
    const ends = [subject, statedSubject, statedObject, object].map((term) => terms.text(term));
    const [start, near, far, end] = (state.nodes.nodeOf(subject) === node ? ends : ends.reverse()) as [
      string,
      string,
      string,
      string,
    ];
    const sources = await sourcesOf(
      state,
      alike.map((link) => link[2]),
    );
    const held = notes[hop]?.reason;
    const decisions = await decisionsBehind(state, links);
    respell(start);
    if (near !== start) steps.push(pageStep(start, near, near));
    steps.push({
      from: near,
      to: far,
      statement,
      ...sources,
      confidence,
      curated,
      ...decisions,
      ...(held && { held }),
    });
    if (far !== end) steps.push(pageStep(far, end, far));
    reached = end;
  }
  if (to !== undefined) respell(to);
  return steps;
}

async function spellingOf(state: RegistryState, query: Query, place: Place): Promise<string> {
  await state.loadNames([place.node]);
  return state.keyOf(place.node) === query.identity.key ? query.uri : state.nameOf(place.node);
}

function documentAmong(uris: string[], places: Place[]): string | undefined {
  const kinds = places.map(({ cluster }) => cluster.kind);
  if (!kinds.includes('document') || !kinds.includes('thing')) return undefined;
  return `${uris[kinds.indexOf('document')]} is a document, and a document is never the same as a thing.`;
}

/** A `schema:sameAs` between the two clusters looks like a link to whoever asks. */
async function referenceBetween(state: RegistryState, ends: Place[]): Promise<string | undefined> {
  const { nodes, terms } = state;
  const keys = ends.map(({ cluster }) => cluster.key);
  const stated = await state.around(
    ends.map(({ node }) => node),
    ({ relation }) => relation === 'schema-link',
  );
  const between = stated.filter((...link) =>
    keys.every((key) => link.slice(0, 2).some((end) => nodes.clusterOf(end) === key)),
  );
  if (between.length === 0) return undefined;
  await state.loadTexts(between.slice(0, 1));
  const [subject, object] = [terms.text(between.at(0, 0)), terms.text(between.at(0, 1))];
  const doubtful = [between.at(0, 0), between.at(0, 1)].find((end) => kindOf(nodes.nodeTraitsOf(end)) !== 'thing');
  const obstacle = doubtful
    ? `the kind of ${terms.text(doubtful)} is ${kindOf(nodes.nodeTraitsOf(doubtful))}`
    : 'their types suggest two different things';
  return `${subject} has ${object} as its schema:sameAs. Sites also use that for profiles and topics, and it is no link here, since ${obstacle}. If they are the same, link them.`;
}

async function explanationOf(
  state: RegistryState,
  a: string,
  b: string,
  { baseUrl }: ResolveOptions = {},
): Promise<Explanation> {
  const [from, to] = [a, b].map((uri) => parseQuery(state.policy, uri, baseUrl)) as [Query, Query];
  const asked = { from: maskPassword(a), to: maskPassword(b) };
  const [start, end] = await locateAll(state, [from, to]);
  if (!start || !end) {
    if (from.identity.key === to.identity.key && asked.from === a && asked.to === b) {
      return { ...asked, same: true, steps: await presentChain(state, from.uri, to.uri, []) };
    }
    const reason = start ? unmentioned(b, to.unknownPrefix) : unmentioned(a, from.unknownPrefix);
    return { ...asked, same: false, steps: [], apart: { reason, chain: [], held: [], guards: [] } };
  }
  const same = start.cluster.key === end.cluster.key;
  const { hops, more = 0, heldLater = [] } = (await findChain(state, start.node, end.node, !same)) ?? {};
  const cut = more > 0 ? { moreLinks: more } : undefined;
  const notes = await heldNotesOf(state, [...(hops ?? []).map(([, links]) => links[0]!), ...heldLater]);
  const [first, last] = [await spellingOf(state, from, start), await spellingOf(state, to, end)];
  const chain = hops ? await presentChain(state, first, cut ? undefined : last, hops, notes) : [];
  if (same) return { ...asked, same, steps: chain, ...cut };

  const held = await describeConflicts(
    state,
    notes.filter((note) => note !== undefined),
  );
  const guards: Guard[] = [];
  for (const guard of await new GuardFinder(state).between(start.node, end.node))
    guards.push(await withDecisions(state, guard));
  const reason = held[0]
    ? `The link from ${held[0].subject} to ${held[0].object} is held. ${held[0].cause}`
    : guards[0]
      ? `A guard keeps them apart: ${guardInWords(guards[0])}.`
      : (documentAmong([asked.from, asked.to], [start, end]) ??
        (await referenceBetween(state, [start, end])) ??
        'No chain of links joins them.');
  return { ...asked, same, steps: [], ...cut, apart: { reason, chain, held, guards } };
}

/** For two URIs that are already expanded. */
export const explanationOfStored = (state: RegistryState, a: string, b: string): Promise<Explanation> =>
  explanationOf(state, state.policy.asArgument(a), state.policy.asArgument(b));

export const explain = readOperation({
  tag: 'Lookup',
  summary: 'Why two URIs are the same, or what keeps them apart',
  input: { from: uri(), to: uri(), baseUrl },
  result: Explanation,
  run: (state, input) => explanationOf(state, input.from, input.to, input),
});
