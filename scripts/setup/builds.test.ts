import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { readJson, root } from './shell.mjs';

test.skipIf(process.platform === 'win32')('the built command line runs as npx starts it, by its path', async () => {
  const { bin } = readJson(join(root, 'package.json'));

  expect((await execa(join(root, bin.soundstage), ['--help'])).stdout).toContain('Usage: soundstage');
});
