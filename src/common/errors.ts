/** Stable names for what went wrong. The command maps them to exit codes, and the server to statuses. */
export type ErrorCode =
  | 'invalid-uri'
  | 'password-in-uri'
  | 'invalid-argument'
  | 'invalid-config'
  | 'invalid-input'
  | 'unknown-format'
  | 'not-acceptable'
  | 'limit-exceeded'
  | 'not-found'
  | 'gone'
  | 'ambiguous-source'
  | 'link-refused'
  | 'replace-refused'
  | 'undo-refused'
  | 'effects-changed'
  | 'question-changed'
  | 'forbidden'
  | 'no-registry'
  | 'not-a-registry'
  | 'newer-format'
  | 'upgrade-needed'
  | 'read-only'
  | 'busy'
  | 'storage-full'
  | 'storage-damaged'
  | 'storage-unavailable';

export class ReferentError extends Error {
  override readonly name: string = 'ReferentError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Facts for programs, as plain JSON. */
    readonly details: Record<string, unknown> = {},
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** What `action` gives or, if it throws a `ReferentError`, what `instead` makes of that. Other errors go on. */
export function unlessRefused<T, U>(action: () => T, instead: (error: ReferentError) => U): T | U {
  try {
    return action();
  } catch (error) {
    if (error instanceof ReferentError) return instead(error);
    throw error;
  }
}

/** A handler for `catch` that takes the errors with one code, and throws the others again. */
export const onCode =
  <T>(code: ErrorCode, instead: (error: ReferentError) => T) =>
  (error: unknown): T => {
    if (error instanceof ReferentError && error.code === code) return instead(error);
    throw error;
  };
