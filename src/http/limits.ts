const MEBIBYTE = 2 ** 20;

export interface Limits {
  /** Characters of a request's path and query. */
  urlLength: number;
  /** Bytes of a body that is read whole, after decompression. */
  bodyBytes: number;
  /** Bytes of an import, after decompression. */
  uploadBytes: number;
  /** Exports that run at once, each of which holds a snapshot. */
  exports: number;
  /** How long a client may neither send nor read, in milliseconds. */
  stallTimeout: number;
}

export const DEFAULT_LIMITS: Limits = {
  urlLength: 65_536,
  bodyBytes: 16 * MEBIBYTE,
  uploadBytes: 1024 * MEBIBYTE,
  exports: 8,
  stallTimeout: 30_000,
};

/** Requests a minute from one address that is not loopback. */
export const DEFAULT_RATE_LIMIT = 12_000;
