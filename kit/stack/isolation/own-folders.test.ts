// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Compose's own placeholders
import { chmodSync, existsSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { docker, idle, onDocker, projectWith, snapshotOf, stackOf, started } from '../../testing/docker-project.ts';
import { dockerObjects } from '../../testing/helpers.ts';
import { modelSchema } from '../compose/model.ts';
import { currentEngine } from '../docker/engine.ts';
import { withCopies } from './own-folders.ts';

const mounting = (...volumes) => ({ ...idle, volumes });
const sourceTree = {
  'src/app.js': 'the source',
  ...Object.fromEntries(Array.from({ length: 1100 }, (_, index) => [`node_modules/lib/${index}.js`, 'a module'])),
};

onDocker('a writable folder of the host', () => {
  test("is each stack's own copy, shared between the services that shared it", async () => {
    const dir = projectWith({
      'public/uploads/logo': 'logo',
      'notes.db': 'notes',
      'run.sh': 'echo it runs',
      'compose.yml': {
        services: {
          web: mounting(
            './public/uploads:/var/lib/uploads',
            './notes.db:/notes.db',
            './run.sh:/run.sh',
            './new:/new',
            'bound:/bound',
          ),
          thumbnails: { ...mounting('./link:/in', './notes.db:/db', './public/uploads/small:/out'), read_only: true },
          proxy: mounting('./public:/site:ro', './new:/new:ro', './absent:/absent:ro'),
        },
        volumes: { bound: { driver_opts: { type: 'none', o: 'bind', device: './public/uploads' } } },
      },
    });
    symlinkSync('public/uploads', join(dir, 'link'));
    chmodSync(join(dir, 'run.sh'), 0o755);
    const before = snapshotOf(dir);
    const stacks = [await started(dir), await started(dir)];

    for (const { shell } of stacks) {
      shell('web', 'printf +x >> /var/lib/uploads/logo; printf +y >> /bound/logo; printf +x >> /notes.db');
      shell('web', 'printf made >> /new/file', 'node');
      shell('thumbnails', 'printf small >> /out/logo');
      expect(shell('thumbnails', 'cat /in/logo /db')).toBe('logo+x+ynotes+x');
      expect(shell('web', 'cat /var/lib/uploads/small/logo; /run.sh')).toBe('smallit runs');
      expect(shell('proxy', 'cat /site/uploads/logo /site/uploads/small/logo /new/file')).toBe('logo+x+ysmallmade');
      expect(() => shell('proxy', 'touch /site/uploads/logo')).toThrow('Read-only');
    }
    for (const { close, id } of stacks) expect([await close(), dockerObjects(id)]).toEqual([[], []]);
    expect(snapshotOf(dir)).toEqual(before);
  });

  test("starts empty if it is a database's, also inside a source tree", async () => {
    const dir = projectWith({
      'data/pg/base': 'rows',
      'data/other/PG_VERSION': '17',
      'seed/1.sql': 'seed',
      'seed/dump.rdb': 'a stray file',
      'compose.yml': {
        services: {
          db: mounting(
            './data/pg:/var/lib/postgresql/data',
            './data/other:/somewhere',
            './seed:/docker-entrypoint-initdb.d',
          ),
          web: mounting('.:/src'),
        },
      },
    });
    const { shell } = await started(dir);

    expect(
      shell('db', 'find /var/lib/postgresql/data /somewhere /docker-entrypoint-initdb.d -type f ! -name dump.rdb'),
    ).toBe('/docker-entrypoint-initdb.d/1.sql');
    expect(shell('web', 'find /src/data /src/seed -type f ! -name dump.rdb')).toBe('/src/seed/1.sql');
  });

  test('is not copied whole if it is a source tree, and can still be written anywhere', async () => {
    const dir = projectWith(
      { ...sourceTree, 'compose.yml': { services: { web: mounting('.:/src'), worker: mounting('.:/src') } } },
      'my shop',
    );
    chmodSync(dir, 0o777);
    const before = snapshotOf(dir);
    const { shell, close, id } = await started(dir);

    shell('web', 'cd /src; echo cache > node_modules/.cache; echo changed > src/app.js; rm node_modules/lib/1.js');
    shell('web', 'touch /src/log', 'node');
    expect(shell('worker', 'cd /src; cat src/app.js node_modules/.cache; ls node_modules/lib | wc -l')).toBe(
      'changed\ncache\n1099',
    );
    const upper = `--volume=${id}_copy.1.overlay.upper:/upper:ro`;
    expect(
      docker(
        'run',
        '--rm',
        '--network=none',
        '--entrypoint=find',
        upper,
        'soundstage-sample',
        '/upper',
        '-type',
        'f',
      ).split('\n'),
    ).toHaveLength(3);
    expect([await close(), dockerObjects(id)]).toEqual([[], []]);
    expect(snapshotOf(dir)).toEqual(before);
  });

  test('has read-only dependencies where no overlay can be laid on it', async () => {
    const dir = projectWith({ ...sourceTree, 'compose.yml': { services: { web: mounting('.:/src') } } }, 'shop, new');
    const before = snapshotOf(dir);
    const { shell, notices } = await started(dir);

    expect(shell('web', 'cd /src; echo ! >> src/app.js; cat src/app.js node_modules/lib/1.js')).toBe(
      'the source!\na module',
    );
    expect(() => shell('web', 'touch /src/node_modules/x')).toThrow('Read-only');
    expect(notices[0]).toMatch(/these are read-only: .*node_modules\./);
    expect(snapshotOf(dir)).toEqual(before);
  });

  test('that is under STACK_DIR is left so that any user can remove it', async () => {
    const { shell, close, workflow } = await started(
      projectWith({ 'compose.yml': { services: { web: mounting('${STACK_DIR}/out:/out') } } }),
    );
    shell('web', 'mkdir /out/deep; touch /out/deep/file');
    const out = join(workflow.started.info().dir, 'out');
    expect(existsSync(join(out, 'deep/file'))).toBe(true);

    expect(await close()).toEqual([]);
    expect(statSync(out).isFile()).toBe(true);
  });

  test.runIf(process.getuid?.() === 0)('is copied for a user who may not read it', async () => {
    const mounts = [
      './acme.json:/acme.json',
      './closed/inner:/inner',
      './pg:/var/lib/postgresql/data',
      '${STACK_DIR}/out:/out',
    ];
    const dir = projectWith({
      ...{ 'acme.json': 'key', 'closed/inner/file': 'inside', 'pg/PG_VERSION': '17' },
      'compose.yml': { services: { web: mounting(...mounts) } },
    });
    for (const path of ['acme.json', 'closed', 'pg']) chmodSync(join(dir, path), 0o700);
    const stack = stackOf(dir);
    for (const open of [dirname(dir), dirname(stack.stackDir)]) chmodSync(open, 0o777);
    // The socket's group keeps the way to the engine open, and gives no access to these files.
    const groups = process.getgroups();
    process.setgroups([statSync(currentEngine().DOCKER_HOST.replace('unix://', '')).gid]);
    process.seteuid('nobody');
    try {
      await stack.workflow.start();
      expect(stack.shell('web', 'touch /out/file; cat /acme.json /inner/file; ls /var/lib/postgresql/data')).toBe(
        'keyinside',
      );
      expect(await stack.close()).toEqual([]);
      rmSync(stack.stackDir, { recursive: true });
    } finally {
      process.seteuid(0);
      process.setgroups(groups);
    }
  });

  test("stays the host's when the config names it, also inside a copy", async () => {
    const dir = projectWith({ 'reports/old': '', 'compose.yml': { services: { web: mounting('.:/src') } } });
    const { shell, close } = await started(dir, { shared: { folders: [join(dir, 'reports')] } });
    shell('web', 'echo report > /src/reports/new; touch /src/other');
    await close();

    expect(readFileSync(join(dir, 'reports/new'), 'utf8')).toBe('report\n');
    expect(existsSync(join(dir, 'other'))).toBe(false);
  });
});

test("a folder that stays the host's gets no SELinux label of one container", () => {
  const mount = { type: 'bind', source: projectWith({ 'a.conf': '' }), target: '/conf', read_only: true };
  const model = modelSchema.parse({ services: { web: { volumes: [{ ...mount, bind: { selinux: 'Z' } }] } } });

  expect(withCopies(model, [], []).services.web.volumes).toEqual([{ ...mount, bind: { selinux: 'z' } }]);
});
