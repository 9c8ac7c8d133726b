import { similarityForm } from '../../uri/index.js';

/** 31 bits, and part of the storage format. Equal hashes prove nothing: every match is confirmed by its text. */
export function hashText(text: string, start = 0): number {
  const { length } = text;
  let hash = length - start;
  let at = start + 1;
  for (; at < length; at += 2) {
    hash = Math.imul(hash ^ text.charCodeAt(at - 1) ^ (text.charCodeAt(at) << 16), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  if (at === length) hash ^= text.charCodeAt(at - 1);
  hash = Math.imul(hash, 0x85ebca6b);
  return (hash ^ (hash >>> 13)) & 0x7fffffff;
}

/** Similar URIs share a hash, so the lookup that misses one has already found the others. */
export function hashKey(key: string): number {
  return hashText(similarityForm(key));
}

const CHECKED_LENGTH = 32;

/** A second hash, of a key or of a text that is no URI. It never takes all of it, or it could repeat the first. */
export const checkOf = (key: string): number => hashText(key, Math.max(1, key.length - CHECKED_LENGTH));
