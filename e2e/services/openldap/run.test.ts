import { cpSync, existsSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { tempDir } from '../../../kit/testing/helpers.ts';

const CONFINED = '/usr/sbin/slapd';

/** Starts a server from a checkout, and returns the path that the kernel runs it by, as AppArmor sees it. */
async function programOfServer(checkout, PATH) {
  const DATA = tempDir();
  const env = { PATH, DATA, URLS: `ldapi://${encodeURIComponent(join(DATA, 'socket'))}` };
  const server = execa('sh', [join(checkout, 'e2e/services/openldap/run.sh')], { env, reject: false });
  onTestFinished(() => server.kill() && server);
  let log = '';
  server.stderr.on('data', (chunk) => {
    log += chunk;
  });
  await expect.poll(() => log, { timeout: 30_000 }).toContain('slapd starting');
  // Another server may have replaced the file meanwhile.
  return readlinkSync(`/proc/${server.pid}/exe`).replace(' (deleted)', '');
}

test.runIf(existsSync(CONFINED))(
  'servers that start together run neither from the path that AppArmor confines, nor from their data folder',
  async () => {
    const [checkout, links] = [tempDir(), tempDir()];
    cpSync(fileURLToPath(new URL('.', import.meta.url)), join(checkout, 'e2e/services/openldap'), { recursive: true });
    symlinkSync(CONFINED, join(links, 'slapd'));
    const paths = ['/usr/sbin:/usr/bin:/bin', '/usr/bin:/bin', `${links}:/usr/bin:/bin`];

    const programs = await Promise.all(paths.map((path) => programOfServer(checkout, path)));

    expect(programs).toEqual(paths.map(() => join(checkout, 'node_modules/.cache/openldap/slapd')));
  },
);
