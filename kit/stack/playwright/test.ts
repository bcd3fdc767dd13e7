import { test as base } from '@playwright/test';
import { plainError } from '../../common/index.ts';
import { type SelectedWorkflow, seed } from '../life-cycle/hooks.ts';
import { runOnCleanStack } from '../life-cycle/run-on-clean-stack.ts';
import { isOn } from '../settings.ts';
import type { Stack } from '../stack.ts';
import { StackClient } from '../stack-client.ts';
import { ADDRESS_VARIABLE } from '../supervisor/protocol.ts';
import type { AddressGuard } from './addresses/guard.ts';
import { workerGuard } from './addresses/guard-worker.ts';
import { followSignIns } from './addresses/sign-in.ts';
import { recordConsole } from './browser-console.ts';
import { attach, attachEvidence, attachLogs, hasFailed } from './evidence.ts';
import { withFoundBrowser } from './launch-options.ts';
import { NOT_CONFIGURED, type WorkflowOption } from './workflow-option.ts';

interface WorkerFixtures extends WorkflowOption {
  stack: Stack;
  soundstageLease: {
    client: StackClient;
    selected: SelectedWorkflow;
    guard: AddressGuard;
    renewBaseUrl(): string | undefined;
  };
}

/** Of the fixtures below, users see only `stack`. */
type PublicTest = ReturnType<typeof base.extend<object, { stack: Stack }>>;

/** These fixtures can wait for another run's lock. The supervisor and the hooks have their own deadlines. */
const NO_TIMEOUT = 0;

/** Playwright's `test`, with the workflow's `stack`, reset before every test. */
export const test: PublicTest = base.extend<{ cleanStack: undefined; soundstageAddresses: undefined }, WorkerFixtures>({
  soundstage: [undefined, { scope: 'worker', option: true }],

  soundstageLease: [
    async ({ soundstage: selected }, use, { project }) => {
      const address = process.env[ADDRESS_VARIABLE];
      if (!selected || !address) throw plainError(NOT_CONFIGURED);
      const client = await StackClient.acquire(address, selected.workflow.name);
      const guard = workerGuard(selected.config);
      const configured =
        project.use.baseURL ?? project.use.contextOptions?.baseURL ?? process.env.PLAYWRIGHT_TEST_BASE_URL;
      // Worker fixtures read it from the project. It is asked for again in each test, since a stack's ports can change.
      const renewBaseUrl = (): string | undefined => {
        project.use.baseURL = guard.baseUrlOnStack(configured);
        return project.use.baseURL;
      };
      try {
        guard.leadTo(client, configured);
        const service = selected.config.baseUrlService;
        // A workflow may leave that service off, and give its tests another base URL.
        if (!service || client.services.includes(service)) renewBaseUrl();
        // The browser's profile goes there too, so a killed worker leaves none behind.
        process.env[process.platform === 'win32' ? 'TEMP' : 'TMPDIR'] = client.tempDir;
        await seed(client, selected);
        await use({ client, selected, guard, renewBaseUrl });
      } finally {
        guard.leadTo(undefined);
        client.disconnect();
      }
    },
    { scope: 'worker', timeout: NO_TIMEOUT, title: 'start the stack' },
  ],

  stack: [({ soundstageLease }, use) => use(soundstageLease.client), { scope: 'worker', box: true }],

  cleanStack: [
    async ({ soundstageLease: { client, selected } }, use, testInfo) => {
      if (isOn('E2E_FRESH')) await client.renewIfUsed().then(() => seed(client, selected));
      await runOnCleanStack(client, selected, {
        title: testInfo.titlePath.slice(1).join(' › ') + (testInfo.retry ? ' (retry)' : ''),
        run: () => use(undefined),
        // An uncaught error is how Playwright lets a fixture end the running test at once.
        onCrash: (error) =>
          setImmediate(() => {
            throw error;
          }),
        hasFailed: () => hasFailed(testInfo),
        async keepsStack() {
          const isKept = testInfo.status !== 'interrupted' && isOn('E2E_KEEP') && (await client.keep());
          // The evidence hook is left out, because it needs the faults undone.
          if (isKept) await attachLogs(testInfo, client);
          return isKept;
        },
        collectEvidence: () => attachEvidence(testInfo, client, selected),
      });
    },
    { auto: true, timeout: NO_TIMEOUT, title: 'reset the stack' },
  ],

  baseURL: ({ baseURL, cleanStack: _, soundstageLease }, use) => use(soundstageLease.renewBaseUrl() ?? baseURL),

  // `test.use({ baseURL })` replaces the fixture above, so the value that a test ends up with is guarded here.
  soundstageAddresses: [
    async ({ baseURL, playwright, soundstageLease: { guard } }, use) => {
      guard.addSpecsBaseUrl(baseURL);
      const release = followSignIns(playwright, guard);
      await use(undefined);
      release();
    },
    // Playwright's types leave out the value that makes a fixture automatic in `beforeAll` and `afterAll` too.
    { auto: 'all-hooks-included' as unknown as true, box: true },
  ],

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
