import { type Content, html, type Html } from './html.js';
import { asArgument } from './words.js';

export type ChangeName =
  | 'register'
  | 'unregister'
  | 'link'
  | 'different'
  | 'unlink'
  | 'undo-different'
  | 'prefer'
  | 'unpin'
  | 'merge'
  | 'retire'
  | 'split'
  | 'undo'
  | 'undo-last'
  | 'answer'
  | 'find-candidates'
  | 'drop-source'
  | 'import';

/** What a form or a button says of a change. */
export type Fields = Record<string, string | undefined>;

/** The fields of a change to two stored URIs. */
export const pairOf = ([subject, object]: string[]): Fields => ({
  subject: asArgument(subject!),
  object: asArgument(object!),
});

/** Shown to a curator only. It opens the change's dry run. */
export function changeButton(change: ChangeName, label: string, fields: Fields = {}): Html {
  return html`<button
    type="button"
    class="small curator"
    data-change="${change}"
    data-fields="${JSON.stringify(fields)}"
  >
    ${label}
  </button>`;
}

export const registerButtons = (uri: string, verb = 'Register'): Html[] =>
  ['thing', 'document'].map((kind) => changeButton('register', `${verb} as a ${kind}`, { uri: asArgument(uri), kind }));

export interface FieldOptions {
  value?: string;
  placeholder?: string;
  required?: boolean;
  readOnly?: boolean;
}

export function field(
  label: string,
  name: string,
  { value, placeholder, required, readOnly }: FieldOptions = {},
): Html {
  return html`<label class="field">
    <span>${label}</span>
    <input
      name="${name}"
      value="${value}"
      placeholder="${placeholder}"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      ${required && html`required`}
      ${readOnly && html`readonly`}
    />
  </label>`;
}

export const notice = (tone: 'good' | 'warning' | 'bad' | 'plain', content: Content): Html =>
  html`<div class="notice ${tone}">${content}</div>`;

/** A list whose tail is folded away. */
export function foldedList(items: Html[], shown: number): Html {
  const list = (some: Html[]): Html =>
    html`<ul class="plain">
      ${some.map((item) => html`<li>${item}</li>`)}
    </ul>`;
  if (items.length <= shown + 1) return list(items);
  return html`${list(items.slice(0, shown))}
    <details>
      <summary>${items.length - shown} more</summary>
      ${list(items.slice(shown))}
    </details>`;
}

/** On a phone each row becomes a block, and each cell shows its heading. */
export function table(headings: string[], rows: Content[][], className = ''): Html {
  const row = (cells: Content[]): Html =>
    html`<tr>
      ${cells.map((cell, i) => html`<td data-heading="${headings[i]}">${cell}</td>`)}
    </tr>`;
  return tableOfRows(headings, rows.map(row), className);
}

export function tableOfRows(headings: string[], rows: Html[], className: string): Html {
  return html`<table class="${className}">
    <thead>
      <tr>
        ${headings.map((heading) => html`<th scope="col">${heading}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows}
    </tbody>
  </table>`;
}

/** `choices` has each value's label. */
export function choice(label: string, name: string, choices: Record<string, string>, chosen?: string): Html {
  const options = Object.entries(choices).map(
    ([value, text]) => html`<option value="${value}" ${value === chosen && html`selected`}>${text}</option>`,
  );
  return html`<label class="field choice"
    ><span>${label}</span
    ><select name="${name}">
      ${options}
    </select></label
  >`;
}

/** Links to examples, each with its text and its address. */
export const examples = (links: [string, string][]): Html =>
  html`<p class="chips">
    <span class="muted">Try</span> ${links.map(([text, href]) => html`<a class="chip" href="${href}">${text}</a>`)}
  </p>`;
