import { ReferentError } from './errors.js';

/** The bytes in a size as users write it: `500M`, `1.5G`, `64KiB` or a plain number. */
export function parseSize(text: string): number {
  const [, count, unit = ''] = /^(\d+(?:\.\d+)?) ?(?:([kmg])i?)?b?$/i.exec(text) ?? [];
  const bytes = Math.floor(Number(count) * 1024 ** ['', 'k', 'm', 'g'].indexOf(unit.toLowerCase()));
  if (!(bytes > 0 && Number.isSafeInteger(bytes)))
    throw new ReferentError('invalid-argument', 'Expected a size such as 500M or 2G.');
  return bytes;
}

export const inMebibytes = (bytes: number): string =>
  bytes < 2 ** 20 ? `${bytes} bytes` : `${Math.round(bytes / 2 ** 20).toLocaleString('en')} MiB`;
