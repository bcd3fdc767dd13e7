import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import sirv from 'sirv';
import { expect, test } from 'vitest';
import { mapOn, verifyOn } from '../testing/commands.ts';
import { folder, sharedFlowBrowser, site } from '../testing/site.ts';

const flowBrowser = sharedFlowBrowser();
const examples = join(dirname(createRequire(import.meta.url).resolve('todomvc/package.json')), 'examples');

const FLOW = `version: 1
steps:
  - goTo: home
  - { fill: home.what-needs-to-be-done-field, with: Milk }
  - press: Enter
  - expectVisible: { text: Milk }
  - { fill: home.what-needs-to-be-done-field, with: Eggs }
  - press: Enter
  - { expectCount: { role: checkbox, within: { role: listitem } }, equals: 2 }
  - check: { role: checkbox, name: Mark all as complete }
  - expectChecked: { role: checkbox, within: { role: listitem, hasText: Milk } }
  - uncheck: { role: checkbox, within: { role: listitem, hasText: Eggs } }
  - click: { role: button, name: Clear completed (1) }
  - expectHidden: { text: Milk }
  - expectVisible: { text: Eggs }
`;

function serve(name) {
  const files = sirv(join(examples, name), { dev: true });
  // Some of these apps would fetch from other hosts.
  const page = (request, response) =>
    files(
      request,
      response.setHeader('content-security-policy', "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:"),
    );
  return site(new Proxy({}, { get: () => page }));
}

test('a flow for the vanillajs app runs to its end on five others', async () => {
  const [first, files] = [await serve('vanillajs'), folder({ 'a.flow.yml': FLOW })];
  await mapOn(flowBrowser, first, files.path('mapping.yml'));
  expect(await verifyOn(flowBrowser, first, files.path('a.flow.yml'), { write: true })).toMatchObject({
    verdict: 'PASS',
    made: [],
  });

  const results = ['batman', 'maria', 'react', 'vue', 'emberjs'].map(async (name) => {
    const { steps, corrections, notes } = await verifyOn(flowBrowser, await serve(name), files.path('a.flow.yml'));
    const found = corrections.map(({ kind, summary }) => `${kind} ${summary.replace(/.* → /, '')}`);
    return [name, steps.at(-1).status === 'passed' ? found : notes];
  });

  expect(Object.fromEntries(await Promise.all(results))).toEqual({
    batman: ['candidate placeholder "What needs to be completed?"'],
    maria: ['candidate label "Mark all as completed"'],
    react: ['candidate css "#toggle-all"'],
    vue: ['candidate css "#toggle-all"'],
    emberjs: ['candidate css "#toggle-all"', 'repair button "Clear completed ( 1 )"'],
  });
});
