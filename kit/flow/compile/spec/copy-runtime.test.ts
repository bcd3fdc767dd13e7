import { expect, test } from 'vitest';
import * as runtime from '../../runtime/index.ts';
import { bareProject } from '../../testing/bare-project.ts';
import { copyRuntime } from './copy-runtime.ts';

function fileWith(names) {
  const { imports, declarations } = copyRuntime(names);
  const importLines = [...imports].map(([module, specifiers]) => `import { ${[...specifiers]} } from '${module}';`);
  return [...importLines, ...declarations, `export { ${names} };`].join('\n');
}

test('the runtime imports only Playwright and Node', () => {
  const modules = [...copyRuntime(Object.keys(runtime)).imports.keys()];

  expect(modules.filter((module) => !module.startsWith('node:'))).toEqual(['@playwright/test']);
});

test.each(['es2022', 'es2022,dom'])('each export is complete alone, and all fit in one file, with %s', async (lib) => {
  const names = Object.keys(runtime);
  const files = {
    'all.ts': fileWith(names),
    ...Object.fromEntries(names.map((one) => [`${one}.ts`, fileWith([one])])),
  };
  const stricter = ['--noUncheckedIndexedAccess', '--noUnusedParameters', '--verbatimModuleSyntax'];

  expect(await bareProject(files).typeErrors('--lib', lib, ...stricter, ...Object.keys(files))).toBe('');
});

test('a declaration is copied with its comment, and with what it takes from common', () => {
  expect(copyRuntime(['textPattern']).declarations).toEqual([
    expect.stringMatching(/^\/\*\* Makes a regular expression .*\*\/\nfunction textPattern\(/),
    expect.stringMatching(/const escapeRegExp = /),
  ]);
});
