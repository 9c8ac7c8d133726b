import type { Guard, Step } from '../../index.js';
import { changeButton, type ChangeName, type Fields, notice, pairOf, registerButtons } from '../components/controls.js';
import { chain } from '../components/explanation.js';
import { type Content, html, type Html } from '../components/html.js';
import { signInForm } from '../components/sign-in.js';
import { pathTo, type Site } from '../components/site.js';
import { asArgument } from '../components/words.js';
import { inFormWords } from './form-words.js';

/** The facts of a problem document that lead to a remedy. A request that got no answer has only `detail`. */
export interface Refused {
  detail: string;
  status?: number;
  code?: string;
  reason?: string;
  cause?: string;
  guard?: Guard;
  chain?: Step[];
  steps?: Step[];
  ends?: { uri: string; kind: string }[];
  held?: [string, string];
  later?: number;
  successor?: string;
}

const asDocument = (uri: string, label: string): Html =>
  changeButton('register', label, { uri: asArgument(uri), kind: 'document' });

function pageRemedies(ends: NonNullable<Refused['ends']>): Content {
  const [page, other] = ends[0]!.kind === 'document' ? ends : ends.toReversed();
  const thing = { uri: asArgument(other!.uri), kind: 'thing' };
  return [
    changeButton('register', 'Record it as a page about the thing', { ...thing, pages: asArgument(page!.uri) }),
    changeButton('register', 'Record it as the homepage', { ...thing, homepage: asArgument(page!.uri) }),
    other!.kind !== 'thing' && asDocument(other!.uri, 'Both are documents'),
  ];
}

function linkRemedies(site: Site, { reason, guard, ends = [], held }: Refused): Content {
  if (guard?.type === 'different-from')
    return changeButton('undo-different', 'Remove the guard', pairOf(guard.between));
  if (guard) {
    const guards = pathTo(site, '/curate', { view: 'guards', uri: asArgument(guard.between[0]) });
    return html`<a href="${guards}">See where the guard comes from</a>`;
  }
  if (reason === 'document-link') return pageRemedies(ends);
  if (reason === 'ambiguous-end') {
    const { uri } = ends.find(({ kind }) => kind === 'ambiguous') ?? ends[0]!;
    return registerButtons(uri, 'Register it');
  }
  const isEarlier = held?.some((uri) => ends.every((end) => end.uri !== uri));
  return isEarlier && changeButton('unlink', 'Remove the earlier link', pairOf(held!));
}

function remediesFor(site: Site, refused: Refused, change: ChangeName, fields: Fields): Content {
  const { status, code, reason, ends, later, successor, steps } = refused;
  const again = (label: string, changed?: Fields): Html => changeButton(change, label, { ...fields, ...changed });
  if (status === undefined || status >= 500 || status === 408 || status === 429) return again('Try again');
  if (code === 'effects-changed') return again('Preview it again');
  if (code === 'link-refused') return linkRemedies(site, refused);
  if (later) return changeButton('undo', `Undo write ${later} first`, { id: String(later) });
  if (successor)
    return again('Use its successor', { [change === 'merge' ? 'into' : 'replacedBy']: asArgument(successor) });
  if (reason === 'not-a-document') {
    const uris = ends!.map(({ uri }) => uri);
    return [
      fields.uri !== undefined && changeButton('link', 'Link the two', pairOf(uris)),
      asDocument(uris[1]!, 'Register it as a document'),
    ];
  }
  return change === 'unlink' && !!steps?.length && changeButton('different', 'Declare them different', fields);
}

function closingLabel({ code }: Refused, change: ChangeName): string {
  if (code === 'question-changed') return 'Show the next question';
  return change === 'import' ? 'Change the upload’s settings' : 'Go back';
}

/** Why a change was not made, with a button for each way on. */
export function refusalView(site: Site, refused: Refused, change: ChangeName, fields: Fields): Content {
  const { status, code, detail, reason, cause } = refused;
  if (status === 401 || code === 'forbidden')
    return [notice('bad', status === 401 ? 'You are not signed in. Enter your token to go on.' : detail), signInForm()];
  // The buttons take the place of advice that names predicates and commands.
  const hasButtons = reason === 'document-link' || reason === 'ambiguous-end';
  const remedies =
    remediesFor(site, refused, change, fields) ||
    html`<button type="button" class="small" data-close>${closingLabel(refused, change)}</button>`;
  return [
    notice('bad', hasButtons ? `They cannot be linked. ${cause}` : inFormWords(detail)),
    html`<div class="actions">${remedies}</div>`,
    chain(site, refused.chain ?? refused.steps ?? []),
  ];
}
