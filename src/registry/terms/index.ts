// Gives texts their numbers, and finds the numbers of texts.
export { findNodes, findTerms } from './dictionary.js';
export { type Intern, intern, rename, saveNodes } from './intern.js';
export { isLabel, updateLabelIndex } from './label-index.js';
export { nearLabels } from './near-labels.js';
export { codeRanges, wholeLabelCode } from './word-codes.js';
export { listSpellings, SPELLING_LENGTH } from './spellings.js';
export { RecordReader } from './spilled-record.js';
export type { SpilledStatements } from './spilled-statements.js';
export { Staging } from './staging.js';
