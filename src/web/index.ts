import { fileURLToPath } from 'node:url';
import express, { type Request, type Response, type Router } from 'express';
import type { Registry } from '../registry/registry.js';
import { homePage } from './pages/home.js';
import { inspectPage } from './pages/inspect.js';
import { resourcePage, type Target } from './pages/resource.js';
import { searchPage } from './pages/search.js';
import { respond, visitOf } from './respond.js';

// The same folder whether this file runs from src/ or from dist/.
const ASSETS = fileURLToPath(new URL('../../dist/web/assets', import.meta.url));

export interface PageOptions {
  /** The OpenAPI description that the API reference is made from. */
  openApi?(req: Request, res: Response): unknown;
}

export interface Pages {
  /** Reads only. It needs `root`, `baseUrl` and `readOnly` in `res.locals`. */
  router: Router;
  resource(req: Request, res: Response, target: Target): Promise<void>;
}

export function createPages(registry: Registry, options: PageOptions = {}): Pages {
  void options;
  const router = express.Router();
  const pages = { '/': homePage, '/search': searchPage, '/inspect': inspectPage };
  for (const [path, page] of Object.entries(pages)) {
    router.get(path, async (req, res) => respond(res, await visitOf(registry, req, res), page));
  }
  router.use('/assets', express.static(ASSETS, { index: false, redirect: false }));
  return {
    router,
    resource: async (req, res, target) =>
      respond(res, await visitOf(registry, req, res), (visit) => resourcePage(visit, target)),
  };
}
