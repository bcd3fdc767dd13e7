import { resolve } from 'node:path';
import { execa } from 'execa';
import { isListening, needPlaywright } from '../common/index.ts';
import { type AppUrl, displayUrl, parseUrl, refuseRemote, urlFromEnvironment } from '../runner/index.ts';
import {
  type ConfigOptions,
  findConfig,
  loadSoundstageConfig,
  pickWorkflow,
  type Stack,
  withStack,
} from '../stack/index.ts';

const RESET_MS = 120_000;

/** The app that flows run on, outside Playwright's runner. */
export interface AppUnderTest {
  /** On a stack, this can change with each `fromSeed`. */
  baseUrl?: string;
  stack?: Stack;
  /** The path of the `storageState` that a browser starts with. */
  state?: string;
  /** Whether `fromSeed` really resets the app. */
  isReset?: boolean;
  /** Resets the app to its seed, if that is possible, and then runs `use`. */
  fromSeed<Result>(title: string, use: () => Promise<Result>): Promise<Result>;
}

/** Where the app is, and how to sign in to it. Each option is named after its flag on the command line. */
export interface AppOptions extends ConfigOptions {
  url?: string;
  workflow?: string;
  allowRemote?: boolean;
  reset?: string;
  state?: string;
  project?: string;
  login?: string;
  var?: Record<string, string>;
  headed?: boolean;
  /** The command writes to these two, so they are no reason to rebuild a stack that is up. */
  out?: string;
  data?: string;
  /** This gets sentences for the user, such as that a stack is starting. */
  onProgress(message: string): void;
}

interface AppRequirements {
  /** The workflow that the flows name. */
  workflow?: string;
  /** Whether the flows cannot run without a base URL. */
  needsUrl: boolean;
  /** Whether the command goes on while the user edits the app, so that `fromSeed` has to rebuild a stale stack. */
  followsEdits?: boolean;
}

/** Calls `use` with the first of: `--url`, a named workflow, `E2E_BASE_URL`, `BASE_URL`, the config's only workflow. */
export async function withAppUnderTest<Result>(
  options: AppOptions,
  required: AppRequirements,
  use: (app: AppUnderTest) => Promise<Result>,
): Promise<Result> {
  needPlaywright('Soundstage');
  if (options.url && options.workflow) throw new Error('Give --url or --workflow, not both.');
  const workflow = options.workflow ?? required.workflow;
  const url = options.url ? parseUrl(options.url, '--url') : workflow ? undefined : urlFromEnvironment(process.env);
  if (url && options.project) throw new Error(`--project signs in on a stack, so it cannot go with ${url.source}.`);
  if (url || !(workflow || required.needsUrl)) return use(await runningApp(url, options));

  const config = findConfig(options);
  if (!config && !workflow) throw new Error('Say where the app is, with --url or E2E_BASE_URL.');
  if (options.reset)
    throw new Error("--reset goes with --url. A stack is reset by its x-state and its workflow's hook.");
  const loaded = await loadSoundstageConfig(config);
  const { project, onProgress } = options;
  const outputs = [options.out, options.data].flatMap((path) => (path ? resolve(path) : []));
  const stackOptions = {
    root: loaded.root,
    configFile: loaded.file,
    logFolder: 'flow-logs',
    followsEdits: required.followsEdits,
    project,
    outputs,
    onProgress,
  };
  let result!: Result;
  await withStack(pickWorkflow(loaded.config, workflow), stackOptions, async (seeded) => {
    result = await use({
      stack: seeded.stack,
      get baseUrl() {
        return seeded.baseUrl;
      },
      state: options.state ?? seeded.state,
      isReset: seeded.isReset,
      fromSeed: seeded.runClean,
    });
  });
  return result;
}

export function baseUrlOf({ baseUrl }: Pick<AppUnderTest, 'baseUrl'>): string {
  if (!baseUrl) throw new Error('The config has no baseUrlService, so there is no page to start from.');
  return baseUrl;
}

async function runningApp(url: AppUrl | undefined, options: AppOptions): Promise<AppUnderTest> {
  if (url && !options.allowRemote) refuseRemote([url]);
  if (url && !(await isListening(url)))
    throw new Error(`Nothing answers at ${displayUrl(url)} (from ${url.source}). Start the app.`);
  return {
    baseUrl: url?.href,
    state: options.state,
    isReset: Boolean(options.reset),
    async fromSeed(_, use) {
      if (options.reset) await runReset(options.reset);
      return use();
    },
  };
}

async function runReset(command: string): Promise<void> {
  const { failed, shortMessage, all } = await execa(command, {
    shell: true,
    all: true,
    reject: false,
    timeout: RESET_MS,
  });
  if (failed) throw new Error(`--reset did not work. ${shortMessage}\n${all.slice(-2000)}`.trimEnd());
}
