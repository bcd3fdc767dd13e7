import { execa } from 'execa';
import type { AppUnderTest } from '../../flow/index.ts';
import { type AppUrl, isListening, parseUrl, refuseRemote, shown, urlFromEnvironment } from '../../runner/index.ts';
import { findConfig, loadSoundstageConfig, pickWorkflow, withStack } from '../../stack/index.ts';
import { say } from '../output.ts';
import type { AppOptions } from './options.ts';

const RESET_MS = 120_000;

export interface AppRequirements {
  /** The one that the flows name. */
  workflow?: string;
  /** Whether they cannot run without a base URL. */
  needsUrl: boolean;
}

/** In this order: `--url`, a named workflow, `E2E_BASE_URL` or `BASE_URL`, the config's only workflow. */
export async function withAppUnderTest(
  options: AppOptions,
  required: AppRequirements,
  use: (app: AppUnderTest) => Promise<void>,
): Promise<void> {
  if (options.url && options.workflow) throw new Error('Give --url or --workflow, not both.');
  const workflow = options.workflow ?? required.workflow;
  const url = options.url ? parseUrl(options.url, '--url') : workflow ? undefined : urlFromEnvironment(process.env);
  if (url || !(workflow || required.needsUrl)) return use(await runningApp(url, options));

  const config = findConfig(options);
  if (!config && !workflow) throw new Error('Say where the app is, with --url or E2E_BASE_URL.');
  if (options.reset) throw new Error('--reset goes with --url. A stack is reset by the hook of its workflow.');
  const loaded = await loadSoundstageConfig(config);
  await withStack(
    pickWorkflow(loaded.config, workflow),
    { root: loaded.root, logFolder: 'flow-logs', onProgress: say },
    ({ stack, baseUrl, isReset, runClean }) => use({ stack, baseUrl, isReset, fromSeed: runClean }),
  );
}

async function runningApp(url: AppUrl | undefined, options: AppOptions): Promise<AppUnderTest> {
  if (url && !options.allowRemote) refuseRemote([url]);
  if (url && !(await isListening(url)))
    throw new Error(`Nothing answers at ${shown(url)} (from ${url.source}). Start the app.`);
  return {
    baseUrl: url?.href,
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
