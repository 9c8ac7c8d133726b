// Everything but lookups, in one module that is loaded on first use, so that a command that only resolves starts fast.
export { check } from './review/check.js';
export { aliasNamespaces, configure } from './curation/configure.js';
export { listConflicts } from './review/conflicts.js';
export { backup, copyTo } from './transfer/copy.js';
export { link, prefer, unlink } from './curation/curate.js';
export { describe } from './lookup/describe.js';
export { explain } from './review/explain.js';
export { exportText } from './transfer/export.js';
export { importInputs } from './transfer/import.js';
export { history, listChanges } from './review/feed.js';
export { listClusters, overview, stats } from './review/listings.js';
export { countQuads, matchQuads } from './query/match.js';
export { register, unregister } from './curation/register.js';
export { repair } from './curation/repair.js';
export { rewriteInput, rewriteQuadStream } from './transfer/rewrite.js';
export { search } from './lookup/search.js';
export { dropSource, listSources } from './curation/sources.js';
export { review, suspects } from './review/suspects.js';
