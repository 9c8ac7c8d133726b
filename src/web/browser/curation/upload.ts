import { allPages } from '../../../common/all-pages.js';
import { count, number } from '../../../common/words.js';
import type { ImportReport, ResultOf, SourceSummary } from '../../../index.js';
import { html } from '../../components/html.js';
import { type Rejected, rejectionsAsCsv, rejectionTable } from '../../components/rejections.js';
import { layoutFields, sourcesOfFile, sourceStatus } from '../../components/upload.js';
import { sampleRows } from '../../curation/sample.js';
import { request } from '../api.js';
import { failure, find, on, show, site, startOf } from '../dom.js';
import { storedToken } from '../token.js';

const HEAD_LENGTH = 128 * 1024;
const MAX_SOURCES = '10000';
const REJECTIONS_SHOWN = 100;
const LAST_REJECTED = `referent-rejected:${site.root}`;

let sources: SourceSummary[] = [];
let lastRejected: Rejected | null = JSON.parse(sessionStorage.getItem(LAST_REJECTED) ?? 'null');

const control = (selector: string): HTMLInputElement => find(`#import ${selector}`);
const chosenFile = (): File | undefined => control('[type=file]').files?.[0];

/** Empty for a compression that browsers cannot unpack. */
async function headOf(file: File): Promise<string> {
  if (/\.(?:bz2|zstd?)$/i.test(file.name)) return '';
  const start = new Uint8Array(await file.slice(0, 2).arrayBuffer()).join();
  const bytes = start === '31,139' ? file.stream().pipeThrough(new DecompressionStream('gzip')) : file.stream();
  return startOf(bytes, HEAD_LENGTH, { '255,254': 'utf-16le', '254,255': 'utf-16be' }[start]);
}

async function showLayout(): Promise<void> {
  const file = chosenFile();
  const extension = /(?:\.(sssom)\.tsv|\.(\w+?))(?:\.(?:gz|bz2|zstd?))?$/i.exec(file?.name ?? '');
  const format = control('[name=format]').value || (extension?.[1] ?? extension?.[2] ?? '').toLowerCase();
  const isTable = file && ['csv', 'tsv', 'tab'].includes(format);
  // The import itself says what is wrong with a file that cannot be read.
  const rows = isTable ? sampleRows(await headOf(file).catch(() => ''), format === 'csv' ? ',' : '\t') : undefined;
  if (file === chosenFile())
    show(find('#layout'), layoutFields(rows, isTable || format === 'beacon' || format === 'txt'));
}

function showSource(): void {
  const name = control('[name=source]').value.trim() || chosenFile()?.name;
  show(find('#source-status'), name && storedToken() !== undefined && sourceStatus(sources, name));
}

/** With the token, sources have their whole names. The file's own is chosen, unless another has been typed. */
async function loadSources(): Promise<void> {
  const [file, input] = [chosenFile(), control('[name=source]')];
  if (!file || storedToken() === undefined) return;
  const found: SourceSummary[][] = [];
  const pageAt = (cursor?: string): Promise<ResultOf<'sourcePage'>> =>
    request({ path: '/sources', query: { limit: MAX_SOURCES, cursor } });
  for await (const page of allPages(pageAt)) found.push(page.sources);
  sources = found.flat();
  show(
    find('#source-names'),
    sources.map(({ source }) => html`<option value="${source}"></option>`),
  );
  const own = sourcesOfFile(sources, file.name);
  // A default gives way to what was typed.
  input.defaultValue = own.length === 1 ? own[0]!.source : file.name;
  showSource();
}

/** Until the source is known, a preview would go to a new one. */
async function chooseSource(): Promise<void> {
  const button = control('button.primary');
  button.disabled = true;
  await loadSources().catch((error) => show(find('#source-status'), failure(error)));
  button.disabled = false;
}

function changed({ target }: Event): void {
  const input = target as HTMLInputElement;
  if (!input.closest('#import')) return;
  if (input.type === 'file') void chooseSource();
  if (input.type === 'file' || input.name === 'format') void showLayout();
  if (input.name === 'source') showSource();
  if (!input.name.startsWith('column-') || input.value !== 'subject') return;
  for (const other of document.querySelectorAll<HTMLInputElement>('.sample select'))
    if (other !== input && other.value === 'subject') other.value = '';
}

function keepRejected({ rejected, rejections }: ImportReport): void {
  lastRejected = rejected > 0 ? { rejected, rejections } : null;
  sessionStorage.removeItem(LAST_REJECTED);
  try {
    if (lastRejected) sessionStorage.setItem(LAST_REJECTED, JSON.stringify(lastRejected));
  } catch {
    // Too many for the tab's storage, so they last only until the page is left.
  }
}

function saveRejected(): void {
  const href = URL.createObjectURL(new Blob([rejectionsAsCsv(lastRejected!)], { type: 'text/csv' }));
  Object.assign(document.createElement('a'), { href, download: 'rejected.csv' }).click();
  URL.revokeObjectURL(href);
}

document.addEventListener('input', changed);
document.addEventListener('signed-in', chooseSource);
document.addEventListener('made-import', (event) => keepRejected((event as CustomEvent).detail));
on('click', '#save-rejected', saveRejected);
on('click', '[data-source]', (button) => {
  control('[name=source]').value = button.dataset.source!;
  showSource();
});

export async function start(): Promise<void> {
  if (lastRejected) {
    const { rejected, rejections } = lastRejected;
    show(
      find('#rejected'),
      html`<section class="card">
        <h2>The last upload had ${count(rejected, 'rejected row')}</h2>
        <p>
          <button type="button" id="save-rejected">
            Save ${rejected > rejections.length ? `the first ${number(rejections.length)}` : 'them'} as CSV
          </button>
        </p>
        ${rejectionTable(lastRejected, REJECTIONS_SHOWN)}
      </section>`,
    );
  }
  // A file may have been chosen before this script arrived.
  if (!find('#layout').hasChildNodes()) await Promise.all([showLayout(), chooseSource()]);
}
