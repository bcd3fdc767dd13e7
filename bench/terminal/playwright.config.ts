import { defineConfig } from '@playwright/test';

export default defineConfig({ outputDir: '../../test-results/bench-terminal', reporter: 'line' });
