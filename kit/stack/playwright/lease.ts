import { dirname } from 'node:path';
import type { BrowserContext, TestInfo, WorkerInfo } from '@playwright/test';
import { plainError } from '../../common/index.ts';
import type { CoverageCollector } from '../coverage/collector.ts';
import { COVERAGE_VARIABLE } from '../coverage/settings.ts';
import { Recorder } from '../evidence/recorder.ts';
import type { SelectedWorkflow } from '../life-cycle/hooks.ts';
import { prepareStack, renewStack } from '../life-cycle/prepare-stack.ts';
import { stackUseOf } from '../reuse/stack-use.ts';
import { isOn } from '../settings.ts';
import { StackClient } from '../stack-client.ts';
import { ADDRESS_VARIABLE } from '../supervisor/protocol.ts';
import type { AddressGuard } from './addresses/guard.ts';
import { workerGuard } from './addresses/guard-worker.ts';
import { hasFailed } from './evidence.ts';
import { followContexts, runnableOf, unreported } from './internals.ts';
import { setupStack } from './run-setup-project.ts';
import { useSetupFiles } from './setup-files.ts';
import { StartingData } from './starting-data.ts';
import { watchBrowserRequests, watchNodeRequests } from './watch-requests.ts';
import { NOT_CONFIGURED, type ProjectsWorkflow } from './workflow-option.ts';

/** A worker's stack, with what the worker keeps from test to test. */
export interface Lease {
  client: StackClient;
  selected: SelectedWorkflow;
  guard: AddressGuard;
  startingData: StartingData;
  recorder: Recorder;
  coverage?: CoverageCollector;
  /** The test that has the stack now. */
  testInfo?: TestInfo;
  /** When that test was first seen to have failed. */
  failedAt?: number;
  /** The environment before the worker's first test. */
  variablesAtStart: NodeJS.ProcessEnv;
  renewBaseUrl(): string | undefined;
  /** Has the recorder read the pages of a failed test, in these contexts or else in all. */
  lookAtFailure(contexts?: BrowserContext[]): Promise<void>;
}

/** Takes a stack for this worker, prepares it, and gives it back after `use`. */
export async function withLease(
  option: ProjectsWorkflow | undefined,
  playwright: object,
  { project, config }: WorkerInfo,
  use: (lease: Lease) => Promise<void>,
): Promise<void> {
  const address = process.env[ADDRESS_VARIABLE];
  if (!option || !address) throw plainError(NOT_CONFIGURED);
  const { configFile, projects } = config;
  const selected = { ...option, playwrightConfig: configFile ? { configFile, projects } : undefined };
  const { role } = option;
  const isSetupProject = role.is !== undefined;
  const wanted = setupStack()?.name ?? (configFile && stackUseOf(selected, dirname(configFile), [configFile], config));
  const client = await StackClient.acquire(address, selected, wanted);
  const guard = workerGuard(selected.config);
  const configured = project.use.baseURL ?? project.use.contextOptions?.baseURL ?? process.env.PLAYWRIGHT_TEST_BASE_URL;
  const lease: Lease = {
    ...{ client, selected, guard },
    startingData: new StartingData(client, isSetupProject || role.isTeardown === true),
    recorder: new Recorder(),
    variablesAtStart: {},
    // Worker fixtures read it from the project. It is asked for again in each test, since a stack's ports can change.
    renewBaseUrl() {
      project.use.baseURL = guard.baseUrlOnStack(configured);
      return project.use.baseURL;
    },
    lookAtFailure(contexts) {
      if (lease.testInfo && hasFailed(lease.testInfo)) lease.failedAt ??= Date.now();
      return unreported(playwright, () => lease.recorder.look(contexts));
    },
  };
  const releases = [
    watchNodeRequests(client.pending, guard, lease.recorder),
    watchContexts(playwright, lease),
    useSetupFiles(client, { isSetupProject, maySignIn: () => isSetupProject || isPreparing(lease.testInfo) }),
  ];
  try {
    guard.leadTo(client, configured);
    const coverageDir = process.env[COVERAGE_VARIABLE];
    if (coverageDir) {
      const { CoverageCollector } = await import('../coverage/collector.ts');
      lease.coverage = new CoverageCollector(coverageDir, playwright, client, (url) => guard.leadsToStack(url));
    }
    const service = selected.config.baseUrlService;
    // A workflow may leave that service off, and give its tests another base URL.
    if (!service || client.services.includes(service)) lease.renewBaseUrl();
    // The browser's profile goes there too, so a killed worker leaves none behind.
    process.env[process.platform === 'win32' ? 'TEMP' : 'TMPDIR'] = client.tempDir;
    // A compiled spec imports nothing of the kit, and finds this by its symbol.
    Reflect.set(globalThis, Symbol.for('soundstage.hideInLogs'), client.hideInLogs);
    if (isOn('E2E_FRESH') && !isSetupProject) await renewStack(client, selected, true);
    await prepareStack(client, selected);
    lease.variablesAtStart = { ...process.env };
    await use(lease);
    await lease.coverage?.stop();
  } finally {
    for (const release of releases) release();
    guard.leadTo(undefined);
    await client.leave();
  }
}

/** Whether a fixture is being set up, or a `beforeAll` hook runs. */
function isPreparing(testInfo: TestInfo | undefined): boolean {
  const runnable = testInfo && runnableOf(testInfo);
  return !testInfo || runnable?.fixture?.phase === 'setup' || runnable?.type === 'beforeAll';
}

function watchContexts(playwright: object, lease: Lease): () => void {
  const { client, guard, recorder } = lease;
  /** A context that closes takes its answers with it. Only the test itself may close one to cut a request off. */
  async function waitForAnswers(): Promise<void> {
    const { testInfo } = lease;
    const runnable = testInfo && runnableOf(testInfo);
    const isOver = runnable?.fixture?.phase === 'teardown' || runnable?.type.startsWith('after');
    if (testInfo && isOver && !(isOn('E2E_KEEP') && hasFailed(testInfo))) await client.settle();
  }
  return followContexts(playwright, {
    runAfterCreateBrowserContext(context) {
      recorder.watch(context);
      watchBrowserRequests(context, client.pending, guard);
    },
    async runBeforeCloseBrowserContext(context) {
      // A test that closes its context in `finally` has not yet failed, but its last step has.
      if (lease.testInfo && (hasFailed(lease.testInfo) || recorder.lastStep?.hasFailed))
        await lease.lookAtFailure([context]);
      await waitForAnswers();
    },
    runBeforeCloseRequestContext: waitForAnswers,
  });
}
