import { pushTo } from '../../collections/maps.js';
import type { ReadonlyTuples } from '../../collections/tuples.js';
import { NAMESPACES, RDFS, REFERENT, SKOS } from '../../common/vocabulary.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import type { RegistryState } from '../state/registry-state.js';

/** These are often stated between two records of one thing. */
const LOOSE_MATCHES = new Set([
  SKOS.closeMatch,
  RDFS.seeAlso,
  REFERENT.candidate,
  `${NAMESPACES.schema}sameAs`,
  `${NAMESPACES.owl}equivalentClass`,
  `${NAMESPACES.dcterms}source`,
  'http://www.w3.org/ns/prov#alternateOf',
  'http://www.geneontology.org/formats/oboInOwl#hasDbXref',
]);

/**
 * By cluster: those that it is no candidate for. A record that is another's parent, part or broader match is not that
 * other, and two that a held link joins are a conflict already. The clusters come from `loadNoted`, and
 * `stated` from `statementsOfMembers`.
 */
export async function relatedClusters(
  state: RegistryState,
  clusters: Cluster[],
  stated: ReadonlyTuples,
): Promise<Map<number, number[]>> {
  const { nodes, statements } = state;
  const contexts = await statements.loadContexts(stated);
  await state.meanings.loadContexts(contexts);
  const loose = new Set(contexts.filter((id) => LOOSE_MATCHES.has(state.keyOf(statements.context(id).predicate))));
  const relations = stated.filter((_subject, _object, context) => !loose.has(context));
  const held = clusters.flatMap(({ key, notes }) =>
    notes.flatMap((note) => (note.type === 'held' ? { key, ...note } : [])),
  );
  await nodes.loadNodes([...relations.column(1), ...held.map(({ other }) => other)]);
  const related = new Map<number, number[]>();
  relations.forEach((subject, object) => pushTo(related, nodes.clusterOf(subject), nodes.clusterOf(object)));
  for (const { key, other } of held) pushTo(related, key, nodes.clusterOf(other));
  return related;
}
