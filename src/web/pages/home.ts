import type { Quad } from '@rdfjs/types';
import type { Overview } from '../../registry/review/overview.js';
import type { Registry } from '../../registry/registry.js';
import type { Stats } from '../../registry/types.js';
import { examples } from '../components/controls.js';
import { untilChanged } from '../until-changed.js';
import { html, type Html } from '../components/html.js';
import { pathTo } from '../components/site.js';
import { pageOf, shortForm } from '../components/terms.js';
import { asArgument, shorten, siteOf } from '../components/words.js';
import { barChart, sizeRanges } from './charts.js';
import { searchBox } from './layout.js';
import type { Page, Visit } from './page.js';
import { number } from '../../common/words.js';

const EXAMPLES = 4;
const CANDIDATES = 500;
const NAMESPACES_SHOWN = 8;

/** Of the first clusters, those that span the most sites. */
async function widestClusters(registry: Registry): Promise<string[]> {
  const { clusters } = await registry.clusters({ limit: CANDIDATES });
  return clusters
    .map(({ preferred, equivalents }) => ({ preferred, sites: new Set(equivalents.map(siteOf)).size }))
    .sort((a, b) => b.sites - a.sites)
    .map(({ preferred }) => preferred);
}

async function firstSubjects(registry: Registry): Promise<string[]> {
  const quads: Quad[] = await registry.match().take(CANDIDATES).toArray();
  return [...new Set(quads.flatMap(({ subject }) => (subject.termType === 'NamedNode' ? subject.value : [])))];
}

async function findExamples(registry: Registry): Promise<{ uri: string; label?: string }[]> {
  const clustered = await widestClusters(registry);
  const uris = (clustered.length > 0 ? clustered : await firstSubjects(registry)).slice(0, EXAMPLES);
  const { names } = await registry.names(uris.map(asArgument));
  return uris.map((uri) => ({ uri, label: names[asArgument(uri)] }));
}

const summaryOf = untilChanged(async (registry) => ({
  stats: await registry.stats(),
  overview: await registry.overview(),
  examples: await findExamples(registry),
}));

function howToLoad(visit: Visit): Html {
  return html`<section class="card narrow">
    <h2>This registry is empty</h2>
    <p>Load RDF, SSSOM or a table of pairs, or link two URIs:</p>
    <pre tabindex="0">
referent import links.ttl
referent link dbr:Douglas_Adams wd:Q42</pre>
    ${!visit.readOnly && html`<p>With the server's token you can also <a href="${pathTo(visit, '/curate', { view: 'sources' })}">upload a file</a>.</p>`}
  </section>`;
}

function figures(visit: Visit, stats: Stats, { namespaces, estimated }: Overview): Html {
  const counts = {
    Statements: number(stats.statements),
    URIs: number(stats.uris),
    Clusters: number(stats.clusters),
    'Largest cluster': number(stats.largest),
    Conflicts: html`<a href="${pathTo(visit, '/curate', { view: 'conflicts' })}">${number(stats.conflicts)}</a>`,
  };
  const leading = namespaces.slice(0, NAMESPACES_SHOWN).map(({ namespace, uris }) => ({
    label: html`<span class="uri">${namespace}</span>`,
    value: estimated ? Number(uris.toPrecision(2)) : uris,
  }));
  return html`<dl class="counts">
      ${Object.entries(counts).map(
        ([name, value]) =>
          html`<div>
            <dt>${name}</dt>
            <dd>${value}</dd>
          </div>`,
      )}
    </dl>
    <div class="columns">
      <section class="card">
        <h2>Cluster sizes <small>logarithmic scale</small></h2>
        ${stats.clusters > 0 ? barChart(['URIs', 'Clusters'], sizeRanges(stats.sizes), Math.log1p) : html`<p class="muted">No URI has an equivalent yet.</p>`}
      </section>
      <section class="card">
        <h2>Leading namespaces ${estimated && html`<small>estimated from a sample</small>`}</h2>
        ${barChart(['Namespace', 'URIs'], leading)}
      </section>
    </div>`;
}

export async function homePage(visit: Visit): Promise<Page> {
  const { stats, overview, examples: found } = await summaryOf(visit.registry);
  const links = found.map(({ uri, label }): [string, string] => [
    shorten(label || shortForm(visit, uri), 48),
    pageOf(visit, uri),
  ]);
  const body = html`<div class="hero">
      <h1>What does this URI name?</h1>
      <p class="lead">Find what it identifies, which other URIs name the same, and why.</p>
      ${searchBox(visit)} ${links.length > 0 && examples(links)}
    </div>
    ${stats.statements === 0 ? howToLoad(visit) : figures(visit, stats, overview)}`;
  return { title: 'Look up an identifier', body, hasSearch: true };
}
