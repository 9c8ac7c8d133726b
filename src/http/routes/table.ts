import { linkedDataRoutes } from '../linked-data/routes.js';
import type { Route } from '../route.js';
import { equivalenceRoutes } from './equivalences.js';
import { exportRoute } from './export.js';
import { importRoute } from './import.js';
import { lookupRoutes } from './lookups.js';
import { operationRoutes } from './operation.js';
import { resourceRoutes } from './resources.js';
import { reviewRoutes } from './review.js';

export const ROUTES: Route[] = [
  ...lookupRoutes,
  ...resourceRoutes,
  ...equivalenceRoutes,
  ...linkedDataRoutes,
  ...reviewRoutes,
  importRoute,
  exportRoute,
  ...operationRoutes,
];
