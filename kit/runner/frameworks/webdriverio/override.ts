import { recordOtherFailure, stoppedEarly } from '../other-failure.ts';
import type { Binaries } from './binaries.ts';
import { BROWSERS, browsersIn, type Hook, kindOf, type WdioConfig } from './config.ts';
import { JunitReporter } from './junit-reporter.ts';

/* This file runs inside WebdriverIO. The config that wraps the user's imports it. */

export interface Overrides {
  reportDir: string;
  binaries: Binaries;
  headless: boolean | undefined;
  /** The options that replace those of the user's config. */
  options: object;
}

export function override(config: WdioConfig, { reportDir, binaries, headless, options }: Overrides): WdioConfig {
  for (const [index, capabilities] of browsersIn(config.capabilities).entries()) {
    const kind = kindOf(capabilities);
    if (!kind) continue;
    const { browser, driver } = binaries[index] ?? {};
    const [ofBrowser, ofDriver] = [BROWSERS[kind].options, `wdio:${BROWSERS[kind].driver}Options`] as const;
    const { args = [] } = capabilities[ofBrowser] ?? {};
    capabilities[ofBrowser] = {
      ...capabilities[ofBrowser],
      ...(browser && { binary: browser }),
      args: headless === undefined ? args : withHeadless(args, headless),
    };
    if (driver) capabilities[ofDriver] = { ...capabilities[ofDriver], binary: driver };
  }
  // WebdriverIO uses `dot` if the config has no reporter.
  const reporters = [...(config.reporters?.length ? config.reporters : ['dot']), [JunitReporter, { reportDir }]];
  return { ...config, ...options, ...launcherHooks(config, reportDir), reporters };
}

function withHeadless(args: string[], headless: boolean): string[] {
  const others = args.filter((arg) => !/^-*headless\b/.test(arg));
  if (!headless) return others;
  return others.length < args.length ? args : [...args, '--headless'];
}

/** The options by which a run stops at a failure, after the command line has been merged into the config. */
interface StopOptions {
  bail?: number;
  mochaOpts?: { bail?: unknown };
  jasmineOpts?: { failFast?: unknown; stopOnSpecFailure?: unknown };
  cucumberOpts?: { failFast?: unknown };
}

/** Adds hooks that record failures outside the tests, because WebdriverIO exits with 1 for those too. */
function launcherHooks(config: WdioConfig, reportDir: string): Record<'onWorkerStart' | 'onComplete', Hook[]> {
  // The worker's reporter clears this record when the spec has ended.
  const expectEnd = (worker: string, _: unknown, specs: string[]): void =>
    recordOtherFailure(reportDir, worker, `A worker of WebdriverIO ended before its spec had: ${specs.join(', ')}`);

  const recordStop = (_: number, options: StopOptions, __: unknown, { failed }: { failed: number }): void => {
    const { bail = 0, mochaOpts, jasmineOpts, cucumberOpts } = options;
    const stopsSpec =
      mochaOpts?.bail || jasmineOpts?.failFast || jasmineOpts?.stopOnSpecFailure || cucumberOpts?.failFast;
    if (failed > 0 && (stopsSpec || (bail > 0 && failed >= bail))) {
      recordOtherFailure(reportDir, 'bail', stoppedEarly('WebdriverIO'));
    }
  };

  const watched =
    (hook: Hook): Hook =>
    async (...args) => {
      try {
        await hook(...args);
      } catch (error) {
        recordOtherFailure(reportDir, 'complete', `WebdriverIO's onComplete hook threw ${error}`);
        throw error;
      }
    };

  return {
    onWorkerStart: [config.onWorkerStart ?? [], expectEnd].flat(),
    onComplete: [...[config.onComplete ?? []].flat().map(watched), recordStop],
  };
}
