import { once } from 'node:events';
import { createServer } from 'node:http';
import { beforeEach, expect, test, vi } from 'vitest';
import { findBrowser } from '../../dist/stack/browser.js';
import { tempDir } from '../../kit/testing/helpers.ts';
import { ensureBrowser } from './browser.mjs';

vi.mock('../../dist/stack/browser.js', () => ({ findBrowser: vi.fn() }));
vi.mock('node:fs', async (original) => {
  const fs = await original();
  const release = '/etc/os-release';
  return {
    ...fs,
    existsSync: (path) => path === release || fs.existsSync(path),
    readFileSync: (path, ...rest) =>
      path === release ? 'ID=ubuntu\nID_LIKE=debian\n' : fs.readFileSync(path, ...rest),
  };
});

let said: () => string;

beforeEach(async () => {
  const mirror = createServer((_, reply) => reply.writeHead(403).end());
  await once(mirror.listen(0, '127.0.0.1'), 'listening');
  vi.stubEnv('PLAYWRIGHT_CHROMIUM_DOWNLOAD_HOST', `http://127.0.0.1:${mirror.address().port}`);
  vi.stubEnv('PLAYWRIGHT_BROWSERS_PATH', tempDir());
  vi.stubEnv('E2E_BROWSER', '');
  vi.stubEnv('no_proxy', '127.0.0.1');
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  said = () => write.mock.calls.map(([text]) => text).join('');
  return () => {
    write.mockRestore();
    vi.unstubAllEnvs();
    mirror.close();
  };
});

test('a download that fails is explained by its cause, without stack traces', async () => {
  findBrowser.mockReturnValue({ executablePath: process.execPath }).mockReturnValueOnce(undefined);

  await ensureBrowser(true);

  expect(said()).toMatch(/code 403.*\n.*cannot be downloaded here/);
  expect(said()).not.toMatch(/^\s+at /m);
});

test("on Ubuntu, the snap is not taken for a browser, and none of Debian's packages is asked for", async () => {
  findBrowser.mockReturnValue({ executablePath: '/snap/bin/chromium' });

  await expect(ensureBrowser(true)).rejects.toThrow(/Chromium is a snap.*Install Google Chrome/);
  expect(said()).toContain("Downloading Playwright's browser");
});
