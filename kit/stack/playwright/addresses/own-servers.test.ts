import { expect, onTestFinished, test } from 'vitest';
import { devServer, KIT, outcomesOf, refused, suite } from '../../../testing/guarded-suite.ts';
import { PortClaims } from '../../ports.ts';

test("a server that a spec starts, or a route that it mocks, may have the config's address or the spec's", async () => {
  const claims = new PortClaims();
  onTestFinished(() => claims.release());
  const [own, hook, mocked] = [await claims.any(), await claims.any(), await devServer()];
  const project = suite(`stacks({ use: { hookURL: 'http://localhost:${hook}' } })`, {
    'app.spec.js': `${KIT}
      import { once } from 'node:events';
      import { createServer } from 'node:http';
      const serve = (port) => once(createServer((_, reply) => reply.end('own')).listen(port).unref(), 'listening');
      test.describe(() => {
        test.use({ baseURL: 'http://localhost:${own}' });
        test.beforeAll(() => Promise.all([serve(${own}), serve(${hook})]));
        test('own servers', async ({ page, request }, { project }) => {
          for (const url of ['/', project.use.hookURL])
            expect([await (await page.goto(url)).text(), await (await request.get(url)).text()]).toEqual(['own', 'own']);
        });
      });
      test.describe(() => {
        test.use({ baseURL: '${mocked.url}' });
        test('mocked', async ({ page }) => {
          await page.route('${mocked.url}/**', (route) => route.fulfill({ body: 'mock' }));
          expect(await (await page.goto('/')).text()).toBe('mock');
        });
        test('not mocked', ({ page }) => page.goto('/').catch(() => {}));
      });`,
  });

  expect(await outcomesOf(project)).toEqual({
    'own servers': 'passed',
    mocked: 'passed',
    'not mocked': refused(mocked.url, "the spec's own baseURL"),
  });
  expect(mocked.connections).toBe(0);
});
