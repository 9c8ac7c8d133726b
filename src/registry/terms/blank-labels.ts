const START = '_:b';
const UNDERSCORE = START.charCodeAt(0);
export const SCOPE_LENGTH = 20;
/** A document's scope depends on all that it holds, so this keeps its place until the end. */
export const UNKNOWN_SCOPE = '?'.repeat(SCOPE_LENGTH);

export const blankLabel = (scope: string, number: number): string => `${START}${scope}n${number}`;

export const isBlankAt = (view: DataView, start: number): boolean => view.getUint8(start) === UNDERSCORE;

/** Gives the term that starts here its scope, if it is a blank node. */
export function fillScope(view: DataView, start: number, scope: string): void {
  if (!isBlankAt(view, start)) return;
  for (let at = 0; at < SCOPE_LENGTH; at++) view.setUint8(start + START.length + at, scope.charCodeAt(at));
}
