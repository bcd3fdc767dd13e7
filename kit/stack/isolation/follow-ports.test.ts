import { describe, expect, test } from 'vitest';
import { projectWith } from '../../testing/docker-project.ts';
import { modelSchema } from '../compose/model.ts';
import { followInContainers, followInProcesses, followInVariables } from './follow-ports.ts';
import { networkAddresses } from './host-calls.ts';

/* The service under test is web. It listens on 3000 itself, and the other ports are its neighbours'. */

const moves = [
  { service: 'web', target: 3000, from: [3000], published: 23_000, to: 23_000 },
  { service: 'api', target: 8080, from: [4000], published: 24_000, to: 24_000 },
  { service: 'db', target: 5432, from: [5432], published: 25_432, to: 25_432 },
  { service: 'proxy', target: 80, from: [80], published: 20_080, to: 20_080 },
];

function inContainer(web, outside = [], others = {}) {
  const model = modelSchema.parse({ services: { web: { ports: ['3000'], ...web }, ...others } });
  return followInContainers(model, moves, outside).services;
}

test.each([
  ['API', 'http://localhost:4000/v1', 'http://127.0.0.1:24000/v1'],
  ['API', '127.0.0.1:4000', '127.0.0.1:24000'],
  ['API', 'ws://[::1]:4000', 'ws://127.0.0.1:24000'],
  ['API', 'http://0.0.0.0:4000', 'http://127.0.0.1:24000'],
  ['API', 'http://shop.localhost:4000', 'http://shop.localhost:24000'],
  ['API', 'HTTP://LOCALHOST:4000', 'HTTP://127.0.0.1:24000'],
  ['API', 'http://host.docker.internal:4000/', 'http://api:8080/'],
  ['API', 'http://host.docker.internal:24000/', 'http://api:8080/'],
  [
    'ORIGINS',
    '["http://localhost:3000","http://localhost:4000"]',
    '["http://127.0.0.1:23000","http://127.0.0.1:24000"]',
  ],
  ['LOGIN', '/in?next=http%3A%2F%2Flocalhost%3A4000', '/in?next=http%3A%2F%2F127.0.0.1%3A24000'],
  ['SITE', 'http://localhost/shop', 'http://127.0.0.1:20080/shop'],
  ['DB', 'postgresql://shop:p@ss@host.docker.internal/shop', 'postgresql://shop:p@ss@db:5432/shop'],
  ['DB', 'Host=localhost;Port=5432;User=a', 'Host=127.0.0.1;Port=25432;User=a'],
  ['ORIGIN', 'http://localhost:3000', 'http://127.0.0.1:23000'],
  ['FRONTEND_URL', 'http://0.0.0.0:3000', 'http://127.0.0.1:23000'],
  ['PUBLIC_PORT', '3000', '23000'],
  ['VITE_API_PORT', '4000', '24000'],
])('%s=%s follows to %s', (name, value, expected) => {
  expect(inContainer({ environment: { [name]: value } }).web.environment[name]).toBe(expected);
});

test.each([
  ['API', 'http://api:4000'],
  ['API', 'http://localhost:40000'],
  ['API', 'http://localhost:9999'],
  ['API', 'http://localhost.example.org:4000 http://notlocalhost:4000 10.127.0.0.1:4000'],
  ['HOSTS', 'localhost,127.0.0.1'],
  ['PORT', '3000'],
  ['VITE_PORT', '3000'],
  ['DB_PORT', '5432'],
  ['LISTEN', 'localhost:3000'],
  ['URLS', 'http://0.0.0.0:3000'],
  ['AUTH_URL_INTERNAL', 'http://localhost:3000'],
  ['METRICS_LISTEN', '127.0.0.1:4000'],
  ['HEALTH_URL', 'http://localhost:4000/health'],
  ['SELF', 'redis://localhost:3000'],
  ['XDEBUG_HOST', 'host.docker.internal'],
])('%s=%s stays', (name, value) => {
  expect(inContainer({ environment: { [name]: value } }).web.environment[name]).toBe(value);
});

test('a host and a port in two variables follow together', () => {
  const environment = { DB_HOST: 'host.docker.internal', DB_PORT: '5432', HOST: 'localhost', PORT: '3000' };

  expect(inContainer({ environment }).web.environment).toEqual({ ...environment, DB_HOST: 'db' });
});

test('a port follows also where its variable extends that of its host', () => {
  const environment = { KC_HOSTNAME: 'localhost', KC_HOSTNAME_PORT: '4000' };

  expect(inContainer({ environment }).web.environment).toEqual({ KC_HOSTNAME: '127.0.0.1', KC_HOSTNAME_PORT: '24000' });
});

test('in a command, what the service hands out follows, and where it listens or calls itself stays', () => {
  const own = ['--bind', '127.0.0.1:3000', 'curl http://localhost:3000'];

  expect(inContainer({ command: [...own, '--url', 'http://localhost:3000'] }).web.command).toEqual([
    ...own,
    ...['--url', 'http://127.0.0.1:23000'],
  ]);
});

test('a sidecar still reaches its neighbour on the loopback that they share', () => {
  const sidecar = { network_mode: 'service:web', environment: { APP: 'http://localhost:3000' } };

  expect(inContainer({}, [], { sidecar }).sidecar.environment).toEqual(sidecar.environment);
});

test.each([
  [{ environment: { DB: 'mysql://host.docker.internal/shop' } }, 'mysql://host.docker.internal:3306'],
  [{ environment: { DB_HOST: 'host.docker.internal' } }, 'http://host.docker.internal'],
  [{ command: ['--debug', '--db=host.docker.internal:3306'] }, 'tcp://host.docker.internal:3306'],
  [{ extra_hosts: ['laptop=host-gateway'], command: ['--model=laptop:11434'] }, 'tcp://laptop:11434'],
  [{ extra_hosts: ['laptop=172.17.0.1'], command: ['--model=laptop:11434'] }, 'tcp://laptop:11434'],
  [{ extra_hosts: ['db.localhost=host-gateway'], command: ['db.localhost:3306'] }, 'tcp://db.localhost:3306'],
  [{ post_start: [{ command: ['curl', 'http://host.docker.internal:81/seed'] }] }, 'http://host.docker.internal:81'],
])('a server on the host is refused in %j, unless the config lists it', (web, address) => {
  expect(() => inContainer(web)).toThrow(`add '${address}' to outsideAddresses`);
  expect(inContainer(web, [address]).web).toMatchObject(web);
});

test("a hook and a health check call the stack in place of the host, and keep the container's own loopback", () => {
  const settingsWith = (api) => {
    const command = ['seed', api, 'http://localhost:3000', 'http://localhost:4000'];
    const hooks = [{ command, environment: { API: api } }];
    return { pre_start: hooks, post_start: hooks, pre_stop: hooks, healthcheck: { test: ['CMD', ...command] } };
  };

  expect(inContainer(settingsWith('http://host.docker.internal:4000')).web).toMatchObject(
    settingsWith('http://api:8080'),
  );
});

const [lan] = networkAddresses();

describe.runIf(lan)("this machine's address on its network", () => {
  test('follows the port, for a browser or for the service', () => {
    const environment = { API: `http://${lan}:4000/v1`, DB_HOST: lan, DB_PORT: '5432', HOST: lan };

    expect(inContainer({ environment }).web.environment).toEqual({
      ...{ API: 'http://127.0.0.1:24000/v1', HOST: lan },
      ...{ DB_HOST: 'db', DB_PORT: '5432' },
    });
    expect(followInVariables({ DB: `postgres://${lan}/shop` }, moves)).toEqual({
      DB: 'postgres://127.0.0.1:25432/shop',
    });
  });

  test('is refused with a port that no service publishes', () => {
    expect(() => inContainer({ environment: { CACHE: `redis://${lan}` } })).toThrow(`calls ${lan}:6379, a server on`);
  });
});

describe('a mounted file of settings', () => {
  const mounting = (files, mounts, service = {}) => {
    const dir = projectWith(files);
    return { volumes: mounts.map((mount) => `${dir}/${mount}`), ...service };
  };

  test.each([
    ['site.conf', 'site.conf:/app/site.conf:ro'],
    ['nginx/conf.d/site.conf', 'nginx:/etc/nginx'],
    ['app/.env', 'app:/var/www'],
  ])('is refused if it calls the host: %s', (path, mount) => {
    const web = mounting({ [path]: '# a comment\nAPI=http://host.docker.internal:81\n' }, [mount]);

    expect(() => inContainer(web)).toThrow(`${path}:2: services.web calls host.docker.internal:81, a server on`);
    expect(inContainer(web, ['http://host.docker.internal:81']).web.volumes).toHaveLength(1);
  });

  test("is told the service's name for a published port, also as a config", () => {
    const file = `${projectWith({ 'site.conf': 'proxy_pass http://host.docker.internal:4000;' })}/site.conf`;
    const model = modelSchema.parse({
      services: { web: { configs: [{ source: 'site' }] } },
      configs: { site: { file } },
    });

    expect(() => followInContainers(model, moves, [])).toThrow(/site\.conf:1: .* Write api:8080 there/);
  });

  test('passes with a comment, a debugger, a variable that Compose sets, and files that are no settings', () => {
    const files = {
      '.env': '# OLD=http://host.docker.internal:81\nAPI=http://host.docker.internal:4000\nSITE=http://localhost:81',
      '.env.example': 'DB=http://host.docker.internal:81',
      'README.md': 'http://host.docker.internal:81',
      'php.ini': '[xdebug]\nxdebug.client_host=host.docker.internal:9003',
    };
    const web = mounting(files, [':/app', 'php.ini:/etc/php.ini'], { environment: { API: 'http://api:8080' } });

    expect(inContainer(web).web.volumes).toHaveLength(2);
  });
});

test("for a process, every loopback address is the host's", () => {
  const block = { command: ['shop', '--bind=localhost:3000'], environment: { PGPORT: '5432' } };
  const model = modelSchema.parse({ services: { web: { environment: { PGHOST: 'localhost' }, 'x-process': block } } });

  expect(followInProcesses(model, moves).services.web['x-process']).toMatchObject({
    command: ['shop', '--bind=127.0.0.1:23000'],
    environment: { PGHOST: '127.0.0.1', PGPORT: '25432' },
  });
});
