// Builds everything in dist/ but the type declarations, in a second or two.
import { createHash } from 'node:crypto';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { fingerprintOf } from './fingerprint.js';
import { keepConstants } from './keep-constants.js';

const STAMP = 'dist/.built-from';
const BUILDERS = ['build-code', 'fingerprint', 'keep-constants'].map((name) => `scripts/${name}.js`);
const zodFolder = dirname(createRequire(import.meta.url).resolve('zod/package.json'));

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`)
    .filter((path) => statSync(path).isFile())
    .sort();

function digestOfSources() {
  const hash = createHash('sha256');
  for (const path of [...filesIn('src'), ...BUILDERS, 'package.json']) hash.update(path).update(readFileSync(path));
  return hash.digest('hex');
}

const commandImports = {
  name: 'command-imports',
  setup({ onResolve }) {
    // The server finds its files by its own place in dist, so it stays out of the bundle.
    onResolve({ filter: /\/http\/serve\.js$/ }, () => ({ path: '#dist/http/serve.js', external: true }));
    // One file with what is used of zod loads several times faster than the package's hundred modules.
    onResolve({ filter: /^zod$/ }, () => ({ path: join(zodFolder, 'index.js'), sideEffects: false }));
  },
};

export async function buildCode() {
  const digest = digestOfSources();
  const forNode = { format: 'esm', platform: 'node', target: 'node20' };
  rmSync(STAMP, { force: true });
  await build({
    ...forNode,
    entryPoints: filesIn('src').filter((path) => /(?<!\.d)\.ts$/.test(path) && !path.startsWith('src/web/browser/')),
    outdir: 'dist',
    outbase: 'src',
  });
  const { version: release } = JSON.parse(readFileSync('package.json', 'utf8'));
  writeFileSync('dist/build.json', JSON.stringify({ release, fingerprint: await fingerprintOf(process.cwd()) }));

  // The command is bundled, since finding and linking modules one by one is most of a short command's time.
  rmSync('dist/cli/chunks', { recursive: true, force: true });
  const { metafile } = await build({
    ...forNode,
    entryPoints: ['src/cli/main.ts'],
    outdir: 'dist/cli',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    packages: 'external',
    external: ['#idna', '#dist/*'],
    plugins: [commandImports],
    metafile: true,
  });
  for (const file of Object.keys(metafile.outputs))
    writeFileSync(file, await keepConstants(readFileSync(file, 'utf8')));
  chmodSync('dist/cli/main.js', 0o755);
  copyFileSync(join(zodFolder, 'LICENSE'), 'dist/cli/chunks/zod-license.txt');

  await import('../src/web/browser/bundle.js');
  writeFileSync(STAMP, digest);
}

export const isBuilt = () => existsSync(STAMP) && readFileSync(STAMP, 'utf8') === digestOfSources();
