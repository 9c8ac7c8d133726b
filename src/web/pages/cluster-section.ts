import type { Resolution } from '../../registry/types.js';
import { MAX_DRAWN_MEMBERS } from '../graph/graph-data.js';
import { onCode } from '../../common/errors.js';
import { maskPassword } from '../../uri/index.js';
import { chainView } from '../components/explanation.js';
import { asArgument } from '../components/words.js';
import { loadChain } from '../review/chain.js';
import { field, notice } from '../components/controls.js';
import { html, type Html } from '../components/html.js';
import { pathTo } from '../components/site.js';
import type { Visit } from './page.js';
import { number } from '../../common/words.js';

const FEW_NODES = 6;

/** The chain that the page's address asks for, with `from` and `to`. */
export async function askedChain(visit: Visit): Promise<Html | undefined> {
  const [from, to] = [visit.parameter('from'), visit.parameter('to')];
  if (!from || !to) return undefined;
  return loadChain(visit, from, to).then(
    (chain) => chainView(visit, chain),
    onCode('invalid-uri', ({ message }) => notice('bad', message)),
  );
}

function whyField(visit: Visit, label: string, name: string, usual?: string): Html {
  const asked = visit.parameter(name);
  return field(label, name, { value: asked ? maskPassword(asked) : usual && asArgument(usual), required: true });
}

/** The browser fetches the graph and its findings once the page is shown. */
export function clusterSection(visit: Visit, resolution: Resolution, chain: Html | undefined): Html {
  const { size, preferred, canonical, equivalents, documents } = resolution;
  const other = canonical === preferred ? equivalents.find((uri) => uri !== preferred) : canonical;
  const uri = asArgument(canonical);
  const links = html`<a href="${pathTo(visit, '/links', { uri })}">List its held and suspect links</a>`;
  const drawing =
    size > MAX_DRAWN_MEMBERS
      ? html`<p class="muted">With ${number(size)} URIs, this cluster is too large to draw. ${links}</p>`
      : html`<div class="scripted" data-graph="${uri}">
          <div class="graph-controls"></div>
          <div
            class="canvas ${size + documents.length <= FEW_NODES && 'few'}"
            role="img"
            aria-label="The cluster as a graph"
          ></div>
          <div class="graph-notes"><p class="muted">Drawing the cluster…</p></div>
        </div>`;
  return html`<section class="card" id="cluster">
    <h2>Cluster</h2>
    ${drawing}
    <form class="row" id="why" action="${pathTo(visit, '/resolve')}#why">
      <input type="hidden" name="uri" value="${uri}" />
      ${whyField(visit, 'Why is', 'from', preferred)} ${whyField(visit, 'the same as', 'to', other)}
      <button>Explain</button>
    </form>
    <div class="stack" id="explanation" aria-live="polite">${chain}</div>
    <div class="stack" id="findings"><noscript>${links}</noscript></div>
  </section>`;
}
