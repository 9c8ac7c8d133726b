// Works out which clusters a change of statements leads to. Nothing here writes to the database.
export { censusOfDraft } from './censuses.js';
export { decideClusters, type Draft } from './decide-clusters.js';
export { divideBetween } from './divide.js';
export { weighEvidence } from './evidence.js';
export { impliedWithin, reachOf } from './implied/reach.js';
export { outlivedRepairs, unfoundedAmong } from './implied/repairs.js';
export { Placement, URIS_NAMED } from './placement.js';
export { pinnedIn } from './pins.js';
export { recluster } from './recluster.js';
export { loadLabels, updateRecords } from './records.js';
export type { Region } from './region.js';
export { countUses } from './uses.js';
