import {
  test as base,
  type PlaywrightTestArgs,
  type PlaywrightTestOptions,
  type PlaywrightWorkerArgs,
  type PlaywrightWorkerOptions,
  type TestType,
} from '@playwright/test';
import { plainError } from '../../common/index.ts';
import { type Binding, seed } from '../hooks.ts';
import type { Stack } from '../stack.ts';
import { StackClient } from '../stack-client.ts';
import { ADDRESS_VARIABLE } from '../supervisor/protocol.ts';
import type { AddressGuard } from './addresses/guard.ts';
import { workerGuard } from './addresses/guard-worker.ts';
import { storageStateOnStack } from './addresses/storage-state.ts';
import { type BindingOption, NOT_CONFIGURED } from './binding.ts';
import { recordConsole } from './browser-console.ts';
import { attach, hasFailed } from './evidence.ts';
import { withFoundBrowser } from './launch-options.ts';
import { runTest } from './run-test.ts';

interface WorkerFixtures extends BindingOption {
  stack: Stack;
  soundstageLease: { client: StackClient; binding: Binding; guard: AddressGuard; renewBaseUrl(): string | undefined };
}

/** These fixtures can wait for another run's lock. The supervisor and the hooks have their own deadlines. */
const NO_TIMEOUT = 0;

/** Playwright's `test`, with the workflow's `stack`, reset before every test. */
export const test: TestType<
  PlaywrightTestArgs & PlaywrightTestOptions,
  PlaywrightWorkerArgs & PlaywrightWorkerOptions & { stack: Stack }
> = base.extend<{ cleanStack: undefined; soundstageBaseUrlGuard: undefined }, WorkerFixtures>({
  soundstage: [undefined, { scope: 'worker', option: true }],

  soundstageLease: [
    async ({ soundstage: binding }, use, { project }) => {
      const address = process.env[ADDRESS_VARIABLE];
      if (!binding || !address) throw plainError(NOT_CONFIGURED);
      const client = await StackClient.acquire(address, binding.workflow.name);
      const guard = workerGuard(binding.config);
      const configured =
        project.use.baseURL ?? project.use.contextOptions?.baseURL ?? process.env.PLAYWRIGHT_TEST_BASE_URL;
      // Worker fixtures read it from the project. It is asked for again in each test, since a stack's ports can change.
      const renewBaseUrl = (): string | undefined => {
        project.use.baseURL = guard.baseUrlOnStack(configured);
        return project.use.baseURL;
      };
      try {
        guard.leadTo(client, configured);
        const service = binding.config.baseUrlService;
        // A workflow may leave that service off, and give its tests another base URL.
        if (!service || client.services.includes(service)) renewBaseUrl();
        // The browser's profile goes there too, so a killed worker leaves none behind.
        process.env[process.platform === 'win32' ? 'TEMP' : 'TMPDIR'] = client.tempDir;
        await seed(client, binding);
        await use({ client, binding, guard, renewBaseUrl });
      } finally {
        guard.leadTo(undefined);
        client.disconnect();
      }
    },
    { scope: 'worker', timeout: NO_TIMEOUT, title: 'start the stack' },
  ],

  stack: [({ soundstageLease }, use) => use(soundstageLease.client), { scope: 'worker', box: true }],

  cleanStack: [
    ({ soundstageLease: { client, binding } }, use, testInfo) =>
      runTest(client, binding, testInfo, () => use(undefined)),
    { auto: true, timeout: NO_TIMEOUT, title: 'reset the stack' },
  ],

  baseURL: ({ baseURL, cleanStack: _, soundstageLease }, use) => use(soundstageLease.renewBaseUrl() ?? baseURL),

  // `test.use({ baseURL })` replaces the fixture above, so the value that a test ends up with is guarded here.
  soundstageBaseUrlGuard: [
    ({ baseURL, soundstageLease: { guard } }, use) => {
      guard.addSpecsBaseUrl(baseURL);
      return use(undefined);
    },
    // Playwright's types leave out the value that makes a fixture automatic in `beforeAll` and `afterAll` too.
    { auto: 'all-hooks-included' as unknown as true, box: true },
  ],

  storageState: ({ storageState, cleanStack: _, soundstageLease: { guard } }, use) =>
    use(storageStateOnStack(storageState, guard)),

  launchOptions: [
    ({ launchOptions, browserName, soundstageLease: _ }, use, { project }) =>
      use(withFoundBrowser(launchOptions, browserName, project)),
    { scope: 'worker', box: true },
  ],

  context: async ({ context }, use, testInfo) => {
    const readConsole = recordConsole(context);
    await use(context);
    if (hasFailed(testInfo)) {
      await attach(testInfo, { name: 'browser-console.log', contentType: 'text/plain', body: readConsole() });
    }
  },
});
