import { isBlank } from '../../formats/term-text.js';
import type { Conflict, Suspect } from '../../registry/types.js';
import { changeButton, pairOf, registerButtons } from './controls.js';
import { type Content, html, type Html } from './html.js';
import type { Site } from './site.js';
import { uriLink } from './terms.js';

const REASONS: Record<string, string> = {
  'document-link': 'Document and thing',
  'ambiguous-end': 'Ambiguous end',
  'ambiguous-kind': 'Ambiguous kind',
  'bare-namespace': 'No identifier',
  'low-confidence': 'Low confidence',
  disputed: 'Disputed',
  guard: 'Breaks a guard',
  'rival-types': 'A person and something else',
  'rival-records': 'Two records of one publisher',
  'rival-identifiers': 'Two identifiers of one authority',
  'rival-communities': 'Two communities',
  variants: 'Guard between variants',
};

const pair = (site: Site, subject: string, object?: string): Html =>
  html`<p class="pair">${uriLink(site, subject)} ${object && uriLink(site, object)}</p>`;

function remedies({ type, reason, subject, object, guard, tied, settled }: Conflict): Content {
  if (isBlank(subject) || (object && isBlank(object))) return undefined;
  if (object === undefined) return registerButtons(subject);
  const removal =
    guard?.type === 'different-from' && changeButton('undo-different', 'Remove the guard', pairOf(guard.between));
  // Linking these would reverse what a curator has decided.
  if (settled) return removal;
  const isWeighed = reason === 'disputed' || reason === 'low-confidence' || reason.startsWith('rival-');
  return [
    (isWeighed || tied !== undefined) && changeButton('link', 'Link', pairOf([subject, object])),
    type === 'held-link' && changeButton('unlink', 'Unlink', pairOf([subject, object])),
    removal,
  ];
}

export function conflictList(site: Site, conflicts: Conflict[], { withRemedies = true } = {}): Html {
  const item = (conflict: Conflict): Html =>
    html`<li>
      <p>
        <span class="badge bad">${REASONS[conflict.reason] ?? 'Type against rule'}</span>
        ${conflict.settled && html`<span class="badge good">Settled by a curator</span>`}
        <small>${conflict.source}</small>
      </p>
      ${pair(site, conflict.subject, conflict.object)}
      <p class="muted">${conflict.cause} ${conflict.remedy}</p>
      ${withRemedies && html`<div class="actions curator">${remedies(conflict)}</div>`}
    </li>`;
  return html`<ul class="findings">
    ${conflicts.map(item)}
  </ul>`;
}

export function suspectList(site: Site, suspects: Suspect[]): Html {
  const item = ({ subject, object, score, reasons }: Suspect): Html =>
    html`<li>
      <p><span class="badge warning">Score ${score.toFixed(2)}</span></p>
      ${pair(site, subject, object)}
      <p class="muted">${reasons.map(({ message }) => message).join(' ')}</p>
      ${
        !isBlank(subject) &&
        !isBlank(object) &&
        html`<div class="actions curator">
          ${changeButton('unlink', 'Unlink', pairOf([subject, object]))}
          ${changeButton('different', 'Declare different', pairOf([subject, object]))}
          ${changeButton('link', 'Confirm', pairOf([subject, object]))}
        </div>`
      }
    </li>`;
  return html`<ul class="findings">
    ${suspects.map(item)}
  </ul>`;
}
