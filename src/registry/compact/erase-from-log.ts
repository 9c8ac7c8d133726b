import { isDeepStrictEqual } from 'node:util';
import { defaultConfig } from '../../identity/config.js';
import { type StoredEntry, type Triple, tuplesOf } from '../../store/layout/log-table.js';
import { termsIn } from '../../store/layout/statement-table.js';
import { wholeTable } from '../state/whole-table.js';
import type { Erasure } from './erasure.js';

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** `configured` has the text that settings still hold. An earlier setting may name a namespace or a file that is gone. */
function whatStays({ isUsed, state }: Erasure, configured: Set<string>, entry: StoredEntry): StoredEntry {
  const inUse = (triples: Triple[]): Triple[] => triples.filter((triple) => triple.every(isUsed));
  const kept = { ...entry, added: inUse(entry.added), removed: inUse(entry.removed) };
  const { sources, settings } = entry;
  if (sources) kept.sources = { grown: sources.grown.filter(isUsed), cut: sources.cut.filter(isUsed) };
  if (settings)
    kept.settings = settings.filter(({ before, after }) =>
      textsIn([before, after]).every((text) => configured.has(text)),
    );
  if (isDeepStrictEqual(kept, entry)) return entry;
  // A comment may well repeat the name or URI that is being erased.
  const named = [...entry.added, ...entry.removed].flatMap(([subject, object, context]) =>
    [subject, object, ...termsIn(state.statements.context(context))].filter(Boolean),
  );
  const losesText = !named.every(isUsed) || !isDeepStrictEqual([kept.sources, kept.settings], [sources, settings]);
  return { ...kept, comment: losesText ? undefined : entry.comment, erased: true };
}

/** An entry keeps its id, time, curator, operation and counts. */
export async function eraseFromLog(erasure: Erasure): Promise<number> {
  const { state, transaction } = erasure;
  const configured = new Set(textsIn([state.policy.config, defaultConfig()]));
  let erased = 0;
  for await (const rows of wholeTable(state, 'log')) {
    const changed: StoredEntry[] = [];
    for (const entry of rows.map(([, row]) => JSON.parse(row) as StoredEntry)) {
      await state.statements.loadContexts(tuplesOf([...entry.added, ...entry.removed]));
      const kept = whatStays(erasure, configured, entry);
      if (kept !== entry) changed.push(kept);
    }
    await state.log.replace(transaction, changed);
    erased += changed.length;
  }
  return erased;
}
