import { defineConfig, withStacks } from 'soundstage';

const { use, launchOptions, hasStack, ...overrides } = JSON.parse(process.env.SHOP_CONFIG);

const config = {
  testDir: 'tests',
  snapshotPathTemplate: '{testDir}/{arg}{ext}',
  workers: 1,
  timeout: 30_000,
  expect: { timeout: 2000 },
  use: {
    actionTimeout: 3000,
    navigationTimeout: 5000,
    screenshot: 'only-on-failure',
    ...use,
    launchOptions: { executablePath: process.env.SHOP_BROWSER, ...launchOptions },
  },
  ...overrides,
};

const workflows = [{ name: 'shop', testMatch: '*.spec.ts' }];

export default hasStack
  ? withStacks(defineConfig({ composeFile: 'compose.yml', baseUrlService: 'shop', workflows }), config)
  : config;
