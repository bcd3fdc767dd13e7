// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Compose's own placeholders
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  docker,
  idle,
  onDocker,
  projectWith,
  script,
  server,
  stackOf,
  started,
  uniqueName,
} from '../../testing/docker-project.ts';

/* What `docker compose up` runs, a stack runs too, and logs and waits for. */

const web = { ...server, ports: ['127.0.0.1:${WEB_PORT:-}:8080'] };

onDocker('a stack', () => {
  test('starts, orders, logs and waits for the services of an included file', async () => {
    const state = { volumes: ['state:/s'] };
    const afterFirst = { depends_on: { first: { condition: 'service_completed_successfully' } } };
    const dir = projectWith({
      'compose.yml': { include: ['${PARTS:-parts}/jobs.yml', 'web.yml'] },
      'web.yml': {
        services: {
          web: { ...web, ...state, ...afterFirst, command: ['sh', '-c', 'ls /s/done && node /app/service.mjs'] },
        },
      },
      'parts/jobs.yml': {
        services: {
          first: { ...script('sleep 1; touch /s/done; echo first is done'), ...state },
          second: { ...script('ls /s/done > /s/saw'), ...state, ...afterFirst },
        },
        volumes: { state: null },
      },
    });
    const { shell, log, ask, supervised } = await started(dir);

    expect(await ask('web')).toHaveProperty('life');
    expect(shell('web', 'cat /s/saw')).toBe('/s/done');
    expect(log('first')).toContain('first is done');
    expect(supervised.services.map(({ name, state }) => `${name} ${state}`).sort()).toEqual([
      'first completed',
      'second completed',
      'web healthy',
    ]);
  });

  test('has inline configs and secrets, and runs the hooks, also at a restart', async () => {
    const dir = projectWith({
      '.env': "TOKEN='a$b'",
      'compose.yml': {
        services: {
          web: {
            ...web,
            labels: { 'soundstage.restartable': 'false' },
            entrypoint: ['node', '/app/service.mjs'],
            configs: ['settings'],
            secrets: ['token'],
            post_start: [{ command: ['sh', '-c', 'echo started >> /tmp/hooks'] }],
            pre_stop: [{ command: ['sh', '-c', 'echo stopping >> /tmp/hooks'] }],
            depends_on: { job: { condition: 'service_completed_successfully' } },
          },
          job: script('echo the job ran'),
        },
        configs: { settings: { content: 'price=$$5' } },
        secrets: { token: { environment: 'TOKEN' } },
      },
    });
    const { shell, supervised, log } = await started(dir);
    expect(shell('web', 'cat /settings; echo; cat /run/secrets/token; echo; cat /tmp/hooks')).toBe(
      'price=$5\na$b\nstarted',
    );

    await supervised.fault('restart', 'web');
    expect(shell('web', 'cat /tmp/hooks')).toBe('started\nstopping\nstarted');
    expect(log('job').match(/the job ran/g)).toHaveLength(1);
  });

  test("builds the image of a service with no replicas, and has an included project's secret", async () => {
    const image = uniqueName('image');
    const files = {
      Dockerfile: 'FROM soundstage-sample\nENV BUILT=yes\n',
      'compose.yml': { include: ['web/compose.yml'], services: { base: { image, build: '.', scale: 0 } } },
      'web/.env': 'TOKEN=included',
      'web/compose.yml': {
        services: { web: { ...web, image, secrets: ['token'] } },
        secrets: { token: { environment: 'TOKEN' } },
      },
    };
    const { shell, close, containersOf, inspect } = await started(projectWith(files, '商店'));
    const built = inspect('web').Config.Image;
    onTestFinished(() => close().then(() => docker('rmi', built)));

    expect(shell('web', 'echo $BUILT; cat /run/secrets/token')).toBe('yes\nincluded');
    expect(containersOf('base')).toEqual([]);
  });

  test("takes an internal network, an optional job that fails, and an image by Compose's own name for it", async () => {
    const optional = { job: { condition: 'service_completed_successfully', required: false } };
    const dir = projectWith({
      Dockerfile: 'FROM soundstage-sample\nENV BUILT=yes\n',
      'compose.yml': {
        services: {
          web: {
            build: '.',
            environment: { PORT: 8080 },
            ports: ['8080:8080'],
            networks: ['closed'],
            depends_on: optional,
          },
          worker: { ...idle, image: 'shop-web', pull_policy: 'never' },
          job: script('exit 1'),
        },
        networks: { closed: { internal: true } },
      },
    });
    const { shell, close, inspect, workflow } = await started(dir);
    const built = inspect('web').Config.Image;
    onTestFinished(() => close().then(() => docker('rmi', built)));

    expect(shell('worker', 'echo $BUILT')).toBe('yes');
    expect(workflow.started.info().services.web.ports).toEqual([]);
  });

  test('does not start when a hook fails', async () => {
    const dir = projectWith({ 'compose.yml': { services: { web: { ...web, post_start: [{ command: ['false'] }] } } } });

    await expect(started(dir)).rejects.toThrow(/could not be started[\s\S]*hook exited with status 1/);
  });

  test('shows and keeps the log of a hook that fails before the start', async () => {
    const pre_start = [{ command: ['sh', '-c', 'echo no $$((40 + 2)) schema; exit 3'] }];
    const stack = stackOf(projectWith({ 'compose.yml': { services: { web: { ...web, pre_start } } } }));

    await expect(stack.workflow.start()).rejects.toThrow(/could not be started[\s\S]*web \| no 42 schema/);
    await stack.close();
    expect(stack.log('web')).toContain('no 42 schema');
    expect(stack.containersOf('web')).toEqual([]);
  });

  test('takes empty profiles, no replicas, a long UDP range, a silent log driver and a dollar sign', async () => {
    const dir = projectWith({
      '.env': 'COMPOSE_PROFILES=extra',
      'compose.yml': {
        services: {
          web: {
            ...web,
            profiles: [],
            ports: [...web.ports, '127.0.0.1::10000-10100/udp'],
            environment: { PORT: 8080, PRICE: '$$5 and $${HOME}' },
            logging: { driver: 'none' },
            depends_on: ['worker'],
          },
          worker: { ...idle, deploy: { replicas: 0 } },
          extra: { ...idle, profiles: ['extra'] },
          other: { ...idle, profiles: ['other'] },
        },
      },
    });
    const { workflow, ask, log } = await started(dir);

    expect(Object.keys(workflow.started.info().services)).toEqual(['web', 'extra']);
    expect(workflow.started.info().services.web.ports).toHaveLength(1);
    expect((await ask('web')).env.PRICE).toBe('$5 and ${HOME}');
    expect(log('web')).toContain('the sample is listening');
  });

  test('logs and waits for every replica, and reports the crash of any', async () => {
    const replicas = { ...server, environment: { PORT: 8080, MODE: 'slow' }, ports: ['8080'], deploy: { replicas: 2 } };
    const { log, ask, supervised, shell } = await started(
      projectWith({ 'compose.yml': { services: { web: replicas } } }),
    );
    await expect.poll(() => log('web').match(/\[\d\] the sample is listening/g)).toHaveLength(2);

    const crash = new Promise((resolve) => {
      supervised.onCrash = resolve;
    });
    shell('web', `node -e "fetch('http://127.0.0.1:8080/exit')"`);
    expect(await crash).toContain('web exited unexpectedly (exit code 7)');
    await supervised.recover();
    expect(await ask('web')).toHaveProperty('life');
    await expect.poll(() => log('web').match(/is listening/g)).toHaveLength(4);
  });

  test.each([{ restart: 'always' }, { deploy: { restart_policy: { condition: 'on-failure' } } }])(
    'does not restart a service with %j, and says so when it fails',
    async (policy) => {
      const stack = stackOf(projectWith({ 'compose.yml': { services: { web: { ...script('exit 3'), ...policy } } } }));

      await expect(stack.workflow.start()).rejects.toThrow(/exit code 3[\s\S]*Its restart policy is off/);
      expect(stack.inspect('web')).toMatchObject({ RestartCount: 0, HostConfig: { RestartPolicy: { Name: 'no' } } });
    },
  );

  test.each([
    [{ services: { web: { image: '${IMAGE:?name one}' } } }, /^.*compose\.yml: .*IMAGE.*name one/],
    [{ services: { web: { ...web, env_file: 'app.env' } } }, /the env file .*app\.env does not exist\. Create it/],
    [{ services: { web: { ...web, prots: [] } } }, /compose\.yml: .*prots/],
    [{ services: { web: { ...web, ports: ['1-2000:1-2000'] } } }, 'publishes 2000 TCP ports, and may publish 1000'],
  ])('gives the cause of a fault in the file (%#)', async (compose, message) => {
    vi.stubEnv('IMAGE', undefined);

    await expect(started(projectWith({ 'compose.yml': compose }))).rejects.toThrow(message);
  });
});
