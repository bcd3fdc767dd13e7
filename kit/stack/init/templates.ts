/** The files that `init` writes, keyed by path, and notes about them for the user. */
export interface Scaffold {
  files: Record<string, string>;
  notes: string[];
}

/** Quotes text as a string literal for generated code. */
export function literal(text: string): string {
  return `'${JSON.stringify(text).slice(1, -1).replaceAll("'", "\\'")}'`;
}

export const playwrightConfig = (testDir: string): string => `import { withStacks } from 'soundstage';
import soundstage from './soundstage.config.js';

export default withStacks(soundstage, {
  testDir: ${literal(testDir)},
  reporter: [['list'], ['html', { open: 'never' }], ['soundstage/reporter']],
  use: { screenshot: 'only-on-failure', trace: 'retain-on-failure' },
});
`;

export interface ConfigParts {
  composeFile: string;
  overrideFiles: string[];
  web: string | undefined;
  envFile: string;
  profiles: string[];
}

export function soundstageConfig({ composeFile, overrideFiles, web, envFile, profiles }: ConfigParts): string {
  const overrides = overrideFiles.length > 0 ? `\n  overrideFiles: [${overrideFiles.map(literal).join(', ')}],` : '';
  const base = web ? `\n  baseUrlService: ${literal(web)},` : '';
  const profileLine = profiles.length > 0 ? `\n      // profiles: [${profiles.map(literal).join(', ')}],` : '';
  return `import { defineConfig } from 'soundstage';

export default defineConfig({
  composeFile: ${literal(composeFile)},${overrides}${base}
  // Each workflow gets a stack of its own, and runs the specs whose file names start with its name.
  workflows: [
    {
      name: 'smoke',
      envFile: ${literal(envFile)},${profileLine}
      // Runs once, when the stack is healthy:
      // async seed(stack) {},
      // Runs before every test, to put the data back:
      // async reset(stack) {},
    },
  ],
});
`;
}

export function firstSpec(web: string | undefined, services: string[]): string {
  const body = web
    ? `test('the app answers', async ({ page }) => {
  const response = await page.goto('/');

  expect(response?.status()).toBeLessThan(500);
});`
    : `test('the stack starts', async ({ stack }) => {
  expect(stack.services).toEqual([${services.map(literal).join(', ')}]);
});`;
  return `import { expect } from '@playwright/test';\nimport { test } from 'soundstage';\n\n${body}\n`;
}
