import type { ErrorCode } from '../../common/errors.js';
import type { StoreOptions } from '../../store/contract.js';
import type { JobName } from './tasks.js';

export interface Order {
  location: string;
  options: StoreOptions;
  /** Whether the answer goes to a client without the token. */
  isPublic: boolean;
  name: JobName;
  argument: unknown;
}

/** Tells a job that its upload is whole. The end of standard input cannot, since it also ends if the server dies. */
export const INPUT_COMPLETE = 'input-complete';

/** The next items of a list in the result, or of the result itself. One long message would hold up the server. */
export interface Part {
  field: string | null;
  items: unknown[];
}

export type Outcome = (
  | { result: unknown }
  | { refusal: { code: ErrorCode; message: string; details: Record<string, unknown> } }
  | { failure: string }
) & {
  /** Whether the process is fit for another job. */
  mayBeKept?: boolean;
};
