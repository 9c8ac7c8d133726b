import { type ReferentError, unlessRefused } from '../../common/errors.js';
import { parseUri } from '../../uri/index.js';
import { notice } from './controls.js';
import { html, type Html } from './html.js';

export const faultOf = (uri: string): ReferentError | undefined =>
  unlessRefused(
    () => void parseUri(uri),
    (error) => error,
  );

export function faultView(uri: string, { details }: ReferentError): Html {
  const { position, reason } = details as { position: number; reason: string };
  const [character = ' '] = uri.slice(position);
  const marked = [uri.slice(0, position), html`<mark>${character}</mark>`, uri.slice(position + character.length)];
  return html`<p class="anatomy">${marked}</p>
    ${notice('bad', html`<b>Not a valid URI.</b> At position ${position}: ${reason}.`)}`;
}
