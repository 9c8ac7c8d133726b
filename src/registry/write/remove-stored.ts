import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import { statementsPerPart, storedLoad } from '../state/part-size.js';
import { ClusterOrder } from './cluster-order.js';
import type { Write } from './write.js';

/**
 * Removes the statements of these contexts that `isDoomed` picks, in as many parts as that takes, and gives their
 * number. The part in hand must have changed nothing.
 */
export async function removeStored(
  writing: Write,
  contexts: number[],
  isDoomed: (subject: number) => boolean = () => true,
): Promise<number> {
  const { state, budget } = writing;
  const doomed = async function* (): AsyncGenerator<ReadonlyTuples> {
    for await (const batch of state.statements.streamContexts(contexts)) yield batch.filter(isDoomed);
  };
  let statements = 0;
  for await (const { length } of doomed()) statements += length;
  const perPart = statementsPerPart(budget.room, state.counters, storedLoad(state.counters, statements));
  if (statements <= perPart) {
    const removed = new Tuples(statements);
    for await (const batch of doomed()) removed.append(batch);
    return (await writing.apply({ removed })).removed.length;
  }
  const order = new ClusterOrder(statements, perPart);
  try {
    await order.addAll(state, doomed());
    let count = 0;
    for await (const removed of order.parts()) {
      await writing.endPart();
      count += (await writing.apply({ removed })).removed.length;
    }
    return count;
  } finally {
    order.close();
  }
}
