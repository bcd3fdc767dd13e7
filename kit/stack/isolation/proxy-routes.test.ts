import { expect, test } from 'vitest';
import { onDocker, projectWith, server, started } from '../../testing/docker-project.ts';
import { modelSchema } from '../compose/model.ts';
import { withoutProxyRoutes } from './proxy-routes.ts';

const web = {
  ...server,
  ports: ['8080'],
  labels: {
    'traefik.enable': 'true',
    'Traefik.http.routers.shop.rule': 'Host(`shop.test`)',
    caddy: 'shop.test',
    'caddy_1.reverse_proxy': '{{upstreams 8080}}',
    'caddyshack.team': 'shop',
  },
  environment: { PORT: '8080', VIRTUAL_HOST: 'shop.test', LETSENCRYPT_HOST: 'shop.test', VIRTUAL_ENV: '/venv' },
};
const servicesOf = (services) => modelSchema.parse({ services }).services;

test("only what a reverse proxy reads is removed from a stack's services", () => {
  const isolated = withoutProxyRoutes(servicesOf({ web, db: { volumes: ['./data:/data'] } }));

  expect(isolated.web.labels).toEqual({ 'traefik.enable': 'false', 'caddyshack.team': 'shop' });
  expect(isolated.web.environment).toEqual({ PORT: '8080', VIRTUAL_ENV: '/venv' });
  expect(isolated.db.labels).toEqual({ 'traefik.enable': 'false' });
});

test('a stack with a proxy of its own keeps its routes', () => {
  const services = servicesOf({ web, proxy: { volumes: ['/var/run/docker.sock:/tmp/engine.sock:ro'] } });

  expect(withoutProxyRoutes(services).web).toMatchObject({ labels: web.labels, environment: web.environment });
});

onDocker("beside the developer's reverse proxy", () => {
  test('a container has no label or variable with the host name that the proxy serves', async () => {
    const dir = projectWith({
      'web.env': 'VIRTUAL_HOST_MULTIPORTS=shop.test',
      'compose.yml': { services: { web: { ...web, env_file: 'web.env' } } },
    });
    const { Labels, Env } = (await started(dir)).inspect('web').Config;

    expect(JSON.stringify([Labels, Env])).not.toContain('shop.test');
    expect(Labels).toMatchObject({ 'traefik.enable': 'false', 'caddyshack.team': 'shop' });
  });
});
