import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { defaultConfig } from '../src/index.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (page) => readFileSync(join(root, page), 'utf8');
const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

it.each(pages)('%s links only to pages and headings that exist', (page) => {
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

it.each(['README.md', 'docs/library.md'])('the programs in %s run', (page) => {
  const programs = [...read(page).matchAll(/```js\n(.*?)```/gs)].map(([, program]) => program);
  expect(programs).not.toEqual([]);
  for (const input of programs) {
    const output = execFileSync(process.execPath, ['--input-type=module'], { cwd: root, input, encoding: 'utf8' });
    expect(output).toContain('http://www.wikidata.org/entity/Q42');
  }
});

it('documents every setting', () => {
  const documented = [...read('docs/configuration.md').matchAll(/^\| `(\w+)`/gm)].map(([, setting]) => setting);
  expect(documented).toEqual(Object.keys(defaultConfig()));
});
