const ASCII = /^[ -~]*$/;

/**
 * Accents, the vowel points that Hebrew and Arabic mostly do without, and soft hyphens. The marks of other scripts tell
 * words apart.
 */
const ACCENTS = /[\u0300-\u036f]|(?=\p{M})[\u0591-\u05c7\u064b-\u0652\u0670]|[\u00ad\u0640]/gu;
/** Letters that no normal form takes apart. */
const FOLDED_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
  ς: 'σ',
};
const FOLDABLE = new RegExp(`[${Object.keys(FOLDED_LETTERS).join('')}]`, 'g');
/** Han has no spaces, so each of its characters counts as a word. */
const WORDS = /\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}\p{M}])+/gu;

/** Lower case and without accents, as labels and searches are compared. */
export function wordsOf(text: string): string[] {
  if (ASCII.test(text)) return text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const folded = text.normalize('NFKD').replace(ACCENTS, '').toLowerCase();
  return folded.replace(FOLDABLE, (letter) => FOLDED_LETTERS[letter]!).match(WORDS) ?? [];
}

/** A dash is a minus only where no word follows it and no year comes before it. */
const SIGNED = /(?<![\p{L}\p{N}])([\p{L}\p{N}]*)(?:([+#±]+)|(?<=[\p{L}\p{N}(])(?<!\d{4})[-−](?=$|[\s),/]))/gu;

/** The signs that make another name, each with its word: "C" is not "C++", and "CD4+ CD8-" is not "CD4- CD8+". */
export function signsIn(text: string): string {
  if (!/[+#±−-]/.test(text)) return '';
  const signed = [...text.matchAll(SIGNED)].map(([, word, sign = '-']) => wordsOf(word!).join('') + sign);
  return signed.sort().join(' ');
}
