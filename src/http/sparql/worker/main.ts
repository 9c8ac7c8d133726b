import { ReferentError } from '../../../common/errors.js';
import { openRegistry, type Registry } from '../../../registry/registry.js';
import { followServer } from '../../jobs/follow-server.js';
import { Problem } from '../../../protocol/problems.js';
import type { Message, Order, Piece, Reply } from '../messages.js';
import { evaluate } from './evaluate.js';
import { UnparsedQuery } from './parse.js';

const PIECE_LENGTH = 1 << 16;
const MAX_MESSAGE_LENGTH = 600;

let registry: Registry | undefined;
let pieces: AsyncGenerator<Piece, Piece>;

/** The last piece is returned, and so comes after the snapshot has been released. */
async function* piecesOf(order: Order): AsyncGenerator<Piece, Piece> {
  registry ??= await openRegistry(order.location, { readOnly: true, readDb: order.readDb });
  const { prefixes } = await registry.config();
  const snapshot = await registry.snapshot();
  const finished = new AbortController();
  try {
    const { mediaType, texts } = await evaluate(order, snapshot, prefixes, finished.signal);
    let text = '';
    for await (const more of texts) {
      if ((text += more).length < PIECE_LENGTH) continue;
      yield { mediaType, text, isLast: false };
      text = '';
    }
    return { mediaType, text, isLast: true };
  } finally {
    finished.abort();
    await snapshot.release();
  }
}

/** Whatever the parser or the engine throws is about the query: its syntax, or a function that it lacks. */
function replyTo(error: Error): Reply {
  if (error instanceof ReferentError) return { fault: error.code, message: error.message };
  if (error instanceof Problem) return { refusal: error.code, message: error.message };
  return {
    refusal: 'invalid-request',
    message: `The query cannot be run. ${error.message}`.slice(0, MAX_MESSAGE_LENGTH),
    isSpent: !(error instanceof UnparsedQuery),
  };
}

followServer();
process.on('message', async (message: Message) => {
  if (message !== 'more') pieces = piecesOf(message);
  process.send!(await pieces.next().then(({ value }) => value, replyTo));
});
process.send!('ready' satisfies Reply);
