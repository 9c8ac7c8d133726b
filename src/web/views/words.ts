const NUMBERS = new Intl.NumberFormat('en');

export const number = (value: number): string => NUMBERS.format(value);

export const count = (value: number, one: string, many = `${one}s`): string =>
  `${number(value)} ${value === 1 ? one : many}`;

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;

/** The site of a hierarchical URI, else its scheme. */
export const siteOf = (uri: string): string =>
  /^[^:]*:\/\/(?:[^/?#@]*@)?([^/?#]+)/.exec(uri)?.[1] ?? /^(?:urn:)?[^:]*:/.exec(uri)?.[0] ?? uri;
