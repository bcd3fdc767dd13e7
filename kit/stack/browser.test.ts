import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempDir } from '../testing/helpers.ts';

test("Ubuntu's launchers for the Chromium snap are passed over for a browser that is installed", async () => {
  const bin = tempDir();
  const program = (name, script) => writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  program('snap', '');
  symlinkSync('snap', join(bin, 'chromium'));
  program('chromium-browser', 'exec /snap/bin/chromium "$@"');
  program('google-chrome', 'exec /opt/google/chrome/chrome "$@"');
  vi.stubEnv('PATH', bin).stubEnv('E2E_BROWSER', '').stubEnv('PLAYWRIGHT_BROWSERS_PATH', tempDir());
  onTestFinished(() => vi.unstubAllEnvs());
  const { findBrowser } = await import('./browser.ts');

  expect(findBrowser(true).executablePath).toBe(join(bin, 'google-chrome'));
});
