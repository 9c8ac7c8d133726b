import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, it } from 'vitest';
import { COMMAND, inCheckout, workspace } from './workspace.js';

const page = readFileSync(inCheckout('docs/command.md'), 'utf8');
const blocksOf = (language) =>
  [...page.matchAll(/^```(\w*)\n([^]*?)^```$/gm)].filter((block) => block[1] === language).map((block) => block[2]);

function shell(script) {
  const { path } = workspace();
  symlinkSync(inCheckout('examples'), path('examples'));
  symlinkSync(COMMAND, path('referent'));
  const env = { PATH: path('.') + delimiter + process.env.PATH };
  return spawnSync('bash', ['-e', '-o', 'pipefail', '-c', script], { cwd: path('.'), env, encoding: 'utf8' });
}

it('runs the examples in order', () => {
  const { status, stdout, stderr } = shell(blocksOf('sh').join(''));
  expect(status, stderr).toBe(0);
  expect(stdout).toContain('Mostly Harmless,http://www.wikidata.org/entity/Q42,31\nLast Chance to See,wd:Q42,12');
});

it.each(blocksOf(''))('shows what the command prints', (transcript) => {
  const [, line, printed] = /^\$ (.*)\n([^]*)/.exec(transcript);
  expect(shell(line).stdout).toBe(printed);
});

it('names every command and flag', async () => {
  const { run } = workspace();
  const listed = async (pattern, ...argv) =>
    [...(await run(...argv, '--help')).stdout.matchAll(pattern)].map((match) => match[1]);
  const commands = await listed(/^ {2}(?!help )([a-z][\w-]*)/gm);
  expect(commands).toContain('resolve');
  for (const command of commands) {
    expect(page).toContain(`\`${command}`);
    if (command !== 'serve')
      for (const flag of await listed(/^ {2}(--[\w-]+)/gm, command)) expect(page).toContain(flag);
  }
});
