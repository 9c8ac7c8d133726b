import type { ClusterGraph } from '../../src/identity/suspect-types.js';
import { WEIGHTS } from '../../src/identity/suspects/evidence.js';
import { reviewWithWeights } from '../../src/identity/suspects/review-cluster.js';
import type { RankedLink } from './score-ranking.js';

export const rankLinks = (clusters: ClusterGraph[], weights = WEIGHTS): RankedLink[] =>
  clusters.flatMap((cluster) =>
    reviewWithWeights(cluster, weights).links.map(({ score }, at) => ({
      subject: cluster.members[cluster.links[at]!.subject]!.uri,
      object: cluster.members[cluster.links[at]!.object]!.uri,
      score,
    })),
  );
