import { ruleOptionsOf } from '../../registry/state/policy.js';
import { isStorable, maskPassword } from '../../uri/index.js';
import { examples, field } from '../components/controls.js';
import { type Chain, chainView } from '../components/explanation.js';
import { html } from '../components/html.js';
import { inspectionView } from '../components/inspection.js';
import { pathTo } from '../components/site.js';
import { typedUri } from '../components/typed.js';
import { loadChain } from '../review/chain.js';
import type { Page, Visit } from './page.js';

const EXAMPLES: Record<string, { uri: string; other?: string }> = {
  'Canonical form': { uri: 'HTTP://wWw.ExAmPlE.cOm:80/Some/%7ePath?foo=bar&bar=baz#Part' },
  'Two variants': { uri: 'https://dbpedia.org/resource/Z%C3%BCrich', other: 'dbr:Zürich' },
  'A page and its thing': { uri: 'https://www.wikidata.org/wiki/Q42', other: 'wd:Q42' },
  'A name': { uri: 'URN:UUID:F81D4FAE-7DEC-11D0-A765-00A0C91E6BF6' },
};

/** The registry has nothing to say of an invalid URI, or of one with a password. */
async function registryVerdict(visit: Visit, a: string, b: string): Promise<Chain | undefined> {
  const canBeStored = [a, b].every((typed) => isStorable(typedUri(visit.policy.prefixMap, typed)));
  return canBeStored ? loadChain(visit, a, b) : undefined;
}

export async function inspectPage(visit: Visit): Promise<Page> {
  const { rules, prefixMap, prefixes, config } = visit.policy;
  const [uri, other] = ['uri', 'other'].map((name) => visit.parameter(name) ?? '') as [string, string];
  const chain = await registryVerdict(visit, uri, other);
  const forBrowser = JSON.stringify({ ...ruleOptionsOf(config), prefixes });
  const body = html`<h1>Inspect a URI</h1>
    <p class="lead">See its parts, its canonical form and each rule that applies. Give two to compare them.</p>
    <form class="row" action="${pathTo(visit, '/inspect')}" data-inspector="${forBrowser}">
      ${field('URI or CURIE', 'uri', { value: maskPassword(uri) })}
      ${field('Compare with', 'other', { value: maskPassword(other), placeholder: 'optional' })}
      <button class="primary">Inspect</button>
    </form>
    ${examples(Object.entries(EXAMPLES).map(([name, asked]) => [name, pathTo(visit, '/inspect', asked)]))}
    ${
      chain &&
      html`<section class="card" id="verdict">
        <h2>In this registry</h2>
        ${chainView(visit, chain)}
      </section>`
    }
    <div class="stack" id="inspection">
      ${inspectionView(visit, { rules, prefixes: prefixMap }, [uri, other], chain?.same)}
    </div>`;
  return { title: 'Inspect a URI', body, section: '/inspect' };
}
