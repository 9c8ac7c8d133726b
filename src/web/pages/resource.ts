import { count, number } from '../../common/words.js';
import type { Change, Description, Resolution } from '../../registry/types.js';
import { changeInWords } from '../components/changes.js';
import { notice } from '../components/controls.js';
import { html, type Html } from '../components/html.js';
import { statementTable } from '../components/statements.js';
import { copyButton, kindBadge, outwardLink, shortForm, timeView, uriLink, uriText } from '../components/terms.js';
import { asArgument, shorten } from '../components/words.js';
import { withNames } from '../names.js';
import { askedChain, clusterSection } from './cluster-section.js';
import { curationSection } from './curation-section.js';
import { documentsSection, type ListName, listPager, topicsSection } from './documents.js';
import { equivalentsView } from './equivalents.js';
import { loadMentions, mentionsSection } from './mentions.js';
import { missPage } from './miss.js';
import type { Page, Visit } from './page.js';
import { pager } from './paging.js';
import { useItSection } from './use-it.js';

export type Target = { uri: string } | { id: string };

const STATEMENTS_SHOWN = 50;
const CHANGES_SHOWN = 10;
const LONGEST_TITLE = 200;

function heading(title: string, resolution: Resolution, target: Target): Html {
  const { kind, size, preferred, canonical, retired } = resolution;
  return html`<div class="heading">
    <p>
      ${kindBadge(kind)} ${retired && canonical === preferred && html`<span class="badge warning">retired</span>`}
      <span class="muted">${count(size, 'URI')}</span>
    </p>
    <h1><bdi>${title}</bdi></h1>
    <p class="preferred">
      ${uriText(preferred)} ${outwardLink(preferred)} ${copyButton(preferred, 'the preferred URI')}
    </p>
    ${'uri' in target && canonical !== preferred && html`<p class="muted">Reached through ${uriText(canonical)}</p>`}
  </div>`;
}

function retirement(visit: Visit, { resolution, successor }: Description): Html | undefined {
  const { retired, canonical, replacedBy } = resolution;
  const words = [
    html`${uriText(canonical)} is retired, and `,
    replacedBy ? html`replaced by ${uriLink(visit, replacedBy)}.` : 'nothing replaces it.',
    successor && successor !== replacedBy && html` The URI to use now is ${uriLink(visit, successor)}.`,
  ];
  return retired && notice('warning', words);
}

function statementsSection(visit: Visit, { resolution, statements, next }: Description): Html {
  const parameters = { uri: asArgument(resolution.canonical) };
  const turning = pager(visit, { path: '/resolve', parameters, name: 'statements', next });
  return html`<section class="card" id="statements">
    <h2>Statements <small>${number(statements.length)}${turning && ' on this page'}</small></h2>
    ${statements.length > 0 ? statementTable(visit, statements) : html`<p class="muted">No statement mentions this page. It is known through what it is about.</p>`}
    ${turning}
  </section>`;
}

function historySection(visit: Visit, changes: Change[]): Html {
  const item = (change: Change): Html =>
    html`<li>
      <small class="role">${timeView(change.at)} · ${change.cause}</small>
      ${changeInWords(visit, change)}
    </li>`;
  return html`<section class="card">
    <h2>History</h2>
    ${
      changes.length > 0
        ? html`<ol class="plain history">
            ${changes.map(item)}
          </ol>`
        : html`<p class="muted">No merge or split since it arrived.</p>`
    }
  </section>`;
}

/** What an authority's rule says that these pages are about, where the registry does not know it. */
async function unknownTopics({ registry, policy }: Visit, { equivalents }: Resolution): Promise<string[]> {
  const ruled = equivalents.flatMap((uri) => policy.rules.identify(uri).match?.topic ?? []);
  return (await registry.resolveMany(ruled)).flatMap(({ uri, found }) => (found ? [] : uri));
}

async function titleOf(visit: Visit, { label, resolution }: Description): Promise<string> {
  const { preferred } = resolution;
  const [name] = label?.trim()
    ? [label.trim()]
    : Object.values((await visit.registry.names([asArgument(preferred)])).names);
  return shorten(name ?? shortForm(visit, preferred), LONGEST_TITLE);
}

export async function resourcePage(visit: Visit, target: Target): Promise<Page> {
  const { registry, baseUrl } = visit;
  const resolution =
    'id' in target ? await registry.resolveId(target.id) : await registry.resolve(target.uri, { baseUrl });
  if (!resolution.found) return missPage(visit, resolution);
  const { id, canonical, preferred, size } = resolution;
  const uri = asArgument(canonical);
  const turned = async (list: ListName): Promise<Resolution> => {
    const cursor = visit.parameter(list);
    return cursor ? ((await registry.resolve(uri, { baseUrl, cursor })) as Resolution) : resolution;
  };
  const [members, documents, topics] = [await turned('members'), await turned('documents'), await turned('topics')];
  const cursor = visit.parameter('statements');
  const description = await registry.describe(uri, { baseUrl, limit: STATEMENTS_SHOWN, cursor });
  const changes = id ? await registry.history(uri, { baseUrl, limit: CHANGES_SHOWN }) : [];
  const mentions = await loadMentions(visit, canonical, resolution.about);
  const unknown = await unknownTopics(visit, resolution);
  const chain = await askedChain(visit);
  const title = await titleOf(visit, description);
  const curation = id ? await curationSection(visit, resolution) : undefined;
  const render = (named: Visit): Html =>
    html`${heading(title, resolution, target)} ${retirement(named, description)}
      ${topicsSection(named, topics, unknown)} ${mentionsSection(named, canonical, mentions)}
      <div class="with-side">
        <div>
          ${id && clusterSection(named, resolution, chain)}
          <section class="card" id="members">
            <h2>Equivalent URIs <small>${number(size)}</small></h2>
            ${equivalentsView(named, members)} ${listPager(named, 'members', members.equivalents.length, members)}
          </section>
          ${curation?.(named)}
        </div>
        <div>
          ${documentsSection(named, documents)} ${useItSection(named, description)}
          ${id && historySection(named, changes)}
        </div>
      </div>
      ${statementsSection(named, description)}`;
  return { title, body: await withNames(visit, render, asArgument(preferred)) };
}
