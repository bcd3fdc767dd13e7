import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { soundstage, userProject } from '../../testing/command-line.ts';
import { planGitHubWorkflow } from './github-workflow.ts';
import { applyChanges } from './plan.ts';

const SPEC = "import { test, expect } from '@playwright/test';\n";
const COMPOSE =
  'services:\n  web: { image: shop, ports: ["3000:3000"] }\n  api: { image: api, ports: ["4000:4000"] }\n';
const init = async ({ call }, ...args) => {
  const { stdout, stderr } = await call('init', '--json', ...args);
  return stdout ? JSON.parse(stdout) : expect.fail(stderr);
};

test('a suite in a sub-folder, with projects, fixtures and a webServer, moves only when told to, and then runs on stacks', async () => {
  const files = {
    'package.json': JSON.stringify({
      scripts: { up: 'docker compose -f stack.yml --profile e2e --env-file e2e.env up' },
    }),
    'e2e.env': 'NAME=shop\n',
    'server.mjs': readFileSync(new URL('../../testing/notes-server.mjs', import.meta.url), 'utf8'),
    'stack.yml': `services:
  shop:
    profiles: [e2e] # only for tests
    ports: ["\${WEB_PORT:-18457}:8080"]
    x-process: { command: node server.mjs, environment: { PORT: "\${WEB_PORT:-}", DATA: "\${STACK_DIR}/\${NAME}" } }\n`,
    'e2e/playwright.config.js': `const { defineConfig } = require('@playwright/test');
console.log('loading');
module.exports = defineConfig({
  workers: 1,
  projects: [{ name: 'desktop' }, { name: 'phone' }],
  webServer: { command: 'npm run up', port: 18457 },
});\n`,
    'e2e/fixtures.js':
      "const base = require('@playwright/test');\nexports.test = base.test.extend({ text: 'a' });\nexports.expect = base.expect;\n",
    'e2e/notes.spec.js': `const { test, expect } = require('./fixtures');
test('adds the only note', async ({ request, text }) => {
  await request.post('/notes?text=' + text);
  expect((await (await request.get('/data')).json()).notes).toEqual(['a']);
});\n`,
  };
  const project = userProject(files, { E2E_RUNTIME: 'process' });
  const { call, read, dir, temp } = project;

  const shown = await call('init');
  expect(shown.stdout, shown.stderr).toMatch(
    /^\+const base = require\('soundstage'\);[\s\S]*To apply this: npx soundstage init --yes$/m,
  );
  expect(Object.keys(files).map(read)).toEqual(Object.values(files));
  expect(existsSync(join(dir, 'e2e/soundstage.config.js'))).toBe(false);

  expect(await init(project, '--yes')).toMatchObject({
    written: ['e2e/soundstage.config.js'],
    edited: ['stack.yml', 'e2e/playwright.config.js', 'e2e/fixtures.js'],
  });
  expect(read('e2e/playwright.config.js')).toContain("  use: { baseURL: 'http://localhost:18457' },\n}));");
  expect(await init(project, '--yes')).toMatchObject({ written: [], edited: [] });

  const run = await call('run', '--json');
  expect(JSON.parse(run.stdout), run.stderr).toMatchObject({ verdict: 'DONE', counts: { passed: 2 } });
  const env = { E2E_RUNTIME: 'process', TMPDIR: temp };
  const plain = await execa(join(dir, 'node_modules/.bin/playwright'), ['test'], { cwd: join(dir, 'e2e'), env });
  expect(plain.stdout).toContain('2 passed');
  expect((await call('doctor')).stdout).toMatch(/^ok +config +e2e.soundstage.config.js/m);
});

test("only this config's own files are edited, and the rest is explained", async () => {
  const project = userProject({
    'compose.yml': COMPOSE,
    'package.json': '{}',
    '.gitignore': 'generated/\n',
    '.env': 'PORT=4000',
    'tsconfig.json': JSON.stringify({ compilerOptions: { paths: { '@support/*': ['./support/*'] } } }),
    'playwright.config.ts': `import { readFileSync } from 'node:fs';
      const port = readFileSync('.env', 'utf8').slice(5);
      export default {
        testIgnore: /skipped/, globalSetup: './sign-in', use: { baseURL: process.env.NOT_SET ?? 'http://localhost:' + port },
        webServer: { command: 'vite', port: 5173 },
      };`,
    'sign-in.ts': 'export default () => context.storageState({ path });',
    'a.spec.ts': "import { test } from '@support/test';",
    'support/test.ts': SPEC,
    'support/unused.ts': SPEC,
    'tests/build/b.spec.ts': SPEC,
    'foreign.spec.ts': "import { test } from '@acme/fixtures';",
    'broken.spec.ts': `${SPEC} (`,
    'latin.spec.ts': Buffer.from(`${SPEC}// ä`, 'latin1'),
    ...Object.fromEntries(
      ['dist', 'generated', 'skipped', 'docs', 'visual'].map((folder) => [`${folder}/c.spec.ts`, SPEC]),
    ),
    'docs/playwright.config.ts': 'export default {};',
    'playwright.visual.config.ts': "export default { testDir: 'visual' };",
  });
  const { edited, notes } = await init(project, '--yes');

  expect(edited).toEqual(['playwright.config.ts', 'tests/build/b.spec.ts', 'support/test.ts']);
  for (const words of [
    /Tests open api, because it publishes port 4000/,
    /"vite" will no longer be started.*outsideAddresses/,
    /sign-in.ts signs in.*setup project/,
    /foreign.spec.ts: test comes from @acme\/fixtures.*mergeTests\(theirs, onStack\)/s,
    /broken.spec.ts was not changed/,
    /latin.spec.ts was not changed: it is not UTF-8/,
    /visual\/c.spec.ts stayed as before, for playwright.visual.config.ts/,
  ])
    expect(notes).toContainEqual(expect.stringMatching(words));
});

test("a webServer's own variables go into the config, but no value from the environment does", async () => {
  const project = userProject({
    'compose.yml': `services:\n  web: { image: "shop:\${TAG}", ports: ["3000:3000"], environment: ["KEY=\${KEY}"] }`,
    'e2e/playwright.config.mts': `export default { webServer: process.env.CI && {
      command: 'TAG=e2e docker compose up', env: { KEY: process.env.SOURCE }, url: 'http://localhost:3000', timeout: 300_000 } };`,
  });
  await soundstage(join(project.dir, 'e2e'), ['init', '--yes'], { SOURCE: 'hunter2', CI: undefined });

  expect(project.read('e2e/soundstage.config.mts')).toContain(
    "composeFile: '../compose.yml',\n  env: { TAG: 'e2e' },\n  baseUrlService: 'web',\n  startupTimeout: '300s',\n",
  );
});

test('changes are made to all files or to none, and keep links and modes', () => {
  const { dir, read } = userProject({ a: 'old', b: 'old' });
  const [a, b, link] = ['a', 'b', 'link'].map((name) => join(dir, name));
  symlinkSync(a, link);
  chmodSync(a, 0o750);
  const names = readdirSync(dir);
  const changes = [
    { path: link, before: 'old', after: 'new' },
    { path: join(dir, 'new/c'), after: '' },
  ];

  expect(() => applyChanges([...changes, { path: join(b, 'in-a-file'), after: '' }])).toThrow('Nothing was changed');
  expect(() => applyChanges([...changes, { path: b, before: 'older', after: '' }])).toThrow('b has changed meanwhile');
  expect([readdirSync(dir), read('a')]).toEqual([names, 'old']);

  applyChanges(changes);
  expect([read('a'), statSync(a).mode & 0o777, lstatSync(link).isSymbolicLink()]).toEqual(['new', 0o750, true]);
});

test("the GitHub workflow uses the project's package manager and folder, and replaces none", async () => {
  const { dir, write } = userProject({
    '.git/HEAD': '',
    'pnpm-lock.yaml': '',
    'package.json': '{}',
    'packages/e2e/package.json': '{}',
  });
  const config = join(dir, 'packages/e2e/playwright.config.ts');
  const [{ path, after }] = (await planGitHubWorkflow(config)).changes;

  expect(path).toBe(join(dir, '.github/workflows/soundstage.yml'));
  expect(parse(after).jobs.test.steps).toEqual(
    expect.arrayContaining([
      { run: 'pnpm i --frozen-lockfile' },
      expect.objectContaining({
        run: expect.stringMatching(/^pnpm exec playwright test --shard=/),
        'working-directory': 'packages/e2e',
      }),
    ]),
  );
  expect(parse(after).jobs.report.steps.slice(-2)).toMatchObject([
    { run: 'pnpm exec soundstage durations "$RUNNER_TEMP/blob-report"', 'working-directory': 'packages/e2e' },
    { with: { path: 'packages/e2e/soundstage.durations.json' } },
  ]);
  write('.github/workflows/soundstage.yml', 'mine');
  expect((await planGitHubWorkflow(config)).changes).toEqual([]);
});

test('what a webServer ran in a service becomes the seed, and its health check x-ready', async () => {
  const project = userProject({
    'compose.yml': COMPOSE,
    Makefile: 'up:\n\tdocker compose up -d web\n\tdocker compose exec -T web rake -f x "db seed"\n',
    'playwright.config.ts':
      "export default { webServer: { command: 'make up', url: 'http://localhost:3000/healthz' } };",
  });
  const { notes } = await init(project, '--yes');

  expect(project.read('soundstage.config.ts')).toContain("await stack.exec('web', ['rake', '-f', 'x', 'db seed']);");
  expect(parse(project.read('compose.yml')).services.web['x-ready']).toBe('/healthz');
  expect(project.read('playwright.config.ts')).not.toContain('webServer');
  expect(notes).not.toContainEqual(expect.stringContaining('also ran'));
});

test("a globalSetup's Compose file is taken, and a config that itself starts Compose is not run", async () => {
  const project = userProject({
    'compose.yml': '',
    'stack.e2e.yml': COMPOSE,
    'e2e/package.json': '{}',
    'e2e/start.ts': `const file = join(root, 'stack.e2e.yml'); execSync(\`docker compose -f \${file} up -d\`, { cwd: root });`,
    'e2e/playwright.config.ts': "export default { globalSetup: './start.ts' };",
  });
  const { diff, notes } = await init(project);
  expect(diff).toContain("composeFile: '../stack.e2e.yml'");
  expect(notes).toContainEqual(expect.stringContaining('The globalSetup e2e/start.ts runs Compose'));

  project.write('e2e/playwright.config.ts', "const exec = () => {}; exec('docker compose up'); export default {};");
  expect(await project.call('init')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('itself starts Compose'),
  });
});

test('a config that has its stacks from another file is not wrapped again', async () => {
  const project = userProject({
    'compose.yml': COMPOSE,
    'base.ts': "import { withStacks } from 'soundstage'; export default withStacks({ composeFile: 'compose.yml' });",
    'playwright.config.ts': "import base from './base'; export default { ...base };",
  });

  expect(await init(project, '--yes')).toMatchObject({ written: [], edited: [] });
});
