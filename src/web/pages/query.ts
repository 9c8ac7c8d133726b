import { NAMESPACES } from '../../common/vocabulary.js';
import { choice, examples } from '../components/controls.js';
import { html } from '../components/html.js';
import { pathTo } from '../components/site.js';
import type { Page, Visit } from './page.js';

const prefix = (name: keyof typeof NAMESPACES): string => `PREFIX ${name}: <${NAMESPACES[name]}>\n\n`;

const EXAMPLES = {
  'Some statements': 'SELECT ?subject ?predicate ?object\nWHERE { ?subject ?predicate ?object }\nLIMIT 25',
  Links: `${prefix('owl')}SELECT ?subject ?object\nWHERE { ?subject owl:sameAs ?object }\nLIMIT 25`,
  Labels: `${prefix('rdfs')}SELECT ?resource ?label\nWHERE { ?resource rdfs:label ?label }\nLIMIT 25`,
  'As Turtle': 'CONSTRUCT WHERE { ?subject ?predicate ?object }\nLIMIT 25',
};

const VIEWS = { asserted: 'As asserted', merged: 'Merged: equivalents count as one' };

/** Without a script, the form goes to the endpoint itself. */
export async function queryPage(visit: Visit): Promise<Page> {
  const query = visit.parameter('query') ?? EXAMPLES['Some statements'];
  const body = html`<h1>SPARQL</h1>
    <p class="lead">A read-only endpoint at <span class="uri">${visit.baseUrl}/sparql</span></p>
    <form class="card" id="sparql" action="${pathTo(visit, '/sparql')}">
      ${examples(Object.entries(EXAMPLES).map(([name, query]) => [name, pathTo(visit, '/query', { query })]))}
      <label class="field"
        ><span>Query</span
        ><textarea name="query" rows="9" spellcheck="false" autocapitalize="off" required>${query}</textarea>
      </label>
      <div class="row">
        ${choice('Statements', 'view', VIEWS, visit.parameter('view'))}
        <button class="primary" title="Ctrl+Enter">Run</button>
      </div>
    </form>
    <div class="stack" id="results" aria-live="polite"></div>`;
  return { title: 'SPARQL', body, section: '/query' };
}
