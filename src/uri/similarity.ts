const QUERY_OR_FRAGMENT = /[?#]/;

/**
 * A key less what `similar` ignores: http against https, a leading `www.` and a slash that ends the path. Two keys are
 * similar when their forms are equal. The form of a web URI has no scheme, so it equals no other URI.
 */
export function similarityForm(key: string): string {
  const secure = key.charCodeAt(4) === 0x73;
  if (!key.startsWith(secure ? 'https://' : 'http://')) return key;
  const hostStart = secure ? 8 : 7;
  const hasWww = key.charCodeAt(hostStart) === 0x77 && key.startsWith('www.', hostStart);
  const start = hasWww ? hostStart + 4 : hostStart;
  const tail = key.search(QUERY_OR_FRAGMENT);
  const pathEnd = tail < 0 ? key.length : tail;
  if (key.charCodeAt(pathEnd - 1) !== 0x2f) return `/${key.slice(start)}`;
  return `/${key.slice(start, pathEnd - 1)}${key.slice(pathEnd)}`;
}
