import { groupBy } from '../collections/maps.js';
import { ReferentError } from '../common/errors.js';
import { parseJson } from '../formats/read/parse-json.js';
import { type Config, defaultConfig } from '../identity/config.js';
import { Policy } from '../registry/state/policy.js';
import { type AuthorityRule, canonicalize, isStorable } from '../uri/index.js';
import { UsageError } from './exit-codes.js';

export type Setting = keyof Config;

type Item = string | AuthorityRule;
type Table = Record<string, string>;

const isTable = (value: unknown): value is Table => typeof value === 'object' && value !== null;
const nameOf = (item: Item): string => (isTable(item) ? item.name : (item as string));

/** Takes `minConfidence` and `min-confidence` alike. */
export function settingCalled(name: string): Setting {
  const settings = Object.keys(defaultConfig()) as Setting[];
  const setting = settings.find((key) => key.toLowerCase() === name.replace(/[-_]/g, '').toLowerCase());
  if (!setting) throw new UsageError(`There is no setting "${name}". Choose one of: ${settings.join(', ')}.`);
  return setting;
}

function entryOf(setting: Setting, word: string): [string, string] {
  const equals = word.indexOf('=');
  if (equals < 1) throw new UsageError(`Write an entry of ${setting} as NAME=VALUE, not "${word}".`);
  return [word.slice(0, equals), word.slice(equals + 1)];
}

/** The value that words on a command line give a setting. The library checks it. */
export function valueOf(setting: Setting, words: string[]): unknown {
  const usual = defaultConfig()[setting];
  const [first = ''] = words;
  if (setting === 'rules') return words.flatMap((word) => parseJson(word, setting));
  if (words.length === 1 && /^[[{]|^null$/.test(first)) return parseJson(first, setting);
  if (Array.isArray(usual)) return words;
  if (isTable(usual)) {
    const entries = words.map((word) => entryOf(setting, word));
    if (setting !== 'uriSynonyms') return Object.fromEntries(entries);
    return Object.fromEntries(
      [...groupBy(entries, ([name]) => name)].map(([name, own]) => [name, own.map(([, other]) => other)]),
    );
  }
  if (words.length > 1) throw new UsageError(`${setting} takes one value.`);
  if (typeof usual !== 'number') return first;
  if (first.trim() === '' || Number.isNaN(Number(first)))
    throw new UsageError(`${setting} is a number, not "${first}".`);
  return Number(first);
}

/** What a typed name may be stored as. */
function storedForms(config: Config): (typed: string) => string[] {
  const policy = new Policy(config);
  return (typed) => {
    const uri = typeof typed === 'string' ? policy.expand(typed) : typed;
    return isStorable(uri) ? [typed, uri, canonicalize(uri)] : [typed];
  };
}

function collectionOf(config: Config, setting: Setting): Item[] | Table {
  const current = config[setting];
  if (!isTable(current)) throw new UsageError(`${setting} holds one value: use "config set" or "config reset".`);
  return current;
}

/** A rule, or a table's entry, takes the place of the one with its name. */
export function withAdded(config: Config, setting: Setting, value: unknown): Partial<Config> {
  const current = collectionOf(config, setting);
  if (!Array.isArray(current)) return { [setting]: { ...current, ...(value as Table) } };
  const formsOf = storedForms(config);
  const items = [...current];
  for (const item of [value].flat() as Item[]) {
    const forms = formsOf(nameOf(item));
    const place = current.findIndex((other) => forms.includes(nameOf(other)));
    if (place < 0) items.push(item);
    else items[place] = item;
  }
  return { [setting]: items };
}

const namesIn = (value: unknown): string[] =>
  Array.isArray(value) ? (value as Item[]).map(nameOf) : isTable(value) ? Object.keys(value) : [];

/** For each list or table that has lost something: the names that are gone. */
export function removedBetween(before: Config, after: Config): [Setting, string[]][] {
  return (Object.keys(before) as Setting[])
    .map((setting): [Setting, string[]] => {
      const kept = new Set(namesIn(after[setting]));
      return [setting, namesIn(before[setting]).filter((name) => !kept.has(name))];
    })
    .filter(([, names]) => names.length > 0);
}

export function withRemoved(config: Config, setting: Setting, names: string[]): Partial<Config> {
  const current = collectionOf(config, setting);
  const present = namesIn(current);
  const formsOf = storedForms(config);
  const doomed = names.map((name) => {
    const stored = formsOf(name).find((form) => present.includes(form));
    if (stored === undefined) throw new ReferentError('not-found', `${setting} does not hold "${name}".`);
    return stored;
  });
  return {
    [setting]: Array.isArray(current)
      ? current.filter((item) => !doomed.includes(nameOf(item)))
      : Object.fromEntries(Object.entries(current).filter(([name]) => !doomed.includes(name))),
  };
}

/** An object's settings replace the current ones. A rule, or a list of rules, is added. */
export function withLoaded(config: Config, content: unknown): Partial<Config> {
  if (!isTable(content)) {
    throw new ReferentError('invalid-config', 'The file holds neither an object of settings nor authority rules.');
  }
  return Array.isArray(content) || 'name' in content ? withAdded(config, 'rules', content) : content;
}
