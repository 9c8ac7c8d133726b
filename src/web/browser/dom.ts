import { createPrefixMap, DEFAULT_PREFIXES } from '../../uri/prefix-map.js';
import { notice } from '../components/controls.js';
import { type Content, html } from '../components/html.js';
import type { Site } from '../components/site.js';

export const site: Site = {
  root: document.documentElement.dataset.root ?? '',
  compact: createPrefixMap(DEFAULT_PREFIXES).compact,
};

/** For an element that the page is known to have. */
export const find = <Found extends HTMLElement = HTMLElement>(selector: string, within: ParentNode = document): Found =>
  within.querySelector<Found>(selector)!;

/** The only way that markup enters a page. */
export function show(element: Element, content: Content): void {
  element.innerHTML = html`${content}`.toString();
}

export const failure = (error: unknown): Content =>
  notice('bad', error instanceof Error ? error.message : String(error));

const latestWork = new WeakMap<Element, unknown>();

/** Shows a waiting message, then the outcome or the failure, unless later work has taken the element over. */
export async function showOutcome(element: Element, waiting: string, work: Promise<Content>): Promise<void> {
  latestWork.set(element, work);
  show(element, html`<p class="muted">${waiting}</p>`);
  const outcome = await work.catch(failure);
  if (latestWork.get(element) === work) show(element, outcome);
}

const listeners = new Map<string, (event: Event) => void>();

/** Listens for present and future elements alike. It replaces an earlier listener, as when a page is refreshed. */
export function on<Found extends HTMLElement = HTMLElement>(
  type: 'click' | 'submit',
  selector: string,
  handle: (element: Found) => unknown,
): void {
  const listener = (event: Event): void => {
    const element = (event.target as Element).closest<Found>(selector);
    if (!element) return;
    event.preventDefault();
    handle(element);
  };
  const key = `${type} ${selector}`;
  document.removeEventListener(type, listeners.get(key) ?? listener);
  document.addEventListener(type, listener);
  listeners.set(key, listener);
}

/** A form's text fields that are filled in. The values of one name are on a line each. */
export function fieldsOf(form: HTMLFormElement): Record<string, string> {
  const fields: Record<string, string> = {};
  for (const [name, value] of new FormData(form)) {
    if (typeof value === 'string' && value.trim()) fields[name] = `${fields[name] ?? ''}\n${value.trim()}`.trim();
  }
  return fields;
}

/** The first `length` characters of a stream that may be far larger than a page can hold. */
export async function startOf(bytes: ReadableStream<BufferSource>, length: number, encoding?: string): Promise<string> {
  const reader = bytes.pipeThrough(new TextDecoderStream(encoding)).getReader();
  let text = '';
  for (let next; text.length < length && !(next = await reader.read()).done;) text += next.value;
  await reader.cancel();
  return text.slice(0, length);
}
