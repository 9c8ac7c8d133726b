export const TAB = 0x09;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const APOSTROPHE = 0x27;
export const BACKSLASH = 0x5c;

/** Excel needs it to read UTF-8, so a rewrite keeps it. */
const BOM = Buffer.from('\uFEFF');

export const bomLength = (head: Buffer): number => (BOM.equals(head.subarray(0, BOM.length)) ? BOM.length : 0);
