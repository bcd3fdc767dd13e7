import { recordOtherFailure, stoppedEarly } from '../other-failure.ts';
import type { Hook, WdioConfig } from './config.ts';

/** The options by which a run stops at a failure, after the command line has been merged into the config. */
interface StopOptions {
  bail?: number;
  mochaOpts?: { bail?: unknown };
  jasmineOpts?: { failFast?: unknown; stopOnSpecFailure?: unknown };
  cucumberOpts?: { failFast?: unknown };
}

/** The user's hooks, and ours that record what fails a run apart from its tests. WebdriverIO exits with 1 for both. */
export function launcherHooks(config: WdioConfig, reportDir: string): Record<'onWorkerStart' | 'onComplete', Hook[]> {
  // The worker's reporter clears this when the spec has ended.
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
