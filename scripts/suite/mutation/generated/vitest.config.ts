import { defineConfig } from 'vitest/config';
import whole from '../../../../vitest.config.ts';

/* The app's unit tests without the kit's. */

export default defineConfig({
  test: {
    ...whole.test,
    include: ['{contract,backend,frontend}/src/**/*.test.ts'],
    globalSetup: [],
    setupFiles: ['scripts/suite/mutation/generated/log-test-file.ts'],
  },
});
