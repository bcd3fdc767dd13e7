/* What the fixtures use of Playwright beyond its public API. `check:install` tries it on the oldest and newest version. */

import type { BrowserContext, FullConfig, LaunchOptions, Page, Request, TestInfo } from '@playwright/test';
import type { Suite } from '@playwright/test/reporter';
import { needPlaywright, plainError, playwrightVersion, supportedPlaywright } from '../../common/index.ts';

/** A file or a `describe` block. */
export interface Group {
  parent?: Group;
  _parallelMode: 'none' | 'default' | 'serial' | 'parallel';
  _hooks: { type: string; location: object; fn: object }[];
  allTests(): TestCase[];
}

export interface TestCase {
  id: string;
  parent: Group;
  fn: object;
  expectedStatus: string;
  _pool: { resolve(name: string, forFixture?: Registration): Registration | undefined; autoFixtures(): Registration[] };
  titlePath(): string[];
}

/** The definition of a fixture. */
export interface Registration {
  name: string;
  scope: 'test' | 'worker';
  auto: boolean | string;
  deps: string[];
  fn: unknown;
  super?: Registration;
}

/** The test, hook or modifier such as `test.skip(callback)` that fixtures are being set up or torn down for. */
export interface Runnable {
  type: 'test' | 'beforeAll' | 'afterAll' | 'beforeEach' | 'afterEach' | 'skip' | 'fixme' | 'fail' | 'slow';
  /** For a hook, this is the very object that its group has. */
  location?: object;
  fixture?: { phase: 'setup' | 'teardown' };
}

interface TestType {
  fixtures: { fixtures: object }[];
  _currentSuite(...args: unknown[]): Group | undefined;
}

const PARALLEL_MODES = ['none', 'default', 'serial', 'parallel'];
/** The kit's fixtures depend on these of Playwright, or run before them. */
const PRIVATE_FIXTURES = ['_combinedContextOptions', '_setupArtifacts'];

/** Throws unless a private part of Playwright is as expected. To go on without it could give tests the wrong data. */
function relyOn(name: string, isAsExpected: unknown): asserts isAsExpected {
  if (isAsExpected) return;
  throw plainError(
    `Soundstage: Playwright ${playwrightVersion()} has changed its private ${name}, which Soundstage relies on. ` +
      `Upgrade Soundstage, or go back: npm install --save-dev @playwright/test@${supportedPlaywright().newest}`,
  );
}

function symbolProperty<Value>(object: object, name: string): Value | undefined {
  const key = Object.getOwnPropertySymbols(object).find(({ description }) => description === name);
  return key && Reflect.get(object, key);
}

/**
 * Calls `onTest` for each test that a worker is about to run, before any of its fixtures. A `TestInfo` keeps no link to
 * its test, but asks it for its titles.
 */
export function followTests(test: object, onTest: (current: TestCase) => void): void {
  needPlaywright('Soundstage');
  const root = symbolProperty<Partial<TestType>>(test, 'testType');
  relyOn('TestType', root?._currentSuite && root.fixtures);
  for (const name of PRIVATE_FIXTURES)
    relyOn(
      `fixture ${name}`,
      root.fixtures.some(({ fixtures }) => name in fixtures),
    );
  const testType: TestType = Object.getPrototypeOf(root);
  const currentSuite = testType._currentSuite;
  // A test's class is not exported, so it is taken from the first test that a file declares.
  testType._currentSuite = function (this: object, ...args: unknown[]): Group | undefined {
    const group = currentSuite.apply(this, args);
    if (group) followTitlesOnceDeclared(group);
    return group;
  };

  function followTitlesOnceDeclared(group: Group): void {
    const groups = Object.getPrototypeOf(group);
    const addTest: ((added: TestCase) => void) | undefined = groups._addTest;
    relyOn('Suite', addTest && Array.isArray(group._hooks) && PARALLEL_MODES.includes(group._parallelMode));
    groups._addTest = function (this: Group, added: TestCase): void {
      groups._addTest = addTest;
      const tests: TestCase = Object.getPrototypeOf(added);
      const { titlePath } = tests;
      tests.titlePath = function (this: TestCase): string[] {
        if (this._pool) {
          relyOn('FixturePool', 'resolve' in this._pool && 'autoFixtures' in this._pool);
          relyOn('list of the fixtures of a test', symbolProperty(this.fn, 'signature'));
          onTest(this);
        }
        return titlePath.call(this);
      };
      addTest.call(this, added);
    };
    testType._currentSuite = currentSuite;
  }
}

/** The functions and values of all fixtures that a `test` has. */
export function definitionsOf(test: object): Set<unknown> {
  const layers = symbolProperty<TestType>(test, 'testType')?.fixtures ?? [];
  return new Set(layers.flatMap(({ fixtures }) => Object.values(fixtures).map((one) => [one].flat()[0])));
}

/** The names of the fixtures that a test or hook asks for. */
export function fixturesOf(fn: object): string[] {
  return symbolProperty<string[]>(fn, 'signature') ?? [];
}

export function runnableOf(testInfo: TestInfo): Runnable | undefined {
  const manager: { _running?: { runnable?: Runnable } } | undefined = Reflect.get(testInfo, '_timeoutManager');
  relyOn('TimeoutManager', manager && '_running' in manager && (!manager._running || manager._running.runnable?.type));
  return manager._running?.runnable;
}

/** Throws unless `followed`, the last test that `followTests` has told of, is the one that runs or whose hook runs. */
export function checkFollowed(followed: TestCase | undefined, testInfo: TestInfo, playwrightObject: object): void {
  relyOn('TestCase', followed?.id === testInfo.testId);
  relyOn('launch options', '_defaultLaunchOptions' in playwrightObject);
  const runnable = runnableOf(testInfo);
  const hasHook = (group?: Group): boolean =>
    group !== undefined &&
    (group._hooks.some(({ location }) => location === runnable?.location) || hasHook(group.parent));
  if (runnable?.type === 'beforeAll') relyOn('list of hooks', hasHook(followed.parent));
}

export interface Step {
  title: string;
  subtitle?: string;
  category: string;
  /** Calls that reports leave out have a group. */
  group?: string;
  endWallTime?: number;
  error?: { message?: string };
}

/** Calls `onStep` when a step of the test begins. Returns the function that ends that. */
export function followSteps(testInfo: TestInfo, onStep: (step: Step, parent: Step | undefined) => void): () => void {
  const info = testInfo as TestInfo & { _addStep(data: object, parent?: Step): Step; _parentStep(): Step | undefined };
  const addStep = info._addStep;
  relyOn('steps of a test', '_addStep' in info && '_parentStep' in info);
  info._addStep = (data, parent) => {
    const step = addStep.call(info, data, parent);
    onStep(step, parent ?? info._parentStep());
    return step;
  };
  return () => {
    info._addStep = addStep;
  };
}

/** Calls `listener` between a test's function and its `afterEach` hooks. Older versions have no such moment. */
export function afterTestFunction(testInfo: TestInfo, listener: () => Promise<void>): void {
  Reflect.get(testInfo, '_onDidFinishTestFunctionCallbacks')?.add(listener);
}

/** Runs calls to a browser without showing them as steps of the test, or in its trace. */
export function unreported(playwrightObject: object, calls: () => Promise<void>): Promise<void> {
  const owner = playwrightObject as { _wrapApiCall?(calls: () => Promise<void>, options: object): Promise<void> };
  relyOn('ChannelOwner', owner._wrapApiCall);
  return owner._wrapApiCall(calls, { internal: true });
}

export function isSerial({ parent }: { parent?: object }): boolean {
  return parent !== undefined && ((parent as Group)._parallelMode === 'serial' || isSerial(parent));
}

/** The reporters of a run, in the order in which they are called. Playwright gives `runnersReporter` to a plugin. */
export function reportersOf(runnersReporter: object): object[] {
  const reporters = Reflect.get(runnersReporter, '_reporter')?._reporters;
  relyOn('list of reporters', Array.isArray(reporters));
  return reporters;
}

/** The projects that a reporter's `preprocess` may take tests from. Setup and teardown projects always run in full. */
export function shardableProjectsOf(root: Suite, testRun: object): Suite[] {
  const inFull = Reflect.get(testRun, '_readonlyProjectSuites');
  relyOn('list of setup projects', inFull instanceof Set);
  return root.suites.filter((project) => !inFull.has(project));
}

/** Changes a project's `workers`. Playwright reads that after `preprocess`, in some versions from a private object. */
export function limitWorkersOf(projectSuite: Suite, workers: number): void {
  const internal = Reflect.get(projectSuite, '_fullProject');
  const owner = [internal, internal?.project].find((one) => one?.workers !== undefined);
  relyOn('limit on the workers of a project', owner);
  owner.workers = workers;
}

/** The launch options of the config, which Playwright's runner gives to each launch. Elsewhere there are none. */
export function defaultLaunchOptionsOf(browserType: object): LaunchOptions | undefined {
  const playwrightObject = Reflect.get(browserType, '_playwright');
  relyOn('BrowserType', playwrightObject);
  return playwrightObject._defaultLaunchOptions;
}

/** The web servers of a config's top level. Its public `webServer` is null where the config has a list. */
export function webServersOf<Server>(config: FullConfig): Server[] {
  const servers = symbolProperty<{ webServers?: Server[] }>(config, 'configInternalSymbol')?.webServers;
  relyOn('list of web servers', servers);
  return servers;
}

export interface ContextListener {
  runAfterCreateBrowserContext?(context: BrowserContext): Promise<void> | void;
  runBeforeCloseBrowserContext?(context: BrowserContext): Promise<void> | void;
  runBeforeCloseRequestContext?(): Promise<void> | void;
}

const contextListeners = new Set<ContextListener>();
const followedContexts = new WeakSet<BrowserContext>();

/** Tells `listener` of every context of this process, however it is made. Returns the function that ends that. */
export function followContexts(playwrightObject: object, listener: ContextListener): () => void {
  const instrumentation = Reflect.get(playwrightObject, '_instrumentation');
  relyOn('instrumentation', instrumentation?.addListener);
  const noting: ContextListener = {
    ...listener,
    runAfterCreateBrowserContext(context) {
      followedContexts.add(context);
      return listener.runAfterCreateBrowserContext?.(context);
    },
  };
  instrumentation.addListener(noting);
  contextListeners.add(noting);
  return () => {
    instrumentation.removeListener(noting);
    contextListeners.delete(noting);
  };
}

/** Throws unless the listeners of `followContexts` have been told of this new context. */
export function checkContextFollowed(context: BrowserContext): void {
  relyOn('instrumentation', contextListeners.size === 0 || followedContexts.has(context));
  relyOn('list of routes', Array.isArray(Reflect.get(context, '_routes')));
}

interface RouteHandler {
  _activeInvocations: Set<{ route: { request(): Request } }>;
}

/** Whether a handler of `route` has the request, and has not yet let it go. */
export function isHeldByRoute(request: Request, owners: (Page | BrowserContext)[]): boolean {
  return owners
    .flatMap((owner): RouteHandler[] => Reflect.get(owner, '_routes'))
    .some(({ _activeInvocations }) => {
      relyOn('RouteHandler', _activeInvocations);
      return [..._activeInvocations].some(({ route }) => route.request() === request);
    });
}

/** Once a context is closing, Playwright gives an intercepted request to no handler, and never sends it either. */
export function onDroppedRoute(
  owner: Page | BrowserContext,
  context: BrowserContext,
  listener: (request: Request) => void,
): void {
  const channel = Reflect.get(owner, '_channel');
  relyOn('channel', channel?.on);
  channel.on('route', ({ route }: { route: { _object: { request(): Request } } }) => {
    const isClosing = Reflect.get(context, '_closeWasCalled') || Reflect.get(context, '_closingStatus') === 'closing';
    if (isClosing) listener(route._object.request());
  });
}
