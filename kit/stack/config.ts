import type { PlaywrightTestConfig } from '@playwright/test';
import { type CoverageSettings, checkCoverageSettings } from './coverage/settings.ts';
import { NOTHING_SHARED, type Shared } from './isolation/shared.ts';
import type { DefaultHandlers } from './mocks/mock.ts';
import { endpointOf } from './playwright/addresses/endpoint.ts';
import { checkReuseSettings, type ReuseSettings } from './reuse/settings.ts';
import { configuredTimeoutOf, isStackCount, MOST_STACKS } from './settings.ts';
import type { Stack } from './stack.ts';

/** A file for the report of a failed test. */
export interface Attachment {
  /** The file's name, such as `database.sqlite`. */
  name: string;
  contentType: string;
  body: string | Uint8Array;
  /** If the body is a SQLite database, the one that the test started with. The report then shows the rows that differ. */
  seed?: Uint8Array;
}

/** What a stack is started, seeded and reset with. Paths are relative to the Playwright config. */
export interface StackSettings {
  /** An env file with the variables of the Compose file. They win over the shell's. */
  envFile?: string;
  /** The Compose profiles to enable, or a function that picks them from the env file. */
  profiles?: string[] | ((env: Readonly<Record<string, string>>) => string[]);
  /** How many of its tests may run at once, each on a stack of its own. `E2E_STACKS` overrides it. Default: as many as shorten the run on this machine. */
  stacks?: number;
  /** The services whose traffic tests can delay or drop. Each gets a relay in front of it. */
  relayed?: string[];
  /** The default MSW handlers of each service with `x-mock: http`. They also answer while the stack starts, and between tests. */
  mocks?: Record<string, DefaultHandlers>;
  /** Fails a passing test during which a service has logged an error, unless `except` or the test allows that error. */
  failOnLoggedErrors?: boolean | { except: (string | RegExp)[] };
  /** Runs once for each stack, when it is healthy. */
  seed?: (stack: Stack) => unknown;
  /** Runs before every test, after the services' `x-state` is restored. */
  reset?: (stack: Stack) => unknown;
  /** Runs after a failed test, once its faults are undone. What it returns goes into the report. */
  evidence?: (stack: Stack) => Promise<Attachment[]> | Attachment[];
}

/** A group of specs that need the same kind of stack. */
export interface Workflow extends StackSettings {
  /** The name of its log folder and its Playwright project. It consists of lower-case letters, digits, `-` and `_`. */
  name: string;
  /** Its specs, as in Playwright. Default: all if it is the only workflow, and else those that start with `<name>.`. */
  testMatch?: string | RegExp | (string | RegExp)[];
}

/** The config's own `StackSettings` are the defaults of its workflows. */
export interface SoundstageConfig extends StackSettings {
  /** The Compose file that describes a stack. */
  composeFile: string;
  /** Compose files to lay over it, in order, as with further `--file` options. */
  overrideFiles?: string[];
  /** Without workflows, all specs run on stacks of one kind. */
  workflows?: Workflow[];
  /** The service whose URL becomes Playwright's `baseURL`. */
  baseUrlService?: string;
  /**
   * The host name in the stack's URLs: `127.0.0.1`, `localhost`, or a name that ends in `.localhost`. Default: that of
   * Playwright's `baseURL` if it is one of these, and else `127.0.0.1`.
   */
  host?: string;
  /** Servers outside the stack that tests reach on purpose, such as `http://localhost:5173`. Host and port count. */
  outsideAddresses?: string[];
  /** The paths of requests that stay open on purpose. A test's end does not wait for those that start with one. */
  longPolls?: string[];
  /** Variables of the Compose file that all workflows share. */
  env?: Record<string, string>;
  /**
   * Milliseconds that a stack has to become healthy, and that each hook may take, or a time such as `'90s'`.
   * Default: 30 000. `E2E_STARTUP_TIMEOUT`, in seconds, overrides it.
   */
  startupTimeout?: number | string;
  /** On Docker, the image that relays and mocks run in: any with `node`. Default: `E2E_NODE_IMAGE`, else `node:24-bookworm-slim`. */
  relayImage?: string;
  /** The volumes, networks and folders that containers share with this machine. All others are separate for each stack. */
  shared?: Partial<Shared>;
  /** What a run with `E2E_COVERAGE=1` measures. */
  coverage?: CoverageSettings;
  /** Which files a stack from `soundstage up` is rebuilt for, besides or in spite of the default. */
  reuse?: ReuseSettings;
}

const KEYS = Object.keys({
  ...{ composeFile: 0, overrideFiles: 0, workflows: 0, baseUrlService: 0, outsideAddresses: 0, longPolls: 0, env: 0 },
  ...{ startupTimeout: 0, relayImage: 0, shared: 0, envFile: 0, profiles: 0, stacks: 0, relayed: 0 },
  ...{ host: 0, mocks: 0, seed: 0, reset: 0, evidence: 0, failOnLoggedErrors: 0, coverage: 0, reuse: 0 },
} satisfies Record<keyof SoundstageConfig, 0>);

const LOCAL_HOST = /^(127\.0\.0\.1|([a-z\d-]+\.)*localhost)$/;

/** Fills in `host` from the Playwright config, so that an app keeps the name that its tests have always used. */
export function withHostOf(config: SoundstageConfig, playwright: PlaywrightTestConfig): SoundstageConfig {
  const { use, projects = [], webServer } = playwright;
  const implied = !Array.isArray(webServer) && webServer?.port ? 'http://localhost' : undefined;
  const url = use?.baseURL ?? projects.find((project) => project.use?.baseURL)?.use?.baseURL ?? implied;
  const name = url && URL.canParse(url) ? new URL(url).hostname.replace('[::1]', 'localhost') : '';
  return config.host === undefined && LOCAL_HOST.test(name) ? { ...config, host: name } : config;
}

/** An empty text would match every line. */
export function isListOfPatterns(list: unknown): boolean {
  return Array.isArray(list) && list.every((one) => (typeof one === 'string' && one.trim()) || one instanceof RegExp);
}

type WithWorkflows = SoundstageConfig & { workflows: Workflow[] };

/** The config's workflows, with its defaults. A config that lists none has one, named `app`. */
export function workflowsOf(config: SoundstageConfig): Workflow[] {
  return (config.workflows?.length ? config.workflows : [{ name: 'app' }]).map((one) => ({ ...config, ...one }));
}

/** Whether the tests of two stacks might meet in a volume, network, folder or server outside them. */
export function sharesWithHost({ shared = {}, outsideAddresses = [] }: SoundstageConfig): boolean {
  return [...Object.values(shared).flat(), ...outsideAddresses].length > 0;
}

/** Types and checks the content of `soundstage.config.ts`. */
export function defineConfig(config: WithWorkflows): WithWorkflows;
export function defineConfig(config: SoundstageConfig): SoundstageConfig;
export function defineConfig(config: SoundstageConfig): SoundstageConfig {
  if (typeof config.composeFile !== 'string') throw new Error("The config needs composeFile, such as 'compose.yml'.");
  // A misspelt `workflows` would leave all specs without their hooks.
  const unknown = !config.workflows && Object.keys(config).find((key) => !KEYS.includes(key));
  if (unknown) throw new Error(`The config has the unknown key "${unknown}". Its keys are ${KEYS.join(', ')}.`);
  const { workflows = [], longPolls = [] } = config;
  if (!Array.isArray(workflows)) throw new Error("workflows must be a list, such as [{ name: 'smoke' }].");
  if (config.host !== undefined && !LOCAL_HOST.test(config.host))
    throw new Error(`host is "${config.host}". Use 127.0.0.1, localhost, or a name that ends in .localhost.`);
  if (!Array.isArray(longPolls) || !longPolls.every((path) => typeof path === 'string' && path.startsWith('/')))
    throw new Error("longPolls must be a list of paths, such as ['/cometd'].");
  for (const [kind, list] of Object.entries(config.shared ?? {})) {
    if (
      !Object.hasOwn(NOTHING_SHARED, kind) ||
      !Array.isArray(list) ||
      list.some((entry) => typeof entry !== 'string' || !entry)
    )
      throw new Error(
        `shared takes lists of ${Object.keys(NOTHING_SHARED).join(', ')}, as in { volumes: ['npm-cache'] }.`,
      );
  }
  configuredTimeoutOf(config);
  if (config.coverage !== undefined) checkCoverageSettings(config.coverage);
  if (config.reuse !== undefined) checkReuseSettings(config.reuse);
  const { outsideAddresses = [] } = config;
  if (!Array.isArray(outsideAddresses) || !outsideAddresses.every(endpointOf))
    throw new Error(
      `outsideAddresses is ${JSON.stringify(outsideAddresses)}. List URLs, as in ['http://localhost:5173'].`,
    );
  const names = new Set<string>();
  for (const { name, stacks = 1, failOnLoggedErrors = false } of workflowsOf(config)) {
    if (typeof name !== 'string') throw new Error("Each workflow needs a name, as in { name: 'smoke' }.");
    if (!/^[a-z0-9][a-z0-9_-]*$/.test(name)) {
      throw new Error(`The workflow name "${name}" must consist of lower-case letters, digits, "-" and "_".`);
    }
    if (names.has(name)) throw new Error(`Two workflows are named "${name}". Rename one.`);
    if (!isStackCount(stacks)) throw new Error(`${name}: stacks must be a whole number from 1 to ${MOST_STACKS}.`);
    if (typeof failOnLoggedErrors !== 'boolean' && !isListOfPatterns(failOnLoggedErrors?.except))
      throw new Error(
        `${name}: failOnLoggedErrors must be true, false or as in { except: ['cache miss', /timeout/] }.`,
      );
    names.add(name);
  }
  return config;
}
