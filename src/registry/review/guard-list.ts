import * as z from 'zod';
import { Least } from '../../collections/least.js';
import { flag, named, uri } from '../../common/fields.js';
import { OWL } from '../../common/vocabulary.js';
import { GUARD_PREDICATES, isGuard } from '../../identity/meaning.js';
import { parseGuard } from '../../identity/notes.js';
import { triplesOf, tuplesOf } from '../../store/layout/log-table.js';
import { decodeCursor, encodeCursor, pageSize } from '../cursors.js';
import { assertionsOf } from '../log/assertions.js';
import { notFound } from '../lookup/locate.js';
import { mustResolve } from '../lookup/resolve.js';
import { partsAround } from '../lookup/rows-of.js';
import { readOperation } from '../operations/define.js';
import { Guard } from '../schemas/explanation.js';
import { Assertion } from '../schemas/log.js';
import { PageOptions } from '../schemas/options.js';
import { IMPLIED_CONTEXTS } from '../state/meanings.js';
import type { RegistryState } from '../state/registry-state.js';
import { findNodes } from '../terms/index.js';
import type { Link } from './holds.js';

const MEMBERS_SHOWN = 100;
/** In place of a context, for the guards that are not one statement. They sort before those that are. */
const [NAMESPACE, GROUP] = [1, 2];

const ListedGuard = named(
  'ListedGuard',
  z.object({
    type: Guard.shape.type,
    /** The URIs that it keeps apart: two, the first 100 of an `owl:AllDifferent`, or none for a namespace. */
    uris: z.array(z.string()),
    moreUris: z.int().optional(),
    namespace: z.string().optional(),
    source: z.string().optional(),
    curated: z.boolean(),
    /** Who made it, when and why. It needs a token. */
    assertion: Assertion.optional(),
  }),
);
type ListedGuard = z.infer<typeof ListedGuard>;

const inOrder = (a: Link, b: Link): number => a[2] - b[2] || a[0] - b[0] || a[1] - b[1];

/** The contexts in use whose predicate is any spelling of one of these. */
async function contextsSaying(state: RegistryState, ...predicates: string[]): Promise<number[]> {
  const contexts: number[][] = [];
  for (const term of (await findNodes(state, predicates)).flatMap((node) => state.nodes.spellingsOf(node)))
    contexts.push(await state.statements.contextsWith('predicate', term));
  return contexts.flat().sort((a, b) => a - b);
}

/** Each `owl:AllDifferent`, once for each context that lists its members. */
export async function* allDifferentGroups(
  state: RegistryState,
): AsyncGenerator<{ group: number; members: Int32Array; context: number }> {
  for (const predicate of [OWL.distinctMembers, OWL.members])
    for (const context of await contextsSaying(state, predicate))
      for await (const lists of state.statements.streamContext(context))
        for (const group of new Set(lists.column(0))) {
          const members = await membersOf(state, group);
          if (members.length > 0) yield { group, members, context };
        }
}

async function* allGuards(state: RegistryState, fromContext: number): AsyncGenerator<Link[]> {
  yield state.policy.config.uniqueNamespaces.map((_, place): Link => [place, 0, NAMESPACE]);
  if (fromContext <= GROUP) for await (const { group } of allDifferentGroups(state)) yield [[group, 0, GROUP]];
  for (const context of await contextsSaying(state, ...GUARD_PREDICATES))
    if (context >= fromContext)
      for await (const statements of state.statements.streamContext(context))
        yield triplesOf(await state.meanings.significant(statements));
}

async function* guardsOfCluster(state: RegistryState, asked: string): AsyncGenerator<Link[]> {
  const { place } = await mustResolve(state, asked, {});
  if (!place) throw notFound(asked);
  const [cluster] = await state.clusters.loadNoted([place.cluster.key]);
  const notes = cluster!.notes.filter((note) => note.type === 'guard');
  yield [...new Set(notes.map(({ guard }) => guard))]
    .map(parseGuard)
    .flatMap(({ type, id }): Link[] => (type === 'pair' ? [] : [[id, 0, type === 'group' ? GROUP : NAMESPACE]]));
  for await (const statements of partsAround(state, [...new Set(notes.map(({ node }) => node))], isGuard))
    yield triplesOf(statements);
}

async function membersOf({ implied }: RegistryState, group: number): Promise<Int32Array> {
  const rows = await implied.byObject.startingWith(Int32Array.of(group));
  return rows.filter((_group, _member, context) => context === IMPLIED_CONTEXTS.differentAmong).column(1);
}

async function presentGuards(state: RegistryState, found: Link[]): Promise<ListedGuard[]> {
  const { terms, statements, meanings } = state;
  const pairs = found.filter(([, , context]) => context > GROUP);
  await state.loadTexts(tuplesOf(pairs));
  const assertions = await assertionsOf(state, pairs);
  const guards: ListedGuard[] = [];
  for (const [id, , context] of found) {
    if (context === NAMESPACE)
      guards.push({
        type: 'unique-namespace',
        uris: [],
        namespace: state.policy.config.uniqueNamespaces[id],
        curated: false,
      });
    if (context !== GROUP) continue;
    const members = await membersOf(state, id);
    const shown = Array.from(members.slice(0, MEMBERS_SHOWN));
    await terms.load(shown);
    const said = await statements.withSubjects([id]);
    await meanings.load(said);
    const more = members.length > shown.length && { moreUris: members.length - shown.length };
    const uris = shown.map((term) => terms.text(term));
    guards.push({ type: 'all-different', uris, ...more, source: meanings.sourceOf(said.at(0, 2)), curated: false });
  }
  return guards.concat(
    pairs.map(([subject, object, context], at) => ({
      type: 'different-from',
      uris: [terms.text(subject), terms.text(object)],
      source: meanings.sourceOf(context),
      curated: statements.context(context).curated,
      ...(assertions[at] && { assertion: assertions[at] }),
    })),
  );
}

export const guards = readOperation({
  tag: 'Review',
  summary: 'What is declared different: unique namespaces, owl:AllDifferent and owl:differentFrom',
  input: {
    uri: uri("Only those on this URI's cluster").optional(),
    curated: flag('Only those that a curator made'),
    ...PageOptions.shape,
  },
  result: named('GuardPage', z.object({ guards: z.array(ListedGuard), next: z.string().optional() })),
  async run(state, options) {
    const size = pageSize(options.limit, 100);
    const after = decodeCursor<Link>(options.cursor, [0, 0, 0]);
    const first = new Least<Link>(size + 1, inOrder, after);
    // A guard may be met twice, as a group with two lists is.
    const met = new Set<string>();
    for await (const some of options.uri === undefined
      ? allGuards(state, after[2])
      : guardsOfCluster(state, options.uri)) {
      for (const guard of some) {
        if (inOrder(guard, after) <= 0 || met.has(guard.join())) continue;
        if (options.curated && !(guard[2] > GROUP && state.statements.context(guard[2]).curated)) continue;
        met.add(guard.join());
        first.add(guard);
      }
      // The statements of the whole registry come in order.
      if (options.uri === undefined && met.size > size && some.some(([, , context]) => context > GROUP)) break;
    }
    const found = first.sorted();
    const next = found.length > size && encodeCursor(...found[size - 1]!);
    return { guards: await presentGuards(state, found.slice(0, size)), ...(next && { next }) };
  },
});
