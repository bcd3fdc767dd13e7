/* Compiles the kit, and adds what CommonJS projects, pages and editors need besides. */

import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { run, tool } from './setup/shell.mjs';

process.exitCode = await run(tool('typescript', 'tsc', '-p', 'kit'));

// Node can require an ES module, but TypeScript's `node16` refuses to, unless it finds types that say CommonJS.
for (const file of readdirSync('dist', { recursive: true, encoding: 'utf8' })) {
  if (/^(?!cli|require-types).*\.d\.c?ts$/.test(file)) cpSync(`dist/${file}`, `dist/require-types/${file}`);
}
writeFileSync('dist/require-types/package.json', '{ "type": "commonjs" }\n');

/** The packages in the CommonJS bundle, with their licence files. */
const BUNDLED = {
  'p-queue': 'license',
  'p-timeout': 'license',
  eventemitter3: 'LICENSE',
  chokidar: 'LICENSE',
  readdirp: 'LICENSE',
};
const licences = Object.entries(BUNDLED).map(
  ([name, file]) => `/* Includes ${name}.\n\n${readFileSync(`node_modules/${name}/${file}`)}*/\n`,
);

/**
 * All other packages stay out of the bundle, and one that it does not use is not loaded.
 * @type {import('esbuild').Plugin}
 */
const keepPackagesOut = {
  name: 'keep-packages-out',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^[^./]/ }, ({ kind, path }) =>
      kind === 'entry-point' || path in BUNDLED ? undefined : { external: true, sideEffects: false },
    ),
};

// Jest cannot require an ES module, such as the kit or p-queue.
await build({
  entryPoints: ['kit/terminal/core.ts'],
  outfile: 'dist/terminal/core.cjs',
  bundle: true,
  plugins: [keepPackagesOut],
  // Jest's fake timers also stop these two functions, and p-queue and chokidar would then wait for ever.
  define: { queueMicrotask: 'runSoon', 'process.nextTick': 'runSoon' },
  banner: { js: `${licences.join('')}'use strict';\nconst runSoon = (task) => void Promise.resolve().then(task);` },
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  supported: { 'dynamic-import': false },
  logLevel: 'warning',
});

/** Each Playwright run loads these, and most of them once more in every worker. */
const LOADED_BY_TESTS = [
  'index',
  'flow/api',
  'triage/reporter',
  'triage/playwright/annotate',
  'stack/playwright/global-setup',
  'stack/supervisor/main',
];

// Outside node_modules, Playwright makes a source map for each file, and parses all of it at the first stack trace.
// It builds on a file's own map, so an empty one leaves nothing to parse.
const EMPTY_MAP = btoa(JSON.stringify({ version: 3, sources: [], names: [], mappings: '' }));

// Playwright's module loader spends more on finding a file than on running it, so these become a few shared files.
const { metafile } = await build({
  entryPoints: LOADED_BY_TESTS.map((name) => ({ in: `kit/${name}.ts`, out: name.replaceAll('/', '-') })),
  outdir: 'dist/bundle',
  bundle: true,
  splitting: true,
  metafile: true,
  footer: { js: `//# sourceMappingURL=data:application/json;base64,${EMPTY_MAP}` },
  plugins: [
    {
      name: 'keep-packages-and-their-root-out',
      setup(bundler) {
        bundler.onResolve({ filter: /package-root\.cjs$/ }, () => ({
          external: true,
          path: '../common/package-root.cjs',
        }));
        bundler.onResolve({ filter: /^[^./]/ }, ({ kind }) =>
          kind === 'entry-point' ? undefined : { external: true, sideEffects: false },
        );
      },
    },
  ],
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
});
for (const name of LOADED_BY_TESTS) {
  const bundle = `bundle/${name.replaceAll('/', '-')}.js`;
  const from = `from '${'../'.repeat(name.split('/').length - 1) || './'}${bundle}';\n`;
  const hasDefault = metafile.outputs[`dist/${bundle}`]?.exports.includes('default');
  writeFileSync(`dist/${name}.js`, `export ${hasDefault ? '{ default }' : '*'} ${from}`);
}

const IN_PAGE = {
  scanner: ['kit/flow/elements/in-page/scanner.ts', 'dist/flow/elements/scanner.bundle.js'],
  reader: ['kit/stack/evidence/in-page/read-page.ts', 'dist/stack/evidence/page-reader.bundle.js'],
};
for (const [globalName, [entry = '', outfile]] of Object.entries(IN_PAGE)) {
  const licence = readFileSync('node_modules/dom-accessibility-api/LICENSE.md');
  const banner = { js: `/* Includes dom-accessibility-api.\n\n${licence}*/` };
  await build({ entryPoints: [entry], outfile, bundle: true, minify: true, globalName, banner, logLevel: 'warning' });
}

await build({
  entryPoints: [
    { in: 'kit/service/page/main.ts', out: 'page' },
    { in: 'kit/service/page/page.css', out: 'page' },
    { in: 'kit/service/page/index.html', out: 'index' },
  ],
  outdir: 'dist/service/page',
  bundle: true,
  format: 'esm',
  loader: { '.html': 'copy' },
  logLevel: 'warning',
});

const { flowJsonSchema } = await import(new URL('../dist/flow/format/flow-schema.js', import.meta.url).href);
writeFileSync('dist/flow.schema.json', `${JSON.stringify(flowJsonSchema(), null, 2)}\n`);
