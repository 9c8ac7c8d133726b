import { type ChangeName, type Fields, notice } from '../../components/controls.js';
import { type Content, html } from '../../components/html.js';
import { effectsView } from '../../components/outcome.js';
import { keyHint } from '../../components/question.js';
import { CHANGES, effectsIn } from '../../curation/changes.js';
import { type Refused, refusalView } from '../../curation/refusals.js';
import { type ApiRequest, jsonBody, Refusal, request } from '../api.js';
import { failure } from '../dom.js';
import { withNames } from '../names.js';
import { refresh, releaseForm } from '../refresh.js';
import { ChangeDialog } from './dialog.js';
import { tell } from './messages.js';
import { forgetMintKey, mintKeyFor } from './mint-keys.js';
import { checkSession, isTokenRefused } from './session.js';

export interface Change {
  name: ChangeName;
  fields: Fields;
  file?: File;
  /** The form that asked for it, which starts afresh once it is made. */
  form?: Element | null;
}

const LOST = 'No answer came, so the change may or may not have been made. Trying again will not make it twice.';

/** The change that each dialog or message of failure is about. */
export const failedChanges = new WeakMap<Element, Change>();

/** Writes that have no answer yet, and those whose outcome is not yet on the screen. */
export const pending = { unanswered: 0, unshown: 0 };

const isMinting = ({ name, fields }: Change): boolean => name === 'register' && fields.uri === undefined;

function requestOf(change: Change, options: Fields): ApiRequest {
  const { name, fields, file } = change;
  const { json, query, ...route } = CHANGES[name].request(
    isMinting(change) ? { ...fields, key: mintKeyFor(fields, 'dryRun' in options) } : fields,
  );
  // The browser's guess at a media type is worse than the server's, from the name and the content.
  const body = json ? jsonBody(json) : file?.slice(0, file.size, 'application/octet-stream');
  return { ...route, query: { ...query, ...options }, body };
}

/** In the dialog if that is still open, and else as a message. */
async function showRefusal(
  error: unknown,
  change: Change,
  dialog: ChangeDialog | undefined,
  wasSent: boolean,
): Promise<void> {
  const { name, fields } = change;
  const { message } = error as Error;
  const refused: Refused =
    error instanceof Refusal
      ? { ...error.problem, status: error.status, detail: message }
      : { detail: wasSent ? LOST : message };
  const view = await withNames((named) => refusalView(named, refused, name, fields));
  const state = wasSent && (refused.status ?? 500) >= 500 ? 'It failed' : 'Nothing was changed';
  let place: Element;
  if (dialog?.isOpen) place = dialog.show(state, view);
  else if (wasSent) place = tell('bad', [html`<b>${CHANGES[name].title}: ${state.toLowerCase()}.</b>`, view]);
  else return;
  failedChanges.set(place, change);
  if (isTokenRefused(error)) void checkSession();
  if (refused.code === 'question-changed') await showChangedPage();
}

const showChangedPage = (): Promise<void> =>
  refresh().catch((error) => void tell('bad', ['This page is out of date. Reload it.', failure(error)]));

/** Shows the dry run. Gives the options of the write, if the curator confirms it. */
async function preview(change: Change, dialog: ChangeDialog): Promise<Fields | undefined> {
  const kind = CHANGES[change.name];
  const state = 'Preview: nothing has been changed yet';
  const onProgress = dialog.showWork(state);
  const call = { ...requestOf(change, { dryRun: 'true' }), signal: dialog.closed };
  const result = await request<never>({ ...call, ...(change.file && { onProgress }) });
  const finality = kind.isFinal && notice('plain', 'This cannot be undone.');
  const view = await withNames((named) => [
    kind.preview!(named, result, change.fields),
    effectsView(named, effectsIn(result)),
    finality,
  ]);
  dialog.show(state, view);
  // With the token, the server refuses a write that would no longer do what was shown.
  return (await dialog.confirmed()) ? { confirm: effectsIn(result).confirm, comment: dialog.comment } : undefined;
}

function undoButton({ name }: Change, result: object): Content {
  const { entry } = effectsIn(result);
  if (entry === undefined) return 'It was already so.';
  return (
    !CHANGES[name].isFinal &&
    name !== 'undo-last' &&
    html`<button
      type="button"
      class="small"
      data-change="undo-last"
      data-fields="${JSON.stringify({ id: String(entry) })}"
      aria-keyshortcuts="u"
    >
      ${keyHint('u')} Undo
    </button>`
  );
}

async function write(change: Change, options: Fields, dialog: ChangeDialog | undefined): Promise<void> {
  const { name, fields, file, form } = change;
  const onProgress = dialog?.showWork('You can close this, and will be told the outcome');
  const call = { ...requestOf(change, options), ...(file && { onProgress }) };
  pending.unanswered++;
  const result = await request<never>(call).finally(() => pending.unanswered--);
  if (isMinting(change)) forgetMintKey(fields);
  if (form) releaseForm(form);
  document.dispatchEvent(new CustomEvent(`made-${name}`, { detail: result }));
  const [done] = await Promise.all([
    withNames((named) => CHANGES[name].done(named, result, fields)),
    showChangedPage(),
  ]);
  dialog?.close();
  tell('good', html`<p>${done} ${undoButton(change, result)}</p>`);
}

/** The one way in which the pages write: preview, confirm, write, show the page again in place, and offer to undo. */
export async function makeChange(change: Change): Promise<void> {
  const kind = CHANGES[change.name];
  const { comment } = change.fields;
  // Such a change acts on what is on the screen, which a write in flight is about to replace.
  if (!kind.preview && pending.unshown > 0) return;
  const dialog = kind.preview && new ChangeDialog(kind.title, comment);
  const options = dialog
    ? await preview(change, dialog).catch((error) => showRefusal(error, change, dialog, false))
    : { comment };
  if (!options) return;
  pending.unshown++;
  const commented = { ...change, fields: { ...change.fields, comment: options.comment } };
  await write(change, options, dialog).catch((error) => showRefusal(error, commented, dialog, true));
  pending.unshown--;
}
