/** A spreadsheet takes a signed number for a number, and anything else that starts like this for a formula. */
export const FORMULA_START = /^(?![+-][\d.]+(?:e[+-]?\d+)?$)[=+\-@\t\r]/i;

/** An apostrophe keeps a spreadsheet from running a cell. One that has some already gets another, so this can be undone. */
export const shielded = (cell: string): string => (FORMULA_START.test(cell.replace(/^'+/, '')) ? `'${cell}` : cell);

export const unshielded = (cell: string): string => (/^'+[=+\-@\t\r]/.test(cell) ? cell.slice(1) : cell);
