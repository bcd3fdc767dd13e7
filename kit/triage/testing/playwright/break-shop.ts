import { once } from 'node:events';
import { cpSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { generate } from 'selfsigned';
import sharp from 'sharp';
import { findBrowser } from '../../../stack/browser.ts';
import type { Breakage } from './breakages/breakage.ts';
import { here } from './recording.ts';
import { installKit, runForReport } from './run-playwright.ts';

/** Runs the shop's tests in `dir`, with one thing broken. */
export async function breakShop(dir, { app, bug = '', tests, certificate, files = {}, ...breakage }: Breakage) {
  cpSync(join(here, 'shop'), dir, { recursive: true });
  writeFileSync(join(dir, 'package.json'), '{"type":"module"}');
  installKit(dir);
  for (const [from, to] of Object.entries(files)) cpSync(join(dir, 'broken', from), join(dir, to));
  await sharp({ create: { width: 40, height: 40, channels: 3, background: 'navy' } }).toFile(
    join(dir, 'tests/logo.png'),
  );

  const env = { BUG: bug, PORT: await freePort(), DEAD_PORT: await freePort(), ...(await tlsOf(certificate)) };
  const baseURL = `${certificate ? 'https' : 'http'}://127.0.0.1:${env.PORT}`;
  const hasWebServer = app === 'web-server' || breakage.webServer;
  const config = {
    ...breakage.config,
    use: { baseURL, ...breakage.config?.use },
    hasStack: app === 'stack',
    webServer: hasWebServer && { command: 'node app.mjs', url: `${baseURL}/health`, ...breakage.webServer },
  };
  const server = app ? undefined : execa(process.execPath, ['app.mjs'], { cwd: dir, env, reject: false });
  try {
    if (server) await once(server.stdout, 'data');
    const run = await runForReport(dir, [`--grep= (${tests.join('|')})( @.*)?$`], {
      ...env,
      SHOP_CONFIG: JSON.stringify(config).replaceAll('$DEAD_PORT', env.DEAD_PORT),
      SHOP_BROWSER: findBrowser(config.use.headless ?? true)?.executablePath,
      DISPLAY: undefined,
      WAYLAND_DISPLAY: undefined,
      ...breakage.env,
    });
    return { ...run, appAnswered: Boolean(server) };
  } finally {
    server?.kill('SIGKILL');
  }
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  server.close();
  return String(port);
}

async function tlsOf(certificate) {
  if (!certificate) return {};
  const dates = certificate === 'expired' && {
    notBeforeDate: new Date('2020-01-01'),
    notAfterDate: new Date('2021-01-01'),
  };
  const pems = await generate([{ name: 'commonName', value: '127.0.0.1' }], { algorithm: 'sha256', ...dates });
  return { TLS_KEY: pems.private, TLS_CERT: pems.cert };
}
