import { compareText, groupBy } from '../../collections/maps.js';
import { NULL_WORDS } from '../../uri/authorities/forms.js';
import { signsIn, wordsOf } from '../names/words.js';
import type { Label, Member } from './component.js';

/** Keeps the comparison of two members quick, however many labels they have. */
const MOST_NAMES = 8;

/** An empty cell, or what stands for one. Two records that share it are no namesakes. */
export const isNoName = (text: string): boolean => /^[\s?._–—-]*$/.test(text) || NULL_WORDS.includes(text.trim());

/** English of any region, or no language. */
export const isMainLanguage = (language = 'en'): boolean => /^en\b/i.test(language);

/**
 * The words are sorted, so that "Adams, Douglas" is the same name as "Douglas Adams". After a tab comes what sorting
 * would lose: the signs, and the order of the numbers, as in "2-methyl-3-pentanol" and "3-methyl-2-pentanol".
 */
export function labelOf(text: string, language: string | undefined, source: number, isAlternative = false): Label {
  const words = wordsOf(text);
  const numbers = words.filter((word) => /^\d+$/.test(word));
  const name = `${words.sort().join(' ') || text}\t${signsIn(text)}\t${numbers.join(' ')}`;
  return { text, name, isMain: isMainLanguage(language), isAlternative, source };
}

export interface NamePart {
  part: 'given' | 'family';
  text: string;
  language: string | undefined;
  source: number;
}

/** The names of a person who has no preferred label: each given name with each family name from the same source. */
export function labelsOfParts(parts: NamePart[]): Label[] {
  return [...groupBy(parts, ({ source }) => source)].flatMap(([source, own]) => {
    const some = (wanted: NamePart['part']): NamePart[] =>
      own
        .filter(({ part }) => part === wanted)
        .sort((a, b) => compareText(a.text, b.text) || compareText(a.language ?? '', b.language ?? ''))
        .slice(0, MOST_NAMES);
    const families = some('family');
    return some('given').flatMap((given) =>
      families.map(({ text, language }) => ({
        ...labelOf(`${given.text} ${text}`, language ?? given.language, source),
        isComposed: true,
      })),
    );
  });
}

/** Whether a name in parts lacks only a middle name of the other, or has initials for some of its words. */
export function isShortFor(short: Label, full: Label): boolean {
  if (!short.isComposed) return false;
  const unmatched = wordsOf(full.text);
  const takes = (word: string): boolean => {
    const at = unmatched.findIndex((other) => other === word || (/^[a-z]$/.test(word) && other.startsWith(word)));
    return at >= 0 && unmatched.splice(at, 1).length > 0;
  };
  // Whole words come first, or the "A." of "A. Adams" would take the surname of "Bo Adams".
  return wordsOf(short.text)
    .sort((a, b) => b.length - a.length)
    .every(takes);
}

/** Those that pass, or all if none does. */
function preferring(labels: readonly Label[], isBetter: (label: Label) => boolean): readonly Label[] {
  const better = labels.filter(isBetter);
  return better.length > 0 ? better : labels;
}

/**
 * The labels to compare: those in English or in no language, or else all. Labels in other languages are often copied
 * from the very identifier that a wrong link leads to, and then agree for the wrong reason.
 */
const mainAmong = (labels: readonly Label[]): readonly Label[] => preferring(labels, ({ isMain }) => isMain);

/** The labels that say what a record is called: the main ones of its preferred labels, if it has any. */
export const chiefAmong = (labels: readonly Label[]): readonly Label[] =>
  mainAmong(preferring(labels, ({ isAlternative }) => !isAlternative));

const mainNamesOf = ({ labels }: Member): string[] => [...new Set(mainAmong(labels).map(({ name }) => name))].sort();

/** Gives 2 for the same name, 1 where one only adds to the other ("Augustus, Emperor"), and otherwise 0. */
export function compareLabels(members: Member[]): (a: number, b: number) => number {
  const prepared = new Map<number, { name: string; words: string[] }[]>();
  const namesOf = (member: number): { name: string; words: string[] }[] => {
    if (!prepared.has(member)) {
      const names = mainNamesOf(members[member]!).slice(0, MOST_NAMES);
      prepared.set(
        member,
        names.map((name) => ({ name, words: name.split('\t')[0]!.split(' ') })),
      );
    }
    return prepared.get(member)!;
  };
  const isWithin = (some: string[], all: string[]): boolean => some.every((word) => all.includes(word));
  return (a, b) => {
    if (members[a]!.labels.length === 0 || members[b]!.labels.length === 0) return 0;
    let agreement = 0;
    for (const x of namesOf(a)) {
      for (const y of namesOf(b)) {
        if (x.name === y.name) return 2;
        if (isWithin(x.words, y.words) || isWithin(y.words, x.words)) agreement = 1;
      }
    }
    return agreement;
  };
}
