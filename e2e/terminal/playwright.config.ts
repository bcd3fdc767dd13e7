import { defineConfig } from '@playwright/test';

export default defineConfig({
  outputDir: '../../test-results/terminal',
  snapshotPathTemplate: '{testDir}/snapshots/{arg}{ext}',
  fullyParallel: true,
  workers: '100%',
  // Some of the programs run a whole suite of their own.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: [['list'], ['../../dist/triage/reporter.js']],
});
