import { spanOf, textOf } from '../../../src/collections/spans.js';
import { createPrefixMap } from '../../../src/uri/index.js';
import { chunksOf, joined } from '../run-reader.js';

const REPLACEMENTS = {
  'x:old': 'x:new',
  'x:é,1': 'x:$&',
  'x:comma': 'x:a,b',
  'x:a/é': 'x:plain',
  'x:irish': "x:O'Neill",
};

/** Options for a rewrite that replaces from a fixed table, and a record of what it asked and reported. */
export function recording(options) {
  const seen = { asked: [], notices: [], skipped: 0 };
  async function replace(values) {
    const texts = values.map(textOf);
    seen.asked.push(...texts);
    return texts.map((text) => (Object.hasOwn(REPLACEMENTS, text) ? spanOf(REPLACEMENTS[text]) : undefined));
  }
  const onNotice = (notice) => seen.notices.push(notice);
  return {
    seen,
    options: {
      name: 't',
      prefixes: createPrefixMap({ x: 'http://x.org/' }),
      replace,
      onNotice,
      onSkip: () => seen.skipped++,
      ...options,
    },
  };
}

export async function rewritten(rewrite, input, given, chunkSize) {
  const { seen, options } = recording(given);
  const text = await joined(rewrite(chunksOf(input, chunkSize), options));
  return { text, ...seen };
}

/** `@` marks the values that change. */
export const before = (template) => template.replaceAll('@', 'x:old');
export const after = (template) => template.replaceAll('@', 'x:new');
