import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempDir } from '../../kit/testing/helpers.ts';
import { ensureBrowser } from './browser.mjs';

vi.mock('../../dist/stack/browser.js', () => ({
  findBrowser: vi.fn(() => ({ executablePath: process.execPath })).mockReturnValueOnce(undefined),
}));

test('a download that fails is explained by its cause, without stack traces', async () => {
  const mirror = createServer((_, reply) => reply.writeHead(403).end());
  await once(mirror.listen(0, '127.0.0.1'), 'listening');
  vi.stubEnv('PLAYWRIGHT_CHROMIUM_DOWNLOAD_HOST', `http://127.0.0.1:${mirror.address().port}`);
  vi.stubEnv('PLAYWRIGHT_BROWSERS_PATH', tempDir());
  vi.stubEnv('no_proxy', '127.0.0.1');
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => {
    write.mockRestore();
    vi.unstubAllEnvs();
    mirror.close();
  });

  await ensureBrowser(true);

  const said = write.mock.calls.map(([text]) => text).join('');
  expect(said).toMatch(/code 403.*\n.*cannot be downloaded here/);
  expect(said).not.toMatch(/^\s+at /m);
});
