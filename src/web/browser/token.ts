import { site } from './dom.js';

// Session storage is the tab's own, and goes when the tab closes.
const KEY = `referent-token:${site.root}`;

export function storedToken(): string | undefined {
  try {
    return sessionStorage.getItem(KEY) ?? undefined;
  } catch {
    // A browser that refuses storage can still read.
    return undefined;
  }
}

export const keepToken = (token: string): void => sessionStorage.setItem(KEY, token);

export const forgetToken = (): void => sessionStorage.removeItem(KEY);
