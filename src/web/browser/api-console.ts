import { type Content, html } from '../components/html.js';
import { pathTo } from '../components/site.js';
import { headersOf } from './api.js';
import { fieldsOf, find, on, showOutcome, site, startOf } from './dom.js';

const CHARACTERS_SHOWN = 100_000;

async function shownOf({ body }: Response): Promise<string> {
  const text = body ? await startOf(body, CHARACTERS_SHOWN) : '';
  return text.length < CHARACTERS_SHOWN ? text : `${text}\n… (the rest is not shown)`;
}

function indented(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}

async function run(form: HTMLFormElement): Promise<Content> {
  const { ':body': body, ':type': type, ':accept': accept, ...query } = fieldsOf(form);
  const { method } = form.dataset;
  const path = form.dataset.path!.replace(/\{(\w+)\}/g, (_match, name: string) => {
    const value = query[name] ?? '';
    delete query[name];
    return encodeURIComponent(value);
  });
  const url = pathTo(site, path, query);
  const response = await fetch(url, {
    method,
    body,
    headers: { ...headersOf({ path, accept }), ...(type && { 'Content-Type': type }) },
  });
  return html`<p>
      <span class="badge ${response.ok ? 'good' : 'bad'}">${response.status}</span> <code>${method} ${url}</code>
    </p>
    <pre tabindex="0">${indented(await shownOf(response))}</pre>`;
}

export function start(): void {
  on<HTMLFormElement>('submit', '.operation form', (form) => showOutcome(find('.answer', form), 'Sending…', run(form)));
}
