import type { TextList } from '../../collections/text-list.js';
import { workAhead } from '../../collections/work-ahead.js';
import { thresholds } from '../../common/thresholds.js';
import { isUriText } from '../../formats/term-text.js';
import { ruleRankOf } from '../../identity/preference.js';
import { spaceCode, spaceOf } from '../../identity/spaces.js';
import { IS_BLANK, traitsOfUri } from '../../identity/traits.js';
import { Thread } from '../../threads/thread.js';
import type { UriRuleOptions, UriRules } from '../../uri/index.js';
import type { NameHashes } from '../../store/layout/name-filter.js';
import { checkOf, hashKey, hashText } from '../../store/layout/name-hash.js';
import { type Policy, ruleOptionsOf } from '../state/policy.js';

const BATCHES_AHEAD = 6;

/** For each of a batch of texts: the hashes that it is found by, its traits, the code of its identifier space and its rule's rank. */
export interface Names extends NameHashes {
  traits: Int32Array;
  spaces: Int32Array;
  ranks: Int16Array;
}

export function namesOf(rules: UriRules, texts: string[]): Names {
  const hashes = new Int32Array(texts.length);
  const checks = new Int32Array(texts.length);
  const traits = new Int32Array(texts.length);
  const spaces = new Int32Array(texts.length);
  const ranks = new Int16Array(texts.length);
  // Texts come in order, so most are in the space of the one before.
  let [lastSpace, lastCode] = ['', 0];
  texts.forEach((text, i) => {
    const identity = isUriText(text) ? rules.identify(text) : undefined;
    hashes[i] = identity ? hashKey(identity.key) : hashText(text);
    checks[i] = checkOf(identity?.key ?? text);
    traits[i] = identity ? traitsOfUri(text, identity) : text.startsWith('_') ? IS_BLANK : 0;
    if (identity) ranks[i] = ruleRankOf(identity);
    const space = identity && spaceOf(identity);
    if (space === undefined) return;
    if (space !== lastSpace)
      [lastSpace, lastCode] = [space, spaceCode(hashText(space), identity!.match?.rarelyDuplicates === true)];
    spaces[i] = lastCode;
  });
  return { hashes, checks, traits, spaces, ranks };
}

/** Each batch with its names, in order. For many terms, another thread names the batches ahead. */
export async function* named<Batch extends { texts: TextList }>(
  { rules, config }: Policy,
  batches: Iterable<Batch> | AsyncIterable<Batch>,
  termCount: number,
): AsyncGenerator<Batch & Names> {
  if (termCount < thresholds.termsForThread) {
    for await (const batch of batches) yield { ...batch, ...namesOf(rules, batch.texts.texts()) };
    return;
  }
  const setup: UriRuleOptions = ruleOptionsOf(config);
  const thread = new Thread<Uint8Array, Names>('registry/terms/naming-thread.js', setup);
  try {
    yield* workAhead(batches, BATCHES_AHEAD, async (batch) => ({
      ...batch,
      ...(await thread.ask(batch.texts.values())),
    }));
  } finally {
    await thread.end();
  }
}
