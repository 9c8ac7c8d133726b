import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { batchQuads } from '../../src/formats/batch-quads.js';
import { readDocuments } from '../../src/formats/read/documents.js';
import { scratchFolder } from '../support/scratch.js';

/** Everything that a read gives and reports. Batches are decoded only at the end, so an overwritten one shows. */
export async function readInputs(inputs, options = {}) {
  const result = { documents: [], rejected: [], notices: [], prefixes: {}, progress: [] };
  const hooks = {
    reject: (rejection) => result.rejected.push(rejection),
    notice: (message) => result.notices.push(message),
    prefix: (prefix, namespace) => (result.prefixes[prefix] = namespace),
    expand: (value) => value,
    progress: (read, total) => result.progress.push([read, total]),
  };
  const kept = [];
  for await (const { batches, name, path, format } of readDocuments([inputs].flat(), options, hooks)) {
    result.documents.push({ name, path, format });
    for await (const batch of batches) kept.push(batch);
  }
  const quads = kept.flatMap(batchQuads);
  return { ...result, quads, statements: quads.map((quad) => quad.join(' ').trimEnd()) };
}

export const readText = (format, text, options = {}) => readInputs({ text, name: 'data' }, { format, ...options });

export function folderOf(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const link = (number) => `<http://ex.org/${number}> <http://ex.org/p> <http://ex.org/o> .\n`;

export const links = (count) => Array.from({ length: count }, (_, number) => link(number)).join('');
