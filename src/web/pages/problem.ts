import type { ErrorCode, ReferentError } from '../../errors.js';
import { problemOf } from '../../http/problems.js';
import { html } from '../views/html.js';
import type { Page } from './page.js';

const TITLES: Partial<Record<ErrorCode, string>> = {
  'invalid-uri': 'Not a valid URI',
  'invalid-argument': 'Not a valid request',
  'limit-exceeded': 'Too much to ask',
  'not-found': 'Not in this registry',
  gone: 'No longer in this registry',
};

/** A page for what a reader can get wrong. Any other failure is the server's to log and report. */
export function problemPage(error: ReferentError): Page | undefined {
  const title = TITLES[error.code];
  if (title === undefined) return undefined;
  const { status, message } = problemOf(error);
  return {
    status,
    title,
    body: html`<div class="narrow">
      <h1>${title}</h1>
      <p class="lead">${message}</p>
    </div>`,
  };
}
