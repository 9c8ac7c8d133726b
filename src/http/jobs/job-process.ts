import { ReferentError } from '../../common/errors.js';
import { openRegistry } from '../../registry/registry.js';
import { followServer } from './follow-server.js';
import { INPUT_COMPLETE, type Order, type Outcome } from './messages.js';
import { messagesOf } from './result-parts.js';
import { TASKS } from './tasks.js';

/** A process that has grown past this ends with its job, which is the only way to give all its memory back. */
const MOST_KEPT_BYTES = 200 * 2 ** 20;

const inputComplete = new Promise<void>((resolve) =>
  process.on('message', (message) => message === INPUT_COMPLETE && resolve()),
);

async function* input(): AsyncGenerator<Uint8Array> {
  yield* process.stdin;
  await inputComplete;
}

async function perform({ location, options, isPublic, name, argument }: Order): Promise<unknown> {
  const registry = await openRegistry(location, options);
  try {
    return await TASKS[name](
      { registry: isPublic ? registry.forPublic() : registry, input: input(), output: process.stdout },
      argument as never,
    );
  } finally {
    await registry.close();
  }
}

function outcomeOf(error: Error): Outcome {
  if (!(error instanceof ReferentError)) return { failure: error.stack ?? String(error) };
  return { refusal: { code: error.code, message: error.message, details: error.details } };
}

followServer();
process.on('message', async (order: Order | typeof INPUT_COMPLETE) => {
  if (order === INPUT_COMPLETE) return;
  const messages = await perform(order).then(messagesOf, (error) => [outcomeOf(error)]);
  const isSmall = process.memoryUsage.rss() < Math.min(MOST_KEPT_BYTES, (order.options.memory ?? Infinity) / 2);
  for (const message of messages)
    await new Promise((sent) => process.send!({ ...message, mayBeKept: isSmall && !('failure' in message) }, sent));
});
