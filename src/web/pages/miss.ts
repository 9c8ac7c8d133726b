import type { Mentions } from '../../registry/lookup/mentions.js';
import type { Miss } from '../../registry/types.js';
import { foldedList, registerButtons } from '../components/controls.js';
import { html, type Html } from '../components/html.js';
import { pathTo } from '../components/site.js';
import { outwardLink, shortForm, uriLink, uriText } from '../components/terms.js';
import { asArgument } from '../components/words.js';
import { withNames } from '../names.js';
import { isMentioned, loadMentions, mentionsSection } from './mentions.js';
import type { Page, Visit } from './page.js';

const SIMILAR_SHOWN = 10;

function missView(visit: Visit, title: string, { uri, canonical, similar, unknownPrefix, gone }: Miss): Html {
  return html`<div class="narrow">
    <h1>${title}</h1>
    <p class="lead">
      ${gone ? html`This registry minted this URI${gone.label && html` for <bdi>${gone.label}</bdi>`}, and nothing replaces it.` : 'No statement mentions this URI, or any variant of it.'}
    </p>
    ${unknownPrefix && html`<p>The prefix <code>${unknownPrefix}</code> is not known.</p>`}
    <section class="card">
      <dl class="facts">
        ${
          uri !== canonical &&
          html`<dt>Asked for</dt>
            <dd class="uri">${uri}</dd>`
        }
        <dt>Canonical form</dt>
        <dd><span class="uri">${canonical}</span> ${outwardLink(canonical)}</dd>
      </dl>
      <div class="actions">
        <a href="${pathTo(visit, '/inspect', { uri })}">Inspect this URI</a>
        ${registerButtons(canonical)}
      </div>
    </section>
    ${
      similar.length > 0 &&
      html`<section class="card">
        <h2>Similar URIs</h2>
        <p class="muted">These are known, and differ only in http and https, www. or a final slash.</p>
        ${foldedList(
          similar.map((other) => uriLink(visit, other)),
          SIMILAR_SHOWN,
        )}
      </section>`
    }
  </div>`;
}

/** For a predicate, a graph or the document of hash URIs, of which nothing is said. */
function usedView(visit: Visit, title: string, uri: string, mentions: Mentions): Html {
  return html`<div class="heading">
      <h1><bdi>${title}</bdi></h1>
      <p class="preferred">${uriText(uri)} ${outwardLink(uri)}</p>
    </div>
    ${mentionsSection(visit, uri, mentions)}
    <p class="muted">
      The registry has no statement about it.
      <a href="${pathTo(visit, '/inspect', { uri: asArgument(uri) })}">Inspect this URI</a>
    </p>`;
}

export async function missPage(visit: Visit, miss: Miss): Promise<Page> {
  const uri = visit.policy.expand(miss.uri);
  const mentions = await loadMentions(visit, uri);
  if (isMentioned(mentions)) {
    const title = shortForm(visit, uri);
    return { title, body: await withNames(visit, (named) => usedView(named, title, uri, mentions)) };
  }
  const title = miss.gone ? 'No longer in this registry' : 'Not in this registry';
  const body = await withNames(visit, (named) => missView(named, title, miss));
  return { title, body, status: miss.gone ? 410 : 404, typed: miss.uri };
}
