import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { request } from '@playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import { onDocker, uniqueName } from '../../kit/testing/docker-project.ts';
import { tempDir, tempFile } from '../../kit/testing/helpers.ts';

const COMPOSE_FILE = fileURLToPath(new URL('../../deploy/compose.yml', import.meta.url));
const FIRST_BUILD_MS = 900_000;

/** Runs Compose on the real file, with a project, an image and a port that no real installation has. */
function installation() {
  const name = uniqueName('production');
  const { E2E_NODE_IMAGE = 'node:24-bookworm-slim', E2E_BUILD_CFLAGS = '' } = process.env;
  const override = tempFile(
    'override.yml',
    `services:
       app:
         image: ${name}
         build: { args: { NODE_IMAGE: "${E2E_NODE_IMAGE}", CFLAGS: "${E2E_BUILD_CFLAGS}" } }
         ports: !override ["127.0.0.1::8443"]`,
  );
  const env = tempFile('.env', 'AINVENTORY_HTTPS_NAMES=127.0.0.1\nAINVENTORY_PORT=8443\nAINVENTORY_ADMIN_TOKEN=token');
  const options = [`--project-name=${name}`, `--file=${COMPOSE_FILE}`, `--file=${override}`, `--env-file=${env}`];
  const compose = (...args) =>
    execFileSync('docker', ['compose', ...options, ...args], { encoding: 'utf8', stdio: 'pipe' }).trim();
  onTestFinished(() => void compose('down', '--volumes', '--rmi=all'));
  return compose;
}

onDocker('the server for production', () => {
  test(
    'runs without rights on HTTPS, and keeps its data and backups for a new container',
    async () => {
      const compose = installation();
      const client = await request.newContext({ ignoreHTTPSErrors: true });
      onTestFinished(() => client.dispose());
      const url = (path, scheme = 'https') => `${scheme}://${compose('port', 'app', '8443')}${path}`;
      const authority = async () => (await client.get(url('/ainventory-ca.crt', 'http'))).text();
      const inside = (script) => compose('exec', '-T', 'app', 'sh', '-c', script);

      compose('up', '--build', '--wait');
      expect(inside('cat /proc/1/status')).toMatch(/^Uid:\t1000\t.*^CapBnd:\t0+$/ms);
      expect(() => inside('touch /tmp/file')).toThrow('Read-only file system');
      expect(await (await client.get(url('/'))).text()).toContain('<title>aInventory</title>');

      const [, token] = /\/setup#(\S+)/.exec(compose('logs'));
      const admin = { username: 'ada', name: 'Ada', email: 'ada@store.example', password: 'a long password' };
      expect((await client.post(url('/api/setup'), { data: { ...admin, token } })).status()).toBe(200);
      const backup = await client.post(url('/api/admin/backups'), { headers: { authorization: 'Bearer token' } });
      expect(backup.ok()).toBe(true);
      const firstAuthority = await authority();
      expect(firstAuthority).not.toBe('');

      compose('down');
      compose('up', '--wait');
      expect(await (await client.get(url('/api/session'))).json()).toMatchObject({ user: { username: 'ada' } });
      expect(await authority()).toBe(firstAuthority);
      const copies = tempDir();
      compose('cp', 'app:/data/backups', copies);
      expect(readdirSync(join(copies, 'backups'))).toContain((await backup.json()).id);
    },
    FIRST_BUILD_MS,
  );
});
