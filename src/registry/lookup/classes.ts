import { pushTo } from '../../collections/maps.js';
import type { ReadonlyTuples } from '../../collections/tuples.js';
import { RDF, REFERENT } from '../../common/vocabulary.js';
import { isUriText } from '../../formats/term-text.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import type { RegistryState } from '../state/registry-state.js';
import { partsOfMembers } from './member-statements.js';
import { partsSaidOf } from './rows-of.js';

type Parts = AsyncIterable<ReadonlyTuples> | ReadonlyTuples[];

/** The classes that these statements give by `rdf:type`, by the subject's cluster. */
async function classesIn(state: RegistryState, parts: Parts): Promise<Map<number, string[]>> {
  const { statements, terms, nodes } = state;
  const classes = new Map<number, string[]>();
  for await (const stated of parts) {
    const contexts = await statements.loadContexts(stated);
    await state.meanings.loadContexts(contexts);
    const typing = new Set(
      contexts.filter((context) => state.keyOf(statements.context(context).predicate) === RDF.type),
    );
    const typed = stated.filter((_subject, _object, context) => typing.has(context));
    await terms.load(typed.column(1));
    typed.forEach((subject, object) => {
      const text = terms.text(object);
      // A pin is stored as a type, and is none.
      if (isUriText(text) && text !== REFERENT.Preferred) pushTo(classes, nodes.clusterOf(subject), text);
    });
  }
  return classes;
}

/** For each cluster, the classes that its members have, sorted. */
export async function classesOf(
  state: RegistryState,
  clusters: Cluster[],
  stated: Parts = partsOfMembers(state, clusters),
): Promise<string[][]> {
  const classes = await classesIn(state, stated);
  return clusters.map(({ key }) => [...new Set(classes.get(key))].sort());
}

/** The classes that any of these nodes has, sorted. */
export async function classesAmong(state: RegistryState, members: number[]): Promise<string[]> {
  const classes = await classesIn(state, partsSaidOf(state, members));
  return [...new Set([...classes.values()].flat())].sort();
}
