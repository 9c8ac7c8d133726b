import { isUtf8 } from 'node:buffer';
import type { IncomingMessage, ServerResponse } from 'node:http';
import express from 'express';
import type { Limits } from '../limits.js';
import { Problem } from '../../protocol/problems.js';

export const FORM = 'application/x-www-form-urlencoded';

/** The application around the router may have parsed the body already. */
type WithBody = IncomingMessage & { body?: unknown };

export function mediaTypeOf(req: IncomingMessage): string {
  return (req.headers['content-type'] ?? '').split(';', 1)[0]!.trim().toLowerCase();
}

export const stalled = (): Problem =>
  new Problem('request-timeout', 'The body stopped arriving. Nothing was written.', {}, { Connection: 'close' });

async function readBody(req: WithBody, res: ServerResponse, { bodyBytes, stallTimeout }: Limits): Promise<unknown> {
  // Refused here, since Express's parser would read the whole body before refusing it.
  if (Number(req.headers['content-length']) > bodyBytes) {
    throw new Problem('limit-exceeded', `A body holds at most ${bodyBytes} bytes.`);
  }
  let timer: NodeJS.Timeout | undefined;
  await new Promise<void>((resolve, reject) => {
    timer = setTimeout(() => reject(stalled()), stallTimeout).unref();
    express.raw({ type: () => true, limit: bodyBytes })(req, res, (error) => (error ? reject(error) : resolve()));
    req.on('data', () => timer!.refresh());
  }).finally(() => clearTimeout(timer));
  if (!Buffer.isBuffer(req.body)) return req.body ?? '';
  if (!isUtf8(req.body)) throw new Problem('invalid-request', 'The body is not UTF-8.');
  return req.body.toString().replace(/^\uFEFF/, '');
}

export async function readText(req: WithBody, res: ServerResponse, limits: Limits): Promise<string> {
  const body = await readBody(req, res, limits);
  if (typeof body === 'string') return body;
  const isForm = mediaTypeOf(req) === FORM;
  return isForm ? new URLSearchParams(body as Record<string, string>).toString() : JSON.stringify(body);
}

/** Parses the body as JSON whatever its Content-Type, since `curl -d` labels JSON as a form. */
export async function readJson(
  req: WithBody,
  res: ServerResponse,
  limits: Limits,
  isOptional = false,
): Promise<unknown> {
  const body = await readBody(req, res, limits);
  if (isOptional && typeof body === 'string' && ['', 'null'].includes(body.trim())) return undefined;
  try {
    return typeof body === 'string' ? JSON.parse(body) : body;
  } catch (error) {
    // The parser's message quotes the body, which may hold a password.
    const place = /at position \d+/.exec((error as Error).message)?.[0];
    throw new Problem('invalid-request', `The body is not JSON${place ? `: it goes wrong ${place}` : ''}.`);
  }
}
