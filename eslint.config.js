import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

// A layer may import from its own row and the rows below it.
const layers = [['cli', 'http', 'web'], ['registry'], ['formats'], ['store'], ['identity'], ['uri']];
const pureLayers = ['identity', 'uri'];

const layerRules = layers.flatMap((row, depth) =>
  row.map((layer) => {
    const above = layers.slice(0, depth).flat();
    const patterns = above.map((name) => ({ regex: `^(\\.\\./)+${name}/`, message: 'Imports point down the layers.' }));
    if (pureLayers.includes(layer)) patterns.push({ regex: '^node:', message: `${layer}/ is pure.` });
    return { files: [`src/${layer}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
  }),
);

export default defineConfig(
  { ignores: ['dist'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { console: 'readonly', process: 'readonly', URL: 'readonly', fetch: 'readonly' } } },
  {
    files: ['src/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  layerRules,
);
