const NUMBER = /^([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?)\s*(%?)$/i;
/** A cosine of single precision can come out as 1.0000001. */
const ROUNDING_ERROR = 1e-6;

/**
 * A number from `least` to 1 as a spreadsheet writes it (`0.95`, `0,95`, `95%`), or undefined for anything else.
 * No thousands fit in that range, so a comma can only be a decimal one.
 */
export function parseFraction(text: string, least = 0): number | undefined {
  const [, digits, percent] = NUMBER.exec(text) ?? NUMBER.exec(text.normalize('NFKC').replace('−', '-')) ?? [];
  if (digits === undefined) return undefined;
  const value = Number(digits.replace(',', '.')) / (percent ? 100 : 1);
  return value >= least && value <= 1 + ROUNDING_ERROR ? Math.min(value, 1) : undefined;
}
