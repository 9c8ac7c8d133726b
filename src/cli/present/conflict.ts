import type { Conflict } from '../../registry/types.js';
import { shortTerm } from './statement.js';
import { fields, indent } from './text.js';

const TITLES: Record<Conflict['type'], string> = {
  'held-link': 'Held link',
  kind: 'Conflict of kind',
  'guard-between-variants': 'Guard between variants',
};

export function conflictLines({ type, subject, predicate, object, source, cause, remedy }: Conflict): string[] {
  const terms = [subject, predicate, object].filter((term) => term !== undefined);
  return [`${TITLES[type]}: ${terms.map(shortTerm).join(' ')}`, ...indent(fields({ source, cause, remedy }))];
}
