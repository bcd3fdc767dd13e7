// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Compose's own placeholders
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  docker,
  idle,
  onDocker,
  projectWith,
  server,
  stackOf,
  started,
  uniqueName,
  usersVolume,
} from '../../testing/docker-project.ts';
import { dockerObjects } from '../../testing/helpers.ts';

const fetchFrom = (url) => `node -e "fetch('${url}/health').then((reply) => console.log(reply.status))"`;

onDocker('with no override file', () => {
  test("two stacks have their own ports, names, networks and volumes, beside the developer's", async () => {
    const [named, external, container] = [usersVolume(), usersVolume(), uniqueName('container')];
    docker('create', `--name=${container}`, 'soundstage-sample');
    onTestFinished(() => void docker('rm', container));
    vi.stubEnv('COMPOSE_PROJECT_NAME', 'the-developers');
    const dir = projectWith({
      'compose.yml': {
        name: 'shop',
        include: ['db.yml'],
        services: {
          web: {
            ...server,
            ports: ['18431:8080'],
            environment: { PORT: 8080, DB: 'http://172.29.0.5:8080' },
            extra_hosts: ['store:172.29.0.5'],
            volumes: ['named:/named', 'external:/external'],
            networks: ['inside', 'missing'],
          },
        },
        volumes: { external: { name: external.name, external: true } },
        networks: { missing: { name: uniqueName('missing'), external: true } },
      },
      'db.yml': {
        services: {
          db: {
            ...server,
            container_name: container,
            ports: ['18432:8080'],
            volumes: ['named:/data'],
            networks: { inside: { ipv4_address: '172.29.0.5' } },
          },
        },
        volumes: { named: { name: named.name } },
        networks: { inside: { name: 'shop', ipam: { config: [{ subnet: '172.29.0.0/24' }] } } },
      },
    });
    const stacks = [await started(dir), await started(dir)];

    for (const { shell, ask } of stacks) {
      shell('web', 'echo x >> /named/own; echo x >> /external/own');
      expect(shell('db', 'cat /data/own') + shell('web', 'cat /external/own')).toBe('xx');
      const urls = [`http://${container}:8080`, 'http://store:8080', (await ask('web')).env.DB];
      expect(shell('web', urls.map(fetchFrom).join(';'))).toBe('200\n200\n200');
    }
    expect(new Set([18_431, ...stacks.map(({ port }) => port('web'))]).size).toBe(3);
    expect(stacks[0].workflow.started.info().services.web.ports[0]).toMatchObject({ target: 8080, declared: 18_431 });
    expect(stacks[0].inspect('web').HostConfig.PortBindings['8080/tcp'][0].HostIp).toBe('127.0.0.1');

    for (const { close, id } of stacks) expect([await close(), dockerObjects(id)]).toEqual([[], []]);
    expect([named.read(), external.read()]).toEqual(['./own:precious', './own:precious']);
    expect([dockerObjects(container).length, dockerObjects('the-developers')]).toEqual([1, []]);
  });

  test("addresses from .env, env_file, a command and a config name the stack's ports", async () => {
    const dir = projectWith({
      '.env': 'PUBLIC_ORIGIN=http://localhost:3000\nAPI_PORT=8080',
      'web.env': 'BROWSER_API_URL=http://localhost:8080/v1',
      'compose.yml': {
        services: {
          web: {
            ...server,
            ports: ['3000:3000'],
            env_file: 'web.env',
            command: ['node', '/app/service.mjs', '--api=localhost:8080'],
            environment: {
              PORT: 3000,
              PUBLIC_ORIGIN: '${PUBLIC_ORIGIN}',
              INSIDE: 'http://api:${API_PORT}',
              BY_THE_HOST: 'http://host.docker.internal:8080',
            },
            configs: ['settings'],
          },
          api: { ...server, ports: ['${API_PORT}:8080'] },
        },
        configs: { settings: { content: '{"api":"http://localhost:8080"}' } },
      },
    });
    const { ask, port, inspect, shell, workflow } = await started(dir, { env: { FOR_HOOKS: 'db://localhost:8080' } });
    const api = `127.0.0.1:${port('api')}`;

    expect((await ask('web')).env).toMatchObject({
      PORT: '3000',
      PUBLIC_ORIGIN: `http://127.0.0.1:${port('web')}`,
      BROWSER_API_URL: `http://${api}/v1`,
      INSIDE: 'http://api:8080',
      BY_THE_HOST: 'http://api:8080',
    });
    expect(inspect('web').Config.Cmd.at(-1)).toBe(`--api=${api}`);
    expect(shell('web', 'cat /settings')).toBe(`{"api":"http://${api}"}`);
    expect(workflow.started.info().env).toEqual({ FOR_HOOKS: `db://${api}`, API_PORT: String(port('api')) });
  });

  test('an address follows a port that an override file has replaced', async () => {
    const dir = projectWith({
      'compose.yml': {
        services: {
          web: { ...server, ports: ['3000:8080'], environment: { PORT: 8080, URL: 'http://localhost:3000' } },
        },
      },
      'test.yml': 'services: { web: { ports: !override ["127.0.0.1:${E2E_WEB_PORT:-}:8080"] } }',
    });
    const { ask, port } = await started(dir, { overrideFiles: [join(dir, 'test.yml')] });

    expect((await ask('web')).env.URL).toBe(`http://127.0.0.1:${port('web')}`);
  });

  test("a build that holds the stack's address leaves the developer's image alone", async () => {
    const image = uniqueName('image');
    docker('tag', 'soundstage-sample', image);
    onTestFinished(() => void docker('rmi', image));
    const dir = projectWith({
      Dockerfile: 'FROM soundstage-sample\nARG API\nENV API=$API\n',
      'compose.yml': {
        services: {
          web: {
            ...server,
            image,
            ports: ['4000:8080'],
            build: { context: '.', args: { API: 'http://localhost:4000' } },
          },
        },
      },
    });
    const { ask, port, inspect, close } = await started(dir);
    const built = inspect('web').Config.Image;
    onTestFinished(() => close().then(() => docker('rmi', built)));

    expect((await ask('web')).env.API).toBe(`http://127.0.0.1:${port('web')}`);
    expect(new Set(docker('inspect', '--format={{.Id}}', image, 'soundstage-sample').split('\n')).size).toBe(1);
  });

  test("an image is built on today's build of another service, and not on the developer's", async () => {
    const base = `${uniqueName('image')}:dev`;
    docker('tag', 'soundstage-sample', base);
    const dir = projectWith({
      'base.Dockerfile': 'FROM soundstage-sample\nRUN echo today > /tmp/built\n',
      Dockerfile: `FROM ${base}\n`,
      'compose.yml': {
        services: {
          web: { ...idle, image: undefined, build: '.' },
          base: { image: base, build: { context: '.', dockerfile: 'base.Dockerfile' }, pull_policy: 'build', scale: 0 },
        },
      },
    });
    onTestFinished(() => void docker('rmi', base));
    const { shell, inspect, close } = await started(dir);
    const built = inspect('web').Config.Image;
    onTestFinished(() => close().then(() => docker('rmi', built, built.replace('-web-', '-base-'))));

    expect(shell('web', 'cat /tmp/built')).toBe('today');
    expect(new Set(docker('inspect', '--format={{.Id}}', base, 'soundstage-sample').split('\n')).size).toBe(1);
  });

  test('a relay takes over all names of its service, without links', async () => {
    const dir = projectWith({
      'compose.yml': { services: { web: idle, api: { ...server, ports: ['8080'], container_name: 'shop-api' } } },
    });
    const { shell, inspect } = await started(dir, { relayed: ['api'] });
    const [{ IPAddress }] = Object.values(inspect('api-relay').NetworkSettings.Networks);

    expect(shell('web', 'getent hosts api shop-api | cut -d" " -f1').split('\n')).toEqual([IPAddress, IPAddress]);
    expect(shell('web', fetchFrom('http://api:8080'))).toBe('200');
    expect(Object.values(inspect('web').NetworkSettings.Networks)[0].Links).toBeNull();
  });
});

onDocker('what the config names as shared', () => {
  test("is the host's, and outlives a stack that starts and one that fails", async () => {
    const [volume, missing, network] = [usersVolume(), uniqueName('cache'), uniqueName('network')];
    docker('network', 'create', '--internal', network);
    onTestFinished(() => void [docker('network', 'rm', network), docker('volume', 'rm', '--force', missing)]);
    const dir = projectWith({
      'compose.yml': {
        services: { web: { ...idle, volumes: ['data:/data', 'cache:/cache'], networks: ['lan'], cpuset: '${CPUS:-}' } },
        volumes: { data: { name: volume.name }, cache: { name: missing } },
        networks: { lan: { name: network } },
      },
    });
    const shared = { volumes: ['data', missing], networks: ['lan'] };
    const { shell, close, inspect } = await started(dir, { shared });
    shell('web', 'echo more > /data/new');
    expect(Object.keys(inspect('web').NetworkSettings.Networks)).toEqual([network]);
    await close();

    const failing = stackOf(dir, { shared, env: { CPUS: '999' } });
    await expect(failing.workflow.start()).rejects.toThrow('could not be started');
    await failing.close();
    expect(volume.read()).toBe('./new:more\n./own:precious');
    expect([...dockerObjects(missing), ...dockerObjects(network)]).toHaveLength(2);
  });

  test('must be in the Compose file', async () => {
    const dir = projectWith({ 'compose.yml': { services: { web: idle } } });

    await expect(started(dir, { shared: { volumes: ['cahce'] } })).rejects.toThrow('shared.volumes has "cahce"');
  });
});

onDocker('what cannot be separated', () => {
  test('stops the start before anything is made', async () => {
    const stack = stackOf(projectWith({ 'compose.yml': { services: { web: { ...idle, network_mode: 'host' } } } }));

    await expect(stack.workflow.start()).rejects.toThrow('compose.yml: services.web has network_mode: host');
    expect(dockerObjects(stack.id)).toEqual([]);
  });
});
