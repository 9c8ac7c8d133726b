import { html, type Html } from '../components/html.js';
import { pathTo } from '../components/site.js';
import type { Frame, Page } from './page.js';

const SECTIONS = { '/inspect': 'Inspect', '/curate': 'Curate', '/query': 'SPARQL', '/api': 'API' };

export function searchBox(site: Frame, text = ''): Html {
  return html`<form class="search" role="search" action="${pathTo(site, '/search')}">
    <input
      type="search"
      name="q"
      value="${text}"
      aria-label="A URI, a CURIE or a name"
      placeholder="A URI, a CURIE or a name"
      autocapitalize="off"
      spellcheck="false"
      required
    />
    <button>Look up</button>
  </form>`;
}

export function layout(site: Frame, { title, body, section, hasSearch, typed }: Page): Html {
  const asset = (name: string): string => pathTo(site, `/assets/${name}`);
  const entries = Object.entries(SECTIONS).map(
    ([path, name]) =>
      html`<a href="${pathTo(site, path)}" ${path === section && html`aria-current="page"`}>${name}</a>`,
  );
  return html`<!doctype html>
    <html lang="en" data-root="${site.root}" ${site.readOnly && html`data-read-only`}>
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="color-scheme" content="light dark" />
        <title>${title} · Referent</title>
        <link rel="icon" href="${asset('icon.svg')}" />
        <link rel="stylesheet" href="${asset('site.css')}" />
        <script type="module" src="${asset('site.js')}"></script>
      </head>
      <body>
        <header class="top">
          <a class="skip" href="#main">Skip to the content</a>
          <a class="brand" href="${pathTo(site, '/')}"
            ><img src="${asset('icon.svg')}" alt="" width="24" height="24" />Referent</a
          >
          ${!hasSearch && searchBox(site, typed)}
          <nav aria-label="Site">${entries}</nav>
        </header>
        <main id="main">${body}</main>
        <footer><a href="${asset('licenses.txt')}">Licences of the bundled libraries</a></footer>
      </body>
    </html>`;
}
