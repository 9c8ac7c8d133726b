const WEB_PREFIX = /^https?:\/\/(?:www\.)?/;
const QUERY_OR_FRAGMENT = /[?#]/;

/**
 * A key less what `similar` ignores: http against https, a leading `www.` and a slash that ends a hierarchical path.
 * Two keys are similar when their forms are equal. The form of a web URI has no scheme, so it equals no other URI.
 */
export function similarityForm(key: string): string {
  const prefix = WEB_PREFIX.exec(key)?.[0];
  if (prefix !== undefined) return `/${withoutFinalSlash(key.slice(prefix.length))}`;
  return key[key.indexOf(':') + 1] === '/' ? withoutFinalSlash(key) : key;
}

function withoutFinalSlash(uri: string): string {
  const tail = uri.search(QUERY_OR_FRAGMENT);
  const pathEnd = tail < 0 ? uri.length : tail;
  return uri[pathEnd - 1] === '/' ? uri.slice(0, pathEnd - 1) + uri.slice(pathEnd) : uri;
}
