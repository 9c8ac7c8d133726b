import { start as startCuration } from './curation.js';
import { on } from './dom.js';

const COPIED_MS = 1500;

async function copy(button: HTMLElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(button.dataset.copy!);
    button.textContent = 'Copied';
  } catch {
    // Over plain HTTP there is no clipboard, so the text is selected for the reader to copy.
    getSelection()!.selectAllChildren(button.parentElement!.querySelector('.uri')!);
    button.textContent = 'Selected';
  }
  setTimeout(() => (button.textContent = 'Copy'), COPIED_MS);
}

/** A page loads only the code for what it has. */
const FEATURES: Record<string, () => Promise<{ start(element: never): unknown }>> = {
  '[data-graph]': () => import('./cluster.js'),
  '[data-inspector]': () => import('./inspector.js'),
  '#sparql': () => import('./sparql.js'),
  '.operation': () => import('./api-console.js'),
};

on('click', '[data-copy]', copy);
startCuration();
for (const [selector, load] of Object.entries(FEATURES)) {
  const element = document.querySelector(selector);
  if (element) void load().then(({ start }) => start(element as never));
}
