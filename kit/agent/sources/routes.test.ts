import { expect, test } from 'vitest';
import { folder } from '../../flow/testing/site.ts';
import { routesIn } from './routes.ts';

test('finds routes in file names and in routers, and none in packages or tests', () => {
  const router = (path) => `import { Route } from 'react-router';\n<Route path="${path}" />; [{ path: 'child/:id' }]`;
  const { dir } = folder({
    'app/page.tsx': '',
    'app/(shop)/items/[id]/page.tsx': '',
    'web/pages/about/index.vue': '',
    'web/pages/api/users.tsx': '',
    'web/pages/_app.tsx': '',
    'src/routes/docs/[...rest]/+page.svelte': '',
    'src/main.tsx': router('/admin'),
    'src/main.test.tsx': router('/test'),
    'src/files.ts': "const options = { path: '/tmp' };",
    'node_modules/x/index.js': router('/package'),
  });

  expect(routesIn(dir).sort()).toEqual(['/', '/about', '/admin', '/docs/:rest', '/items/:id', 'child/:id']);
});
