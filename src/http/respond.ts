import type { ServerResponse } from 'node:http';
import type { Problem } from './problems.js';

/** Headers go in one call, which is the fastest way through node:http. */
export function sendText(res: ServerResponse, status: number, mediaType: string, text: string): void {
  res.writeHead(status, {
    'Content-Type': `${mediaType}; charset=utf-8`,
    'Content-Length': Buffer.byteLength(text),
    'X-Content-Type-Options': 'nosniff',
  });
  res.end(text);
}

export function sendJson(res: ServerResponse, status: number, value: unknown): void {
  sendText(res, status, 'application/json', JSON.stringify(value));
}

export function sendProblem(res: ServerResponse, problem: Problem, document: unknown = problem.document): void {
  for (const [name, value] of Object.entries(problem.headers)) res.setHeader(name, value);
  sendText(res, problem.status, 'application/problem+json', JSON.stringify(document));
}

/** Never permanent or cached, because a merge can be undone. Express's `redirect` would encode the target again. */
export function redirect(res: ServerResponse, status: 302 | 303, location: string): void {
  res.setHeader('Location', location).setHeader('Cache-Control', 'no-cache');
  sendText(res, status, 'text/plain', `See ${location}\n`);
}
