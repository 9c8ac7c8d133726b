import { count, number } from '../../common/words.js';
import type { QueueItem } from '../../registry/types.js';
import { type Content, html, type Html } from './html.js';
import type { Site } from './site.js';
import { provenance } from './statements.js';
import { curieLink, kindBadge, outwardLink, pageOf, shortForm, term } from './terms.js';

/** Keys are letters, since the sides have the numbers. */
const KEYS: Record<string, string> = { same: 's', different: 'd', thing: 't', document: 'o', dismiss: 'x' };
const GROUPING_KEYS = 'abcefh';

export const keyHint = (key: string): Html => html`<kbd aria-hidden="true">${key}</kbd>`;

/** The other sides that a statement at issue leads to or from. */
function neighboursOf({ statements }: QueueItem, side: number): number[] {
  const others = statements.flatMap(({ from, to }) =>
    from === to ? [] : from === side ? to : to === side ? from : [],
  );
  return [...new Set(others)].sort((a, b) => a - b);
}

function sideView(site: Site, item: QueueItem, place: number): Html {
  const { uri, name, size, pieces, kind, types, identifiers } = item.sides[place]!;
  const linked = item.type === 'candidate' ? [] : neighboursOf(item, place + 1);
  const typeNames = types.map((type) => site.compact(type) ?? type.replace(/^.*[#/](?=.)/, ''));
  const facts = [typeNames.join(', '), count(size, 'URI'), linked.length > 0 && `linked with ${linked.join(', ')}`];
  // The side's name stands for all of its identifiers.
  const unnamed = { ...site, name: undefined };
  return html`<li class="side">
    <span class="number">${place + 1}</span>
    <div>
      <h3>
        <a href="${pageOf(site, uri)}"><bdi>${name ?? shortForm(site, uri)}</bdi></a>
        ${kind !== 'thing' && kindBadge(kind)} ${pieces && html`<span class="badge warning">in dispute</span>`}
      </h3>
      <small>${facts.filter(Boolean).join(' · ')}</small>
    </div>
    <ul class="plain">
      ${identifiers.map((one) => html`<li>${curieLink(unnamed, one)} ${outwardLink(one)}</li>`)}
    </ul>
  </li>`;
}

function statementsView(site: Site, { statements, moreStatements }: QueueItem): Content {
  const item = (statement: QueueItem['statements'][number]): Html =>
    html`<li>
      <span class="badge">${statement.from} → ${statement.to}</span> ${term(site, statement.subject)}
      <code>${shortForm(site, statement.predicate)}</code> ${term(site, statement.object)}
      <small>${provenance(statement)}</small>
    </li>`;
  return (
    statements.length > 0 &&
    html`<details>
      <summary>${count(statements.length + moreStatements, 'statement')} at issue</summary>
      <ul class="plain">
        ${statements.map(item)} ${moreStatements > 0 && html`<li class="muted">and ${number(moreStatements)} more</li>`}
      </ul>
    </details>`
  );
}

export function questionView(site: Site, item: QueueItem): Html {
  const { question, sides, moreSides, evidence, score } = item;
  return html`<section class="card" id="question">
    <h2 aria-live="polite">
      ${question} ${score !== undefined && html`<span class="badge good">Score ${score.toFixed(2)}</span>`}
    </h2>
    <ul class="evidence">
      ${evidence.map((sentence) => html`<li>${sentence}</li>`)}
    </ul>
    <ol class="sides">
      ${sides.map((_side, place) => sideView(site, item, place))}
    </ol>
    ${moreSides > 0 && html`<p class="muted">${count(moreSides, 'more side')} will be asked about afterwards.</p>`}
    ${statementsView(site, item)}
  </section>`;
}

export function answerForm({ id, type, question, sides, answers }: QueueItem): Html {
  const button = ({ answer, label }: QueueItem['answers'][number], place: number): Html => {
    const key = KEYS[answer] ?? GROUPING_KEYS[place]!;
    return html`<button
      type="button"
      class="answer"
      data-change="answer"
      data-fields="${JSON.stringify({ answer, label })}"
      aria-keyshortcuts="${key}"
    >
      ${keyHint(key)} ${label}
    </button>`;
  };
  return html`<form class="stack" id="answer-${id}" data-change="answer" aria-label="Answers">
    <input type="hidden" name="id" value="${id}" /><input type="hidden" name="question" value="${question}" />
    ${answers.map(button)}
    ${
      sides.length > 2 &&
      type !== 'kind' &&
      html`<div class="row">
        <label class="field"
          ><span>${keyHint('g')} Other sides are the same</span
          ><input name="answer" placeholder="1+3,2+4" autocomplete="off" aria-keyshortcuts="g" required
        /></label>
        <button>Answer</button>
      </div>`
    }
    <label class="field"
      ><span>${keyHint('w')} Why, for the log</span><input name="comment" autocomplete="off" aria-keyshortcuts="w"
    /></label>
  </form>`;
}
