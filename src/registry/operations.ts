// Everything but lookups, in one module that is loaded on first use, so that a command that only resolves starts fast.
export { check } from './check.js';
export { aliasNamespaces, configure } from './configure.js';
export { listConflicts } from './conflicts.js';
export { backup, copyTo } from './copy.js';
export { link, prefer, unlink } from './curate.js';
export { describe } from './describe.js';
export { explain } from './explain.js';
export { exportText } from './export.js';
export { importInputs } from './import.js';
export { history, listChanges } from './feed.js';
export { listClusters, overview, stats } from './listings.js';
export { countQuads, matchQuads } from './match.js';
export { register, unregister } from './register.js';
export { repair } from './repair.js';
export { rewriteInput, rewriteQuadStream } from './rewrite.js';
export { search } from './search.js';
export { dropSource, listSources } from './sources.js';
export { review, suspects } from './suspects.js';
