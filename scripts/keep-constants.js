import { transform } from 'esbuild';

const TOP_LEVEL_VARIABLE = /^var (?=[\w$]+ = )/gm;

/**
 * A bundle by esbuild has `var` for every top-level `const` and class. V8 reads a variable anew at each use, where it
 * would build a constant into the code, and that makes an import 7% slower. This gives back `const` to each that is
 * never assigned again.
 */
export async function keepConstants(bundle) {
  const lines = bundle.replace(TOP_LEVEL_VARIABLE, 'const ').split('\n');
  const { warnings } = await transform(lines.join('\n'), { logLevel: 'silent', logLimit: 0 });
  for (const { id, notes } of warnings) {
    if (id !== 'assign-to-constant') continue;
    const declaration = notes[0].location.line - 1;
    lines[declaration] = lines[declaration].replace(/^const /, 'var ');
  }
  return lines.join('\n');
}
