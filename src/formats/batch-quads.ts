import { viewOf } from '../collections/spans.js';
import { TextList } from '../collections/text-list.js';
import type { StatementBatch, TextQuad } from './types.js';

/** A batch's statements as text, for callers that need every term as a string. */
export function batchQuads({ count, bytes, bounds }: StatementBatch): TextQuad[] {
  const [view, list] = [viewOf(bytes), new TextList(count * 128)];
  for (let slot = 0; slot < count * 8; slot += 2) list.pushJoined(view, bounds[slot]!, bounds[slot + 1]!, view, 0, 0);
  const terms = list.texts();
  const quads: TextQuad[] = [];
  for (let at = 0; at < terms.length; at += 4) quads.push([terms[at]!, terms[at + 1]!, terms[at + 2]!, terms[at + 3]!]);
  return quads;
}
