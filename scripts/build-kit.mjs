/* Compiles the kit, and adds what CommonJS projects need besides. */

import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { run, tool } from './setup/shell.mjs';

process.exitCode = await run(tool('typescript', 'tsc', '-p', 'kit'));

// Node can require an ES module, but TypeScript's `node16` refuses to, unless it finds types that say CommonJS.
for (const file of readdirSync('dist', { recursive: true, encoding: 'utf8' })) {
  if (/^(?!cli|require-types).*\.d\.c?ts$/.test(file)) cpSync(`dist/${file}`, `dist/require-types/${file}`);
}
writeFileSync('dist/require-types/package.json', '{ "type": "commonjs" }\n');

// Jest cannot require one at all.
await build({
  entryPoints: ['kit/terminal/core.ts'],
  outfile: 'dist/terminal/core.cjs',
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  supported: { 'dynamic-import': false },
  logLevel: 'warning',
});
