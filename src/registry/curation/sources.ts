import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import * as z from 'zod';
import { inSlices } from '../../collections/maps.js';
import { ReferentError } from '../../common/errors.js';
import { text } from '../../common/fields.js';
import { literalText, literalValue } from '../../formats/term-text.js';
import { maskPassword } from '../../uri/index.js';
import { USES_PER_READ } from '../lookup/rows-of.js';
import { writeOperation } from '../operations/define.js';
import { Effects } from '../schemas/effects.js';
import { findTerms } from '../terms/index.js';
import type { RegistryState } from '../state/registry-state.js';
import { REGISTRATION_SOURCE } from '../state/source-names.js';
import { readSymlinks } from '../transfer/source-paths.js';
import { removeStored } from '../write/remove-stored.js';
import { write } from '../write/write.js';

export const CURATED_SOURCE = 'curated';
export { REGISTRATION_SOURCE };
const MAX_SOURCE_LENGTH = 4096;

/** Gives the name as it is stored: a URL's password is never kept. */
export function assertSourceName(name: string): string {
  if (name === '' || name.length > MAX_SOURCE_LENGTH || !name.isWellFormed()) {
    throw new ReferentError('invalid-argument', `A source's name is text of 1 to ${MAX_SOURCE_LENGTH} characters.`);
  }
  if (name === REGISTRATION_SOURCE)
    throw new ReferentError('invalid-argument', `The source "${name}" is kept for register.`);
  return maskPassword(name);
}

export async function contextsOfSource(state: RegistryState, name: string): Promise<number[]> {
  const [term] = await findTerms(state, [literalText(name)]);
  return term ? state.statements.contextsWith('source', term) : [];
}

/** The term of each source, by its whole name. */
export async function storedSources({ statements, terms, pace }: RegistryState): Promise<Map<string, number>> {
  const sources = new Map<string, number>();
  for (const some of inSlices([...(await statements.countAll('source')).keys()], USES_PER_READ)) {
    await pace.run(() => terms.load(some));
    for (const term of some) sources.set(literalValue(terms.text(term)), term);
  }
  return sources;
}

/** The public names a source as it is shown, and so learns nothing by guessing at a path. */
async function namesShownAs(state: RegistryState, asked: string): Promise<string[]> {
  const names = [...(await storedSources(state)).keys()].filter((name) => state.policy.shownSource(name) === asked);
  if (names.length <= 1) return names;
  const remedy = 'Their full names, which tell them apart, need the token.';
  throw new ReferentError('ambiguous-source', `${names.length} sources are shown as "${asked}". ${remedy}`);
}

/** The symbolic link that a file was imported through may be gone, or lead elsewhere by now. */
async function onlySourceThrough(state: RegistryState, path: string): Promise<string[]> {
  const sources = [...(await readSymlinks(state))].filter(([, symlinks]) => symlinks.includes(resolve(path)));
  return sources.length === 1 ? [sources[0]![0]] : [];
}

/** A source by its name, or by any path to the file that it was read from. */
export async function findSource(
  state: RegistryState,
  asked: string,
): Promise<{ name: string; contexts: number[] } | undefined> {
  const names = state.policy.isPublic
    ? await namesShownAs(state, asked)
    : [
        maskPassword(asked),
        await realpath(asked).catch(() => resolve(asked)),
        ...(await onlySourceThrough(state, asked)),
      ];
  for (const name of names) {
    const contexts = await contextsOfSource(state, name);
    if (contexts.length > 0) return { name: state.policy.shownSource(name), contexts };
  }
  return undefined;
}

export async function mustFindSource(
  state: RegistryState,
  asked: string,
): Promise<{ name: string; contexts: number[] }> {
  const source = await findSource(state, asked);
  if (!source)
    throw new ReferentError('not-found', `There is no source named "${maskPassword(asked)}". "sources" lists them.`);
  return source;
}

export const dropSource = writeOperation({
  tag: 'Review',
  summary: "Remove a source's statements",
  input: { source: text("The source's full name") },
  result: Effects.extend({ source: z.string(), removed: z.int() }),
  slow: true,
  run: (database, input) =>
    write(database, 'drop-source', input, async (writing) => {
      const { name, contexts } = await mustFindSource(writing.state, input.source);
      return { source: name, removed: await removeStored(writing, contexts), ...(await writing.effects()) };
    }),
});
