import { isBlank } from '../../formats/term-text.js';
import type { Explanation, Step, Suspect } from '../../registry/types.js';
import { maskPassword } from '../../uri/syntax/mask-password.js';
import { conflictList } from './conflicts.js';
import { changeButton, notice, pairOf } from './controls.js';
import { causeOf } from './held-apart.js';
import { html, type Html } from './html.js';
import { knowing, type Names } from './names.js';
import type { Site } from './site.js';
import { provenance } from './statements.js';
import { shortForm, uriLink } from './terms.js';
import { count } from '../../common/words.js';

type ScoredStep = Step & { doubt?: Suspect };

export interface Chain extends Explanation {
  steps: ScoredStep[];
  /** Whether the cluster is too large for its steps to be scored. */
  isUnscored: boolean;
  names: Names;
}

function reasonFor(site: Site, step: ScoredStep, withRemedies: boolean): Html {
  if (step.page) return html`a page and its thing, by the rule <b>${step.rule}</b>`;
  if (!step.statement) return html`variants by the rule <b>${step.rule}</b>`;
  const { subject, predicate, object } = step.statement;
  const isRemovable = withRemedies && !isBlank(subject) && !isBlank(object);
  return html`<b>${shortForm(site, predicate)}</b> from ${provenance(step)}
    ${step.held && html`<span class="badge bad">held</span>`}
    ${step.doubt && html`<span class="badge warning">doubtful, score ${step.doubt.score.toFixed(2)}</span>`}
    ${isRemovable && changeButton('unlink', 'Unlink', pairOf([subject, object]))}`;
}

export function chain(site: Site, steps: ScoredStep[], { withRemedies = true } = {}): Html | undefined {
  const item = (step: ScoredStep): Html =>
    html`<li class="${step.doubt && 'doubtful'} ${step.held && 'held'}">
      <p class="reason">
        ${reasonFor(site, step, withRemedies)}
        ${step.doubt && html`<span class="role">${step.doubt.reasons.map(({ message }) => maskPassword(message)).join(' ')}</span>`}
      </p>
      ${uriLink(site, step.to)}
    </li>`;
  return (
    steps[0] &&
    html`<ol class="chain">
      <li>${uriLink(site, steps[0].from)}</li>
      ${steps.map(item)}
    </ol>`
  );
}

export function explanationView(site: Site, { same, steps, apart, moreLinks, isUnscored }: Chain): Html {
  const rest = moreLinks && html`<p class="muted">… and ${count(moreLinks, 'more link')}.</p>`;
  if (same) {
    const how =
      steps.length === 0
        ? 'They are one URI.'
        : `The shortest chain ${moreLinks ? 'begins with' : 'has'} ${count(steps.length, 'step')}.`;
    const doubts = steps.filter(({ doubt }) => doubt).length;
    const caution = isUnscored
      ? 'The cluster is too large for its steps to be scored here.'
      : doubts > 0 && `${count(doubts, 'step is', 'steps are')} doubtful.`;
    return html`${notice(doubts > 0 ? 'warning' : 'good', html`<b>The same.</b> ${how} ${caution}`)}
    ${chain(site, steps)} ${rest}`;
  }
  const why = apart?.held[0] ? ['A link between them is held. ', causeOf(site, apart.held[0])] : apart?.reason;
  return html`${notice('plain', html`<b>Not the same.</b> ${why}`)} ${chain(site, apart?.chain ?? [])} ${rest}
  ${apart?.held[0] && conflictList(site, apart.held)}`;
}

export const chainView = (site: Site, loaded: Chain): Html => explanationView(knowing(site, loaded.names), loaded);
