import { IS_BLANK, traitsOfUri } from '../../identity/traits.js';
import { Thread } from '../../thread.js';
import type { UriRuleOptions, UriRules } from '../../uri/index.js';
import { hashKey, hashText } from './name-hash.js';
import type { Settings } from './settings.js';

/** Fewer terms than this are named sooner than a thread starts. */
const TERMS_WORTH_A_THREAD = 150_000;
const BATCHES_AHEAD = 6;

/** By position among the texts of some terms: the hash that each is found by, and its traits. */
export interface Names {
  hashes: Int32Array;
  traits: Int32Array;
}

/** Every URI starts with a letter, and the texts of literals, blank nodes and contexts do not. */
export const isUriText = (text: string): boolean => (text.charCodeAt(0) | 32) >= 97 && text.charCodeAt(0) !== 95;

export function namesOf(rules: UriRules, texts: string[]): Names {
  const hashes = new Int32Array(texts.length);
  const traits = new Int32Array(texts.length);
  texts.forEach((text, i) => {
    const identity = isUriText(text) ? rules.identify(text) : undefined;
    hashes[i] = identity ? hashKey(identity.key) : hashText(text);
    traits[i] = identity ? traitsOfUri(text, identity) : text.startsWith('_') ? IS_BLANK : 0;
  });
  return { hashes, traits };
}

/** Each batch with its names, in order. For many terms, another thread names the batches ahead. */
export async function* named<Batch extends { texts: string[] }>(
  { rules, config }: Settings,
  batches: Iterable<Batch> | AsyncIterable<Batch>,
  termCount: number,
): AsyncGenerator<Batch & Names> {
  if (termCount < TERMS_WORTH_A_THREAD) {
    for await (const batch of batches) yield { ...batch, ...namesOf(rules, batch.texts) };
    return;
  }
  const setup: UriRuleOptions = { rules: config.rules, disabledRules: config.disabledRules };
  const thread = new Thread<string, Names>('registry/index/naming-thread.js', setup);
  const ahead: [Batch, Promise<Names>][] = [];
  const takeFirst = async (): Promise<Batch & Names> => {
    const [batch, names] = ahead.shift()!;
    return { ...batch, ...(await names) };
  };
  try {
    for await (const batch of batches) {
      if (ahead.push([batch, thread.ask(batch.texts.join('\n'))]) > BATCHES_AHEAD) yield takeFirst();
    }
    while (ahead.length > 0) yield takeFirst();
  } finally {
    await thread.end();
  }
}
