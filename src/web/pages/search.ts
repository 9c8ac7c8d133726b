import { count, number } from '../../common/words.js';
import { maskPassword } from '../../uri/index.js';
import { html, type Html } from '../components/html.js';
import { faultOf, faultView } from '../components/uri-fault.js';
import { pathTo } from '../components/site.js';
import { kindBadge, pageOf, shortForm, uriText } from '../components/terms.js';
import { unquoted } from '../components/typed.js';
import { shorten } from '../components/words.js';
import { withNames } from '../names.js';
import { isMeantAsUri, spellingsOf } from '../search/as-uri.js';
import { type Match, MOST_MATCHES, textMatches, uriMatches } from '../search/matches.js';
import { searchBox } from './layout.js';
import type { Page, Redirect, Visit } from './page.js';
import { pageByRank, pager } from './paging.js';

const PER_PAGE = 30;
const LONGEST_QUERY = 1500;
const LONGEST_NAME = 200;

function resultItem(visit: Visit, { uri, preferred, label, kind, size, isNear }: Match): Html {
  const name = label || visit.name?.(preferred) || shortForm(visit, uri);
  return html`<li>
    <p>
      <a class="result" href="${pageOf(visit, uri)}"><bdi>${shorten(name, LONGEST_NAME)}</bdi></a>
      ${kindBadge(kind)} ${isNear && html`<span class="badge warning">near name</span>`}
    </p>
    <p class="muted">${uriText(uri)} <span class="whole">· ${count(size, 'URI')}</span></p>
  </li>`;
}

async function resultList(visit: Visit, q: string, matches: Match[], offersNear: boolean): Promise<Html> {
  const { items, before, next } = pageByRank(
    matches,
    ({ score, isNear, size, uri }) => [isNear ? score - 2 : score, size, uri],
    PER_PAGE,
    visit.parameter('results'),
  );
  const summary = [
    items.length < matches.length && `${number(before + 1)} to ${number(before + items.length)} of `,
    matches.length === MOST_MATCHES && 'the best ',
    count(matches.length, 'match', 'matches'),
    matches.length === MOST_MATCHES && '. Add a word to narrow them down',
    matches[0]!.isNear && '. No name has these words, so these are the nearest',
  ];
  return html`<p class="muted" id="results">${summary}</p>
    <ul class="findings card">
      ${await withNames(visit, (named) => items.map((match) => resultItem(named, match)))}
    </ul>
    ${pager(visit, { path: '/search', parameters: { q, near: visit.parameter('near') }, name: 'results', next })}
    ${offersNear && html`<p><a href="${pathTo(visit, '/search', { q, near: 'true' })}">Look for near names too</a></p>`}`;
}

const nothingFound = (text: string): Html =>
  html`<p>Nothing matches “<bdi>${text}</bdi>”.</p>
    <p class="muted">
      A name is found in labels, and at the start of the last part of a URI. A URI is found by its start.
    </p>`;

/** The first spelling of the text that the registry knows. */
async function knownSpelling(visit: Visit, text: string): Promise<string | undefined> {
  const spellings = spellingsOf(visit, text);
  const answers = await visit.registry.resolveMany(spellings, { baseUrl: visit.baseUrl });
  return spellings.find((_, i) => answers[i]!.found);
}

export async function searchPage(visit: Visit): Promise<Page | Redirect> {
  const typed = unquoted(visit.parameter('q') ?? '');
  if (typed === '') return { location: pathTo(visit, '/') };
  const pageFor = (uri: string): Redirect => ({ location: pathTo(visit, '/resolve', { uri }) });
  const isUri = isMeantAsUri(visit, typed);
  // A bare site name may also be a label, or the start of many URIs, so it gets a list.
  const known = /[:/]/.test(typed) && (await knownSpelling(visit, typed));
  if (known) return pageFor(known);

  // A password is masked only now, since a stored URI may have one in its query.
  const text = maskPassword(typed);
  const withNear = visit.parameter('near') === 'true';
  const asked = text.slice(0, LONGEST_QUERY).toWellFormed();
  const matches = await (isUri ? uriMatches(visit, asked) : textMatches(visit, asked, withNear));
  const uri = visit.policy.expand(text);
  const fault = isUri && faultOf(uri);
  if (isUri && !fault && matches.length === 0) return pageFor(text);
  const offersNear = !isUri && !withNear && !matches[0]?.isNear;
  const body = html`<div class="narrow">
    <h1>Search</h1>
    ${searchBox(visit, text)} ${fault && faultView(uri, fault)}
    ${isUri && !fault && html`<p>No resource has <a href="${pageFor(text).location}">this very URI</a>, but some start with it.</p>`}
    ${matches.length > 0 ? await resultList(visit, text, matches, offersNear) : !fault && nothingFound(text)}
  </div>`;
  return { title: text, body, hasSearch: true, status: fault && matches.length === 0 ? 400 : 200 };
}
