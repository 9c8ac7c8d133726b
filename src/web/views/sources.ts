import type { SourceSummary } from '../../registry/sources.js';
import { changeButton, table } from './controls.js';
import { html, type Html } from './html.js';
import type { Site } from './site.js';
import { number } from './words.js';

export function sourceTable(site: Site, sources: SourceSummary[]): Html {
  if (sources.length === 0) return html`<p class="muted">Nothing has been loaded yet.</p>`;
  const rows = sources.map(({ source, statements, links }) => {
    const name = site.sourceName(source);
    return [
      html`<span class="uri">${name}</span> ${changeButton('drop-source', 'Drop', { source: name })}`,
      number(statements),
      number(links),
    ];
  });
  return table(['Source', 'Statements', 'Links'], rows, 'figures');
}
