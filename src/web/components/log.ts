import { count, number } from '../../common/words.js';
import type { Assertion, LogEntry, Statement } from '../../registry/types.js';
import { changeButton } from './controls.js';
import { type Content, html, type Html } from './html.js';
import { pathTo, type Site } from './site.js';
import { shortForm, term, timeView } from './terms.js';

const STATEMENTS_SHOWN = 3;

const whoAndWhen = (site: Site, { by, at }: Assertion): Html =>
  html`<a href="${pathTo(site, '/curate', { view: 'log', by })}"><bdi>${by}</bdi></a
    >, ${timeView(at)}`;

const why = ({ comment }: Assertion): Content =>
  comment &&
  html`<p>
    <q><bdi>${comment}</bdi></q>
  </p>`;

const undoButton = ({ id }: Assertion): Html => changeButton('undo', 'Undo', { id: String(id) });

/** Who made a curated statement, when and why. */
export const assertionView = (site: Site, assertion: Assertion | undefined): Content =>
  assertion && [
    html`<p class="actions"><small>${whoAndWhen(site, assertion)}</small> ${undoButton(assertion)}</p>`,
    why(assertion),
  ];

function statementsView(site: Site, { added, removed, counts }: LogEntry, isOpen: boolean): Content {
  const lines = (verb: string, statements: Statement[]): Html[] =>
    statements.map(
      ({ subject, predicate, object }) =>
        html`<li>
          <small>${verb}</small> ${term(site, subject)} <code>${shortForm(site, predicate)}</code> ${term(site, object)}
        </li>`,
    );
  const all = [...lines('Added', added), ...lines('Removed', removed)];
  const total = counts.added + counts.removed;
  const summary = `${count(counts.added, 'statement')} added, ${number(counts.removed)} removed`;
  if (all.length === 0) return total > 0 && html`<p class="muted">${summary}</p>`;
  const about = (added[0] ?? removed[0])!.subject;
  const list = html`<ul class="plain">
    ${all} ${total > all.length && html`<li class="muted">and ${number(total - all.length)} more</li>`}
  </ul>`;
  return isOpen
    ? list
    : html`<details>
        <summary>${summary}, about <bdi>${site.name?.(about) ?? shortForm(site, about)}</bdi></summary>
        ${list}
      </details>`;
}

function settingsView({ settings = [] }: LogEntry): Content {
  const shown = (value: unknown): Html => html`<code>${JSON.stringify(value) ?? 'nothing'}</code>`;
  return settings.map(
    ({ setting, key, before, after }) => html`<p>${setting} ${key}: from ${shown(before)} to ${shown(after)}</p>`,
  );
}

export function logEntry(site: Site, entry: LogEntry, { isOpen = false, withUndo = false } = {}): Html {
  const { id, operation, undoes, undoneBy, erased, undoable, sources = [], token } = entry;
  return html`<p class="actions">
      <b>${id}. ${operation} ${undoes && `of ${undoes}`}</b> <small>${whoAndWhen(site, entry)}</small>
      ${undoneBy && html`<span class="badge">undone by ${undoneBy}</span>`}
      ${erased && html`<span class="badge">partly erased</span>`} ${withUndo && undoable && undoButton(entry)}
    </p>
    ${why(entry)} ${statementsView(site, entry, isOpen)} ${settingsView(entry)}
    ${sources.length > 0 && html`<p class="uri">${sources.slice(0, STATEMENTS_SHOWN).join(', ')} ${sources.length > STATEMENTS_SHOWN && 'and more'}</p>`}
    ${token && html`<p>The token of <bdi>${token.name}</bdi> (${token.role})</p>`}`;
}

/** `areShortOnesOpen` lists the statements of each entry that has only a few. */
export function logList(site: Site, entries: LogEntry[], areShortOnesOpen: boolean): Html {
  if (entries.length === 0) return html`<p class="muted">No write is recorded.</p>`;
  const item = (entry: LogEntry): Html => {
    const isOpen = areShortOnesOpen && entry.added.length + entry.removed.length <= STATEMENTS_SHOWN;
    return html`<li id="write-${entry.id}">${logEntry(site, entry, { isOpen, withUndo: true })}</li>`;
  };
  return html`<ol class="findings">
    ${entries.map(item)}
  </ol>`;
}
