const MASK = '***';

const AUTHORITY_START = /(?<=(?:^|[:<])\/\/)/;
const USER = /^[^\s:/?#<>"[]*:/;
const AUTHORITY_REST = /^[^\s/?#<>"]*/;
const PORT = /^\d*[).,;']*$/;
const END_OF_TERM = /[\r\n]|[>"]\s/;
const PASSWORD_PARAMETER = /([?&](?:ssl)?password=)[^\s&#<>"]+/gi;

/** Masks the password of every URI in a text, valid or not, and the `password` parameter of a database URL. */
export function maskPassword(text: string): string {
  const masked = text.includes('@') ? text.split(AUTHORITY_START).map(maskAuthority).join('') : text;
  return masked.includes('=') ? masked.replace(PASSWORD_PARAMETER, `$1${MASK}`) : masked;
}

/** For a text that is meant as one URI, in which a space ends nothing. */
export const maskPasswordOfUri = (uri: string): string =>
  maskPassword(uri.replace(/^([^/?#]*\/\/[^:/?#[]*:)[^/?#]+@/, `$1${MASK}@`));

function maskAuthority(text: string, index: number): string {
  const user = index === 0 ? undefined : USER.exec(text)?.[0];
  if (user === undefined) return text;
  const rest = text.slice(user.length);
  const length = passwordLength(rest);
  return length > 0 ? user + MASK + rest.slice(length) : text;
}

function passwordLength(afterColon: string): number {
  const authority = AUTHORITY_REST.exec(afterColon)![0];
  if (authority.includes('@')) return authority.lastIndexOf('@');
  if (authority !== '' && PORT.test(authority)) return 0;
  // No port follows the colon, so this is a password with an unescaped delimiter or space in it.
  const term = afterColon.split(END_OF_TERM, 1)[0]!;
  const at = term.indexOf('@');
  return at < 0 ? 0 : at + AUTHORITY_REST.exec(term.slice(at))![0].lastIndexOf('@');
}
