// Says what each write did to the clusters, and keeps that for readers.
export { ClusterChanges, EFFECTS_SHOWN } from './cluster-changes.js';
export { compareRebuilt } from './compare-rebuilt.js';
export { EventList, presentEvent } from './event-list.js';
export { appendToFeed, history, listChanges } from './feed.js';
export { Moves } from './moves.js';
export { listUriChanges, uriChangesOfWrite } from './uri-feed.js';
