import type { ErrorCode, ReferentError } from '../../errors.js';
import { html } from '../views/html.js';
import type { Page } from './page.js';

const PROBLEMS: Partial<Record<ErrorCode, { status: number; title: string }>> = {
  'invalid-uri': { status: 400, title: 'Not a valid URI' },
  'invalid-argument': { status: 400, title: 'Not a valid request' },
  'not-found': { status: 404, title: 'Not in this registry' },
  gone: { status: 410, title: 'No longer in this registry' },
};

/** A page for what a reader can get wrong. Any other failure is the server's to log and report. */
export function problemPage({ code, message }: ReferentError): Page | undefined {
  const problem = PROBLEMS[code];
  return (
    problem && {
      ...problem,
      body: html`<div class="narrow">
        <h1>${problem.title}</h1>
        <p class="lead">${message}</p>
      </div>`,
    }
  );
}
