import * as z from 'zod';
import type { Tuples } from '../../collections/tuples.js';
import { flag, local, uri } from '../../common/fields.js';
import { isBlankNode } from '../../identity/traits.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import { readOperation } from '../operations/define.js';
import { baseUrl, PageOptions } from '../schemas/options.js';
import { Description } from '../schemas/statement.js';
import type { RegistryState } from '../state/registry-state.js';
import { labelsOf } from './labels.js';
import { mustResolve } from './resolve.js';
import { presentStatements } from './statements.js';
import { successorOf } from './successor.js';
import { USES_PER_READ } from './rows-of.js';
import { pageOfStatements, USUAL_STATEMENTS } from './statement-page.js';

const BLANK_DEPTH = 8;
const MAX_BLANK_STATEMENTS = 20_000;

const DescribeOptions = PageOptions.extend({
  baseUrl,
  linksOnly: flag('Only links and guards'),
  /** Follows blank nodes to any depth, as a long `rdf:List` needs. */
  deep: local(z.boolean()),
});

/** A blank node cannot be looked up, so what is said of it comes with the statement that mentions it. */
async function addBlankDetails(state: RegistryState, cluster: Cluster, shown: Tuples, deep = false): Promise<void> {
  const { nodes } = state;
  const visited = new Set<number>();
  const room = shown.length + USUAL_STATEMENTS;
  let uses = 0;
  let latest = shown.filter((subject) => nodes.clusterOf(subject) === cluster.key);
  for (let depth = 0; latest.length > 0 && (deep || (depth < BLANK_DEPTH && shown.length < room)); depth++) {
    await nodes.load(latest.column(1));
    const blanks = latest.column(1).filter((term) => {
      const isDetail = isBlankNode(nodes.traitsOf(term)) && nodes.clusterOf(term) !== cluster.key;
      const isNew = isDetail && nodes.usesOf(term) <= USES_PER_READ && visited.size < visited.add(term).size;
      return isNew && (uses += nodes.usesOf(term)) <= MAX_BLANK_STATEMENTS;
    });
    latest = await state.statements.withSubjects(blanks);
    shown.append(latest);
  }
}

export const describe = readOperation({
  tag: 'Resources',
  summary: 'What is said of a URI and its equivalents',
  input: { uri: uri(), ...DescribeOptions.shape },
  result: Description,
  async run(state, { uri, ...options }) {
    const { resolution, place } = await mustResolve(state, uri, options);
    if (!place) return { resolution, statements: [] };
    const { shown, next } = await pageOfStatements(state, place.cluster, options);
    if (!options.linksOnly) await addBlankDetails(state, place.cluster, shown, options.deep);
    // Reading every member for each page would make the whole description quadratic.
    const [label] = await labelsOf(state, [place.cluster], options.cursor !== undefined);
    const statements = await presentStatements(state, shown);
    const latest = await successorOf(state, state.policy.rules.identify(resolution.canonical).key, place.cluster);
    const successor = latest.key === place.cluster.key ? {} : { successor: latest.preferred };
    return {
      resolution,
      ...successor,
      ...(latest.written !== resolution.preferred && { written: latest.written }),
      ...(label !== undefined && { label }),
      statements,
      ...(next && { next }),
    };
  },
});
