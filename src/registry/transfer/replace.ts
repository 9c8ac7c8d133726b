import { statSync } from 'node:fs';
import { basename, isAbsolute } from 'node:path';
import { pushTo } from '../../collections/maps.js';
import { ReferentError } from '../../common/errors.js';
import { count } from '../../common/words.js';
import { COMPRESSION_EXTENSION } from '../../formats/read/input/compression.js';
import type { Input } from '../../formats/types.js';
import { contextsOfSource, storedSources } from '../curation/sources.js';
import type { RegistryState } from '../state/registry-state.js';
import { type Read, SetReleases } from './set-releases.js';
import { Places, type ReadFile, readSymlinks } from './source-paths.js';

/** The stored sources that an import takes the place of, and what to tell the user. */
export interface Replacement {
  sources: string[];
  notices: string[];
}

interface FileCounts extends ReadFile {
  format: string;
  statements: number;
  rejected: number;
}

const refused = (message: string, details?: Record<string, unknown>): ReferentError =>
  new ReferentError('replace-refused', message, details);

const isNew = (name: string): string => `"${name}" is a new source, so nothing was replaced.`;

/** A stream has no lasting name, and a shell's `<(…)` is one. Gives the inputs as paths. */
export function assertPaths(inputs: Input[]): string[] {
  return inputs.map((input) => {
    const stats = typeof input === 'string' && attemptStat(input);
    if (stats === undefined || (stats && (stats.isFile() || stats.isDirectory()))) return input as string;
    throw new ReferentError(
      'invalid-argument',
      'Replacing from a stream needs the name of the source to replace: give --source.',
    );
  });
}

/** The reader says what is wrong with a path that cannot be looked at. */
function attemptStat(path: string): ReturnType<typeof statSync> {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** A failed download must not empty a source, or its share of one. */
export function assertWhole(files: FileCounts[]): void {
  // A prefix map rightly has no statements.
  const data = files.some(({ statements }) => statements > 0)
    ? files.filter(({ format }) => format !== 'prefixes')
    : files;
  if (data.length === 0) throw refused('The input holds no file, so nothing was replaced.');
  for (const { file, source, statements, rejected } of data) {
    if (statements > 0 && rejected <= statements) continue;
    const why =
      rejected > 0
        ? `${rejected} of the ${statements + rejected} statements in ${file} were rejected`
        : `${file} is empty`;
    const remedy = data.length > 1 ? 'To do without that file, leave it out.' : 'To empty a source, drop it.';
    throw refused(`"${source}" was not replaced: ${why}. ${remedy}`, { file });
  }
}

export async function replaceNamed(state: RegistryState, source: string): Promise<Replacement> {
  const isKnown = (await contextsOfSource(state, source)).length > 0;
  return { sources: [source], notices: isKnown ? [] : [isNew(source)] };
}

/** What dated releases of a file have in common: `links-2026-01.nt.gz` and `links_v2.nt` have one pattern. */
const namePattern = (source: string): string =>
  basename(source)
    .replace(COMPRESSION_EXTENSION, '')
    .replace(/(?:[-_. ]v|[-_. ])?\d+/g, '');

/** For files that are their own sources. Refuses an input that replaces nothing and looks as if it should. */
export async function replaceFiles(
  state: RegistryState,
  inputs: string[],
  files: ReadFile[],
  read: Read,
): Promise<Replacement> {
  const stored = await storedSources(state);
  const symlinks = await readSymlinks(state);
  const places = new Places(inputs, files);
  const filesOfInput = new Map<string | undefined, ReadFile[]>();
  for (const file of files) pushTo(filesOfInput, places.inputOver(file.file), file);
  const replaced = new Set(files.map(({ source }) => source));
  const matched = new Set(files.filter(({ source }) => stored.has(source)).map(({ file }) => places.inputOver(file)));
  const notices: string[] = [];
  const replace = (source: string, input: string | undefined, why: string): void => {
    matched.add(input);
    if (replaced.size < replaced.add(source).size) notices.push(`"${source}" is replaced too: ${why}.`);
  };

  for (const source of stored.keys()) {
    const input = !replaced.has(source) && isAbsolute(source) && places.inputThatLost(source, symlinks.get(source));
    if (!input) continue;
    if (!filesOfInput.has(input)) throw refused(`${input} holds no file, so nothing was replaced.`);
    replace(source, input, `${input} no longer leads to it`);
  }

  const releases = new SetReleases(state, read, stored);
  for (const { file, source } of files.filter(({ source }) => !stored.has(source))) {
    for (const other of await releases.sharingAnId(source)) {
      // A source with a name of the user's may hold more than the set.
      if (replaced.has(other) || !isAbsolute(other)) continue;
      // Publishers also give one id to different files, so the names must agree, or half of the mappings.
      const isRelease = namePattern(other) === namePattern(source) || (await releases.isHalfRestated(other));
      if (isRelease) replace(other, places.inputOver(file), `${file} has its mapping_set_id`);
    }
  }

  const alike = new Map<string, string[]>();
  for (const source of stored.keys()) if (!replaced.has(source)) pushTo(alike, namePattern(source), source);
  for (const [input, own] of filesOfInput) {
    if (matched.has(input)) continue;
    for (const { file, source } of own) {
      const sameSet = (await releases.sharingAnId(source)).filter((other) => !replaced.has(other));
      const others = sameSet.length > 0 ? sameSet : (alike.get(namePattern(source)) ?? []);
      if (others.length > 0) throw unsure(file, others, sameSet.length > 0 ? 'its mapping_set_id' : 'a name like it');
    }
    notices.push(isNew(input ?? own[0]!.file));
  }
  return { sources: [...replaced], notices };
}

function unsure(file: string, sources: string[], what: string): ReferentError {
  const more = sources.length > 1 ? ` (as do ${count(sources.length - 1, 'other')})` : '';
  const remedy = 'To replace that source, give its name as --source. To add a new one, leave out --replace.';
  return refused(`${file} is no source yet, but "${sources[0]}" has ${what}${more}. ${remedy}`, {
    sources: sources.slice(0, 100),
  });
}

export async function importedContexts(state: RegistryState, sources: string[]): Promise<number[]> {
  const contexts: number[] = [];
  for (const source of sources) for (const context of await contextsOfSource(state, source)) contexts.push(context);
  return contexts.filter((context) => !state.statements.context(context).curated);
}
