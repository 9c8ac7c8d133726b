import type { Rejection } from '../../formats/types.js';

export function describeRejection({ file, line, reason }: Rejection): string {
  return `${file}${line === undefined ? '' : `:${line}`}: ${reason}`;
}
