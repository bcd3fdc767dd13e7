import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';

const servicesOf = (file) =>
  Object.values(parse(readFileSync(new URL(`../../${file}`, import.meta.url), 'utf8'), { merge: true }).services);

test.each([
  'docker-compose.e2e.yml',
  'deploy/compose.yml',
  'examples/postgres/compose.yml',
  'examples/wordpress/compose.yml',
  'kit/stack/init/example/compose.yml',
])('%s has nothing that Podman refuses', (file) => {
  for (const { links, external_links, tmpfs } of servicesOf(file)) {
    expect(links ?? external_links).toBeUndefined();
    expect(String(tmpfs)).not.toMatch(/\b[ug]id=/);
  }
});

test("the suite's read-only containers can write to /data as any user, also where runc ignores the mode of a tmpfs", () => {
  for (const service of servicesOf('docker-compose.e2e.yml').filter((one) => !one['x-mock']))
    expect(service).toMatchObject({ read_only: true, tmpfs: ['/data:mode=1777'] });
  expect(readFileSync(new URL('../../Dockerfile', import.meta.url), 'utf8')).toContain('install -d -m 1777 /data');
});

test('the server for production runs without rights, keeps its data in a volume, and takes the variables of .env', () => {
  const [app] = servicesOf('deploy/compose.yml');

  expect(app).toMatchObject({ read_only: true, cap_drop: ['ALL'], volumes: ['data:/data'] });
  expect(app.environment.AINVENTORY_HTTPS).toBe('true');
  for (const name of ['PORT', 'HTTPS_NAMES', 'ADMIN_TOKEN', 'SECRET_KEY'])
    expect(app.environment[`AINVENTORY_${name}`]).toContain(`\${AINVENTORY_${name}:`);
  expect(readFileSync(new URL('../../Dockerfile', import.meta.url), 'utf8')).toMatch(/AS production\n.*\nUSER node\n/s);
});
