import { isBlank, isLiteral, literalTag, literalValue } from '../../formats/term-text.js';
import { maskPassword } from '../../uri/syntax/mask-password.js';
import { type Content, html, type Html } from './html.js';
import { pathTo, type Site } from './site.js';
import { asArgument, shorten } from './words.js';

const LONGEST_LITERAL = 600;

export const pageOf = (site: Site, uri: string): string => pathTo(site, '/resolve', { uri: asArgument(uri) });

/** A URI that is no link. */
export const uriText = (uri: string): Html => html`<span class="uri">${maskPassword(uri)}</span>`;

/** Nothing for a name that the text already ends with, as `dbr:Douglas_Adams` does. */
function nameBeside(site: Site, uri: string, text: string): Html | false {
  const name = site.name?.(uri);
  return !!name && !text.endsWith(name.replaceAll(' ', '_')) && html`<bdi class="name">${name}</bdi> `;
}

/** Leads to the registry's own page for the URI, so any scheme is safe. */
export function uriLink(site: Site, uri: string, text = uri): Html {
  if (uri === '') return html`<span class="uri muted">an erased URI</span>`;
  if (isBlank(uri)) return html`<span class="uri muted" title="${uri}">a blank node</span>`;
  return html`<a class="uri" href="${pageOf(site, uri)}">${nameBeside(site, uri, text)}${maskPassword(text)}</a>`;
}

/** Its CURIE if it has one, fit to show. */
export const shortForm = (site: Site, uri: string): string => maskPassword(site.compact(uri) ?? uri);

export const curieLink = (site: Site, uri: string): Html => uriLink(site, uri, site.compact(uri));

/** A sentence in which each of these URIs becomes a link, with its name. */
export function withLinks(site: Site, sentence: string, uris: string[]): Content {
  return sentence.split(/(?<= )/).map((word) => {
    const uri = uris.find((one) => word.startsWith(one) && /^[.,]? ?$/.test(word.slice(one.length)));
    return uri ? [curieLink(site, uri), word.slice(uri.length)] : maskPassword(word);
  });
}

/** The one place where data becomes the target of a link, and only for http(s). */
export function outwardLink(uri: string): Html | false {
  return (
    /^https?:\/\//i.test(uri) &&
    maskPassword(uri) === uri &&
    html`<a class="outward" href="${uri}" rel="noreferrer nofollow" aria-label="Visit ${uri}" title="Visit">↗</a>`
  );
}

export function term(site: Site, text: string): Html {
  if (isBlank(text)) return html`<span class="uri muted" title="${text}">${shorten(text, 24)}</span>`;
  if (!isLiteral(text)) return curieLink(site, text);
  const { language, datatype } = literalTag(text);
  return literal(site, literalValue(text), language, datatype);
}

export function literal(site: Site, value: string, language?: string, datatype?: string): Html {
  const tag = language ? `@${language}` : datatype && shortForm(site, datatype);
  return html`<bdi class="literal">${shorten(value, LONGEST_LITERAL)}</bdi> ${tag && html`<small>${tag}</small>`}`;
}

export const kindBadge = (kind: string): Html =>
  html`<span class="badge kind-${kind}">${kind === 'unknown' ? 'kind unknown' : kind}</span>`;

export const copyButton = (text: string, what: string): Html =>
  html`<button type="button" class="small scripted" data-copy="${text}" aria-label="Copy ${what}">Copy</button>`;

export const timeView = (at: string): Html =>
  html`<time datetime="${at}">${at.slice(0, 16).replace('T', ' ')} UTC</time>`;
