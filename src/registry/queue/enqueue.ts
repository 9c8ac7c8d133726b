import * as z from 'zod';
import { inSlices } from '../../collections/maps.js';
import { REFERENT } from '../../common/vocabulary.js';
import { slotsText } from '../../formats/sssom/slots.js';
import { literalText } from '../../formats/term-text.js';
import type { ClueCode } from '../../identity/candidates/clue.js';
import { candidatesWithin } from '../candidates/candidates.js';
import { thingOf } from '../candidates/holders.js';
import { contextsOfSource } from '../curation/sources.js';
import { writeOperation } from '../operations/define.js';
import { Effects } from '../schemas/effects.js';
import { namespace } from '../schemas/options.js';
import type { RegistryState } from '../state/registry-state.js';
import { Staging } from '../terms/index.js';
import { write } from '../write/write.js';

const CANDIDATE_SOURCE = 'candidates';
const CANDIDATES_PER_READ = 10_000;
/** A stored reason repeats no name or address, or `compact` could not erase that. */
const UNQUOTED: Record<string, string | undefined> = {
  'same-name': 'They have names with the same words.',
  'near-name': 'They have names that are nearly the same.',
  homepage: 'They have the same homepage.',
  page: 'They are the subject of the same page.',
  mailbox: 'They have the same mailbox.',
  'close-match': 'They are close matches of each other, or of the same thing.',
} satisfies Partial<Record<ClueCode, string>>;

/** Each candidate as a statement, with its score as the confidence and its reasons as SSSOM slots. */
async function stageCandidates(
  state: RegistryState,
  namespace: string | undefined,
  limit = Infinity,
): Promise<Staging> {
  const staging = new Staging().begin(CANDIDATE_SOURCE);
  for (const some of inSlices((await candidatesWithin(state, namespace)).slice(0, limit), CANDIDATES_PER_READ)) {
    await state.loadNames(some.flatMap(({ nodes }) => nodes));
    for (const { nodes, score, reasons } of some) {
      const [subject, object] = nodes.map((node) => thingOf(state.policy, state.nameOf(node)));
      const slots = slotsText([
        ['comment', literalText(reasons.map(({ code, message }) => UNQUOTED[code] ?? message).join('\n'))],
        ['other', literalText(`reasons=${reasons.map(({ code }) => code).sort()}`)],
      ]);
      staging.add(subject!, REFERENT.candidate, object!, { confidence: score, disputed: false, slots });
    }
  }
  return staging;
}

export const queueCandidates = writeOperation({
  tag: 'Review',
  summary: 'Put the candidates into the queue, in place of those that are there',
  input: {
    namespace,
    limit: z.int().min(1).describe('Only so many of the likeliest').optional(),
  },
  result: Effects.extend({ source: z.string(), queued: z.int() }),
  slow: true,
  async run(database, input) {
    // The search takes a pass over the registry, so it comes before the lock.
    const staging = await database.read((state) => stageCandidates(state, input.namespace, input.limit), input.signal);
    const queued = staging.length;
    return write(database, 'queue-candidates', input, async (writing) => {
      const removed = await writing.state.statements.inContexts(
        await contextsOfSource(writing.state, CANDIDATE_SOURCE),
      );
      await writing.apply({ added: await writing.number(staging), removed });
      return { source: CANDIDATE_SOURCE, queued, ...(await writing.effects()) };
    });
  },
});
