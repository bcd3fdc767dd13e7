import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { KIT, suite } from '../../testing/guarded-suite.ts';
import { defineConfig } from '../config.ts';
import { startCoverage } from './start-coverage.ts';

/* Each case of a `switch` is a branch on a line of its own. The one named `never` is the only one that must not run. */
const cases = (...names) => `function pick(name) {
  switch (name) {
${[...names, 'never'].map((name) => `    case '${name}': return '${name}!';`).join('\n')}
  }
}`;

const PAGE = `${cases('left', 'next', 'page', 'context', 'back', 'same-site', 'by-itself')}
const name: string = location.pathname.slice(1);
document.title = pick(name);`;

const SERVER = `${cases('/stopped', '/restarted')}
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { Worker } from 'node:worker_threads';
const thread = new Worker('./src/thread.js');
await new Promise((resolve) => thread.once('message', resolve));
await thread.terminate();
createServer(({ url }, response) => {
  pick(url);
  const isFile = url.includes('.js');
  response.setHeader('content-type', isFile ? 'text/javascript' : 'text/html');
  response.end(isFile ? readFileSync('.' + url) : '<script src="/dist/page.js"></script>');
}).listen(process.env.PORT, '127.0.0.1');`;

const SPEC = `${KIT}
test('navigates', async ({ page }) => {
  await page.goto('/left');
  await page.goto('data:text/html,elsewhere');
  await page.goto('/back');
  await page.goBack();
  await page.goto('/same-site');
  await page.goto('/next');
  await page.reload();
  await page.goto('/next#fragment');
  await page.evaluate(() => {
    pick('by-itself');
    document.body.innerHTML = '<a href="/left">Leave</a>';
  });
  await page.getByRole('link').click();
  await page.waitForURL('/left');
});
test('closes', async ({ page, browser, baseURL }) => {
  await page.goto('/page');
  await page.close();
  const other = await (await browser.newContext({ baseURL })).newPage();
  await other.goto('/context');
  await other.evaluate(() => new Promise((resolve) => {
    window.worker = Object.assign(new Worker('/src/worker.js'), { onmessage: () => resolve() });
  }));
  // A worker may start before it is measured. Counts are read at this pause, so after it the measuring has begun.
  await other.evaluate('debugger');
  await other.evaluate(() => new Promise((resolve) => {
    window.worker.onmessage = () => resolve();
    window.worker.postMessage('worker');
  }));
  await other.context().close();
});
test('restarts', async ({ stack }) => {
  await fetch(stack.url('web') + '/stopped');
  await stack.restart('web');
  await fetch(stack.url('web') + '/restarted');
});`;

const coverage = { include: ['src/**'], exclude: ['**/*.test.js'], services: ['web'] };

test('a run reports the branches that pages, workers, services and threads have taken, and by which test', async () => {
  const built = transformSync(PAGE, { loader: 'ts', sourcemap: true, sourcefile: 'webpack://app/page.ts' });
  const project = suite(
    'stacks({ workers: 1 })',
    {
      'compose.yml': `services:
        web:
          ports: ["127.0.0.1:\${WEB_PORT:-}:8080"]
          x-process: { command: node src/server.js, environment: { PORT: "\${WEB_PORT:-}" } }`,
      'src/[id]/page.ts': PAGE,
      'dist/page.js': `${built.code}//# sourceMappingURL=page.js.map`,
      'dist/page.js.map': built.map,
      'src/worker.js': `${cases('worker')}\nonmessage = ({ data }) => postMessage(pick(data));\npostMessage('ready');`,
      'src/server.js': SERVER,
      'src/thread.js': `${cases('thread')}
        import { parentPort } from 'node:worker_threads';
        parentPort.on('message', pick).postMessage(pick('thread'));`,
      'src/unused.tsx': 'export const Sign = ({ n }: { n?: number }) =>\n  n ? <b /> : <i />;',
      'src/types.ts': 'export interface Item { name?: string }',
      'src/page.test.js': cases(),
      'app.spec.js': SPEC,
    },
    { soundstage: { coverage }, env: { E2E_COVERAGE: '1' } },
  );
  const { all, exitCode } = await project.playwright();
  expect(exitCode, all).toBe(0);

  const read = (name) => project.read(`test-results/coverage/${name}`);
  const { total: _, ...files } = JSON.parse(read('coverage-summary.json'));
  const branches = Object.entries(files).map(([file, { branches }]) => [file, `${branches.covered}/${branches.total}`]);
  expect(Object.fromEntries(branches)).toEqual({
    'src/[id]/page.ts': '7/8',
    'src/worker.js': '1/2',
    'src/server.js': '6/7',
    'src/thread.js': '1/2',
    'src/unused.tsx': '0/2',
  });
  expect(files['src/unused.tsx'].lines.covered).toBe(0);
  expect(all).toMatch(/^All files .* 15\/21 +71\.4%$/m);
  expect(read('lcov.info')).toContain('SF:src/unused.tsx');
  expect(existsSync(join(project.dir, 'test-results/coverage/index.html'))).toBe(true);

  const { tests } = JSON.parse(read('tests.json'));
  const covering = (file, line) =>
    tests.filter(({ lines }) => lines[file]?.some(([from, to]) => from <= line && line <= to)).map((one) => one.title);
  expect([3, 5, 10].map((line) => covering('src/[id]/page.ts', line))).toEqual([['navigates'], ['closes'], []]);
  expect(covering('src/server.js', 3)).toEqual(['restarts']);
}, 120_000);

test('settings that cannot work are refused', () => {
  const run = { root: import.meta.dirname, runtime: 'process', stacks: [] };
  expect(() => startCoverage(run, undefined)).toThrow('so the config needs coverage');
  expect(() => startCoverage({ ...run, runtime: 'docker' }, coverage)).toThrow('web cannot be measured in a container');
  expect(() => startCoverage(run, coverage)).toThrow('coverage.include: no JavaScript or TypeScript file');
  for (const bad of [true, null, { include: 'src' }, { include: [] }, { ...coverage, service: ['web'] }])
    expect(() => defineConfig({ composeFile: 'compose.yml', coverage: bad })).toThrow('coverage takes the lists');
});
